"""1852: Missouri: the 1846 family's rules, with a row of companies that get cheaper as they are passed over."""

from dataclasses import replace

from convert18.kit import (
    Ability,
    Bundle,
    BuyShares,
    BuyTrain,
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
    Stop,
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
    tokens,
    trains,
)
from convert18.mechanics import bonuses, draft
from convert18.rules.families.g_1846 import family_rules, removals, revenue
from convert18.rules.families.g_1846.train_buying import TrainStep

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
    book.use_steps(DraftPurchase=_RowDraftStep, Exchange=_ExchangeStep, SpecialToken=_HalfPriceTokenStep)
    book.use_steps(SpecialBuyTrain=_DiscountStep)
    book.round("operating").replace("BuyTrain", _TrainStep)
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


class _ExchangeStep(ExchangeStep):
    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        _EXCHANGED[game] = action.shares.certs[0]


def _without_exchanged_share(game: State, holder: Entity, corporation: Corporation) -> list[Bundle]:
    """The certificate that the Pool Share brought can never be sold."""
    exchanged, held = _EXCHANGED[game], certificates.held(game, holder, corporation)
    if exchanged in held:
        game = game.copy()
        certificates.set_held(game, holder, corporation, (cert for cert in held if cert != exchanged))
    return standard(certificates.bundles)(game, holder, corporation)


class _HalfPriceTokenStep(CompanyTokenStep):
    @override
    def cities(self, game: State, operator: Operator, ability: Ability) -> list[Stop]:
        return super().cities(game, operator, ability) if game.trusting else list(tokens.token_reach(game, operator))


class _TrainStep(TrainStep):
    """The choice of sides goes by the Train Discount's prices, and by the corporation's cash alone."""

    @override
    def best_price(self, game: State, buyer: Operator, model: TrainModel) -> int:
        discount = abilities.first_usable(game, buyer, "train_discount", times=self.discount_times)
        return buying.discounted(discount, model) if discount else model.price

    @override
    def means(self, game: State, buyer: Operator) -> int:
        return game.cash[buyer]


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
        if self.must_issue_first(game, buyer) and model.price > game.cash[buyer]:
            return f"{buyer} must issue shares first"
        return super().offer_objection(game, buyer, action, model)
