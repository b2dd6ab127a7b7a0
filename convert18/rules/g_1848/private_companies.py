"""The companies are sold at falling prices. One whose power is unused outlasts the others, until it has been used."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Ability,
    Assign,
    Bid,
    Company,
    CompanyTrackStep,
    Entity,
    GameVar,
    LaidTile,
    LayTile,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    abilities,
    auction,
    companies,
    company_sales,
    company_track,
    events,
    gifts,
    market,
    money,
    override,
    trading,
    turns,
    upgrades,
)

_LOWEST_PRICES = "G1848::Step::DutchAuction::MIN_PRICES"
_TASMANIA = "P3"
_NO_POWERS = ("no_buy", "shares")

_ARE_CLOSING = GameVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(DutchAuction=FallingPriceStep, TasmaniaTile=TasmaniaStep)
    book.after(company_sales.hand_out_gifts, _start_at_the_top)
    book.round("initial").on_end(_strike_values)

    book.keep_standard("SpecialTrack")
    book.adjust(company_track.lay_abilities, _once_companies_are_for_sale)
    book.adjust(
        company_track.may_replace, lambda game, company, laid, tile, special, usual: usual or _is_strait(company, laid)
    )
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or layer.id == _TASMANIA)
    book.after_taking(LayTile, lambda game, action: use_up(game, action.entity))
    book.on_event("close_companies", _close_the_spent)


class FallingPriceStep(Step):
    """A player buys any company or lowers its price. Only one who has a company may pass."""

    task = "buy a company, or lower its price"

    def unsold(self, game: State) -> list[Company]:
        return [company for company in game.companies if game.owner[company] is None]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not self.unsold(game):
            return ()
        return (Bid, Assign, Pass) if game.privates[entity] else (Bid, Assign)

    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        bids = (Bid(player, game.terms[company].min_bid, company) for company in self.unsold(game))
        return [bid for bid in bids if bid.price <= game.cash[player]]

    def list_assign(self, game: State, player: Entity) -> list[Assign]:
        lowest = game.rules.constants[_LOWEST_PRICES]
        return [Assign(player, each) for each in self.unsold(game) if game.terms[each].min_bid > lowest[each.id]]

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.company is None or bid.company not in self.unsold(game):
            raise IllegalAction(f"{bid.lot} is not for sale")
        price = game.terms[bid.company].min_bid
        if bid.price != price and not game.trusting:
            raise IllegalAction(f"{bid.company} costs {money.as_text(game, price)}")
        company_sales.sell_to_player(game, bid.company, bid.entity, price)
        self.move_on(game, bid.entity)

    def on_assign(self, game: State, action: Assign) -> None:
        company = action.target
        if not isinstance(company, Company) or not (game.trusting or action in self.list_assign(game, action.entity)):
            raise IllegalAction(f"the price of {company} cannot be lowered")
        auction.mark_down(game, company)
        self.move_on(game, action.entity)

    def move_on(self, game: State, player: Entity) -> None:
        turns.withdraw_pass(game, player)
        turns.advance(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
        if turns.everyone_passed(game):
            companies.pay_revenues(game)
            turns.clear_passes(game)
        turns.advance(game)


def _start_at_the_top(game: State, company: Company, player: Entity) -> None:
    """A presidency that comes with a company has the highest par price."""
    if company_sales.AWAITING_PAR[game]:
        company_sales.AWAITING_PAR[game] = ()
        (office,) = gifts.gift_shares(game, company)
        market.set_par(game, office.corporation, game.rules.market.par_cells[0])
        trading.buy(game, player, office, 0)


def _strike_values(game: State) -> None:
    for company in game.companies:
        companies.amend(game, company, value=0, discount=0)


def _close_the_spent(game: State) -> None:
    _ARE_CLOSING[game] = True
    for company in game.companies:
        if all(ability.kind in _NO_POWERS for ability in game.abilities[company]):
            companies.close(game, company)
        else:
            companies.amend(game, company, revenue=0)
            abilities.grant(game, abilities.new(company, "no_buy"))


def use_up(game: State, company: Entity) -> None:
    """A company's power serves its player or its corporation, but only once."""
    if isinstance(company, Company):
        for ability in game.abilities[company]:
            abilities.remove(game, ability)
        if _ARE_CLOSING[game]:
            companies.close(game, company)


def _once_companies_are_for_sale(game: State, company: Company, usual: Sequence[Ability]) -> Sequence[Ability]:
    return usual if game.trusting or _ARE_CLOSING[game] or "can_buy_companies" in game.phase.status else ()


def _is_strait(company: Entity, laid: LaidTile) -> bool:
    return company.id == _TASMANIA and laid.preprinted


class TasmaniaStep(CompanyTrackStep):
    """When the companies close, the Tasmanian tile must be laid at once, whoever owns it."""

    @override
    def is_active(self, game: State) -> bool:
        return _ARE_CLOSING[game] and self.holds_for(game) not in game.closed

    @override
    def holds_for(self, game: State) -> Company:
        return game.rules.companies[_TASMANIA]

    @override
    def lay_abilities(self, game: State, layer: Entity) -> Sequence[Ability]:
        return [each for each in game.abilities[layer] if each.kind == "tile_lay"] if layer.id == _TASMANIA else ()

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.holds_for(game) else ()

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, game.owner[action.entity] or BANK)
