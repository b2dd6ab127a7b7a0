"""1852: Missouri: the 1846 family's rules, with a row of companies that get cheaper as they are passed over."""

from dataclasses import replace

from convert18.kit import (
    Ability,
    Bundle,
    BuyShares,
    BuyTrain,
    BuyTrainStep,
    Certificate,
    Company,
    CompanyBuyTrainStep,
    CompanyTokenStep,
    Corporation,
    Entity,
    ExchangeStep,
    GameVar,
    Operator,
    Pass,
    Round,
    Rulebook,
    State,
    TrainModel,
    abilities,
    buying,
    certificates,
    depot,
    money,
    opening,
    override,
    routes,
    standard,
    trains,
)
from convert18.mechanics import bonuses, company_powers, draft
from convert18.rules.families.g_1846 import family_rules, removals, revenue, train_buying

FINGERPRINT = "5bdd4f7755dc296e"

_PASS_COST = 10
_SKIP_COST = 5
_COMPANIES_LEFT_OUT = {2: 2, 3: 3, 4: 2, 5: 1}  # Of each group, by players.
_CORPORATIONS_LEFT_OUT = {2: 2, 3: 2, 4: 1, 5: 0}

_EXCHANGED = GameVar[Certificate | None](None)


def rules(book: Rulebook) -> None:
    family_rules(book)
    bonuses.one_stop_a_hex(book)
    revenue.crossing_bonus(book)
    revenue.mail_contract(book, revenue.stops_paid)
    book.replace(routes.tops_up, _town_pays_on_a_short_run)

    book.after(opening.prepare, _leave_some_out)
    book.use_rounds(Draft=Round)
    book.use_steps(DraftPurchase=_RowDraftStep, Exchange=ExchangeStep, SpecialToken=CompanyTokenStep)
    book.use_steps(SpecialBuyTrain=_DiscountStep)
    company_powers.stations_need_a_route(book)
    book.replace(train_buying.best_price, _with_train_discount)
    book.replace(train_buying.means, lambda game, buyer: game.cash[buyer])
    book.after_taking(BuyShares, _note_exchange)
    book.replace(certificates.bundles, _without_exchanged_share)


def _town_pays_on_a_short_run(game: State, model: TrainModel) -> bool:
    return not isinstance(model.distance, int) and len(model.distance) > 1


def _leave_some_out(game: State) -> None:
    players = len(game.players)
    draft.shuffle(game)
    removals.remove_companies(game, _COMPANIES_LEFT_OUT[players])
    for corporation in removals.remove_corporations(game, "GREEN_GROUP", _CORPORATIONS_LEFT_OUT[players]):
        if players == 2:
            removals.block_second_home(game, corporation)


class _RowDraftStep(draft.Draft):
    """What a player pays to skip a company, or to pass, comes off its price."""

    @override
    def begin_round(self, game: State) -> None:
        draft.DECK[game] = draft.shuffled_deck(game)

    @override
    def price(self, game: State, company: Company) -> int:
        return super().price(game, company) + _SKIP_COST * draft.DECK[game].index(company)

    @override
    def take(self, game: State, player: Entity, company: Company) -> None:
        row = draft.DECK[game]
        super().take(game, player, company)
        for skipped in row[: row.index(company)]:
            self.cut_price(game, skipped, _SKIP_COST)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        fee = _PASS_COST if game.cash[action.entity] >= _PASS_COST else 0
        game.note("{} passes for {:$}", action.entity, fee)
        money.pay(game, action.entity, fee)
        self.cut_price(game, draft.DECK[game][0], _PASS_COST)
        self.next_player(game)


def _note_exchange(game: State, action: BuyShares) -> None:
    if isinstance(action.entity, Company):
        _EXCHANGED[game] = action.shares.certs[0]


def _without_exchanged_share(game: State, holder: Entity, corporation: Corporation) -> list[Bundle]:
    """The certificate that the Pool Share brought can never be sold."""
    exchanged, held = _EXCHANGED[game], certificates.held(game, holder, corporation)
    if exchanged in held:
        game = game.copy()
        certificates.set_held(game, holder, corporation, (cert for cert in held if cert != exchanged))
    return standard(certificates.bundles)(game, holder, corporation)


def _with_train_discount(game: State, buyer: Operator, model: TrainModel) -> int:
    discount = abilities.first_usable(game, buyer, "train_discount", times=BuyTrainStep.discount_times)
    return buying.discounted(discount, model) if discount else model.price


class _DiscountStep(CompanyBuyTrainStep):
    @override
    def ability_for(self, game: State, company: Entity, model: TrainModel) -> Ability | None:
        """It covers both sides of a train, if it names the side that is up."""
        for train in depot.on_offer(game):
            if model in depot.sides(game, train):
                ability = super().ability_for(game, company, trains.model(game, train))
                return ability and replace(ability, trains=())
        return None

    @override
    def offer_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        if buying.must_issue_first(game, buyer) and model.price > game.cash[buyer]:
            return f"{buyer} must issue shares first"
        return super().offer_objection(game, buyer, action, model)
