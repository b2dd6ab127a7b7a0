"""The private companies: drafted, dearer with every round, good for one tile, and sold to the bank in the end."""

from collections.abc import Iterable, Mapping, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Ability,
    Bid,
    BuyCompany,
    Company,
    CompanyTrackStep,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Pass,
    Purpose,
    Rulebook,
    State,
    Step,
    Tile,
    abilities,
    as_operator,
    companies,
    company_track,
    construction,
    laying,
    money,
    override,
    reach,
    turns,
    upgrades,
)
from convert18.mechanics import draft, moves
from convert18.mechanics.moves.companies import SellCompany
from convert18.rules.g_18_cz import sizes


def local_railway_rules(book: Rulebook) -> None:
    book.use_steps(Draft=_DraftStep, SellCompanyAndSpecialTrack=_CompanyTileStep)
    book.round("initial").on_end(draft.close_undrafted)
    book.round("operating").on_begin(_revalue).insert_after(_CompanyTileStep, _SellStep())
    moves.use(book, SellCompany)
    book.forbid(BuyCompany, _too_large)
    book.adjust(money.budget, _could_be_sold_for_a_station)

    book.adjust(laying.layable_tiles, lambda game, layer, laid, usual: [each for each in usual if not _is_purple(each)])
    book.adjust(company_track.lay_abilities, _discount_needs_a_lay)
    book.adjust(company_track.may_replace, _two_towns_become_one)


def _revalue(game: State) -> None:
    constants = game.rules.constants
    value = constants["COMPANY_VALUES"][sum(constants["OR_SETS"][: game.turn - 1]) + game.round_number - 1]
    for company in game.companies:
        companies.amend(game, company, value=value, min_price=1, max_price=value)


def _too_large(game: State, action: BuyCompany) -> str | None:
    size = game.rules.constants["COMPANY_REVENUE_TO_TYPE"][str(game.terms[action.company].revenue)].lower()
    if sizes.NAMES.index(size) > sizes.of(game, as_operator(action.entity)):
        return f"{action.entity} is too small to buy a {size} company"
    return None


def _could_be_sold_for_a_station(game: State, entity: Entity, purpose: Purpose, cash: int) -> int:
    """The site waits for a station while selling companies, even ones that are yet to be bought for 1, could pay."""
    if purpose != "station" or "can_buy_companies" not in game.phase.status:
        return cash
    gains = [game.terms[company].value - 1 for company in companies.for_sale(game, entity) if cash > 0]
    return cash + sum(gains) + sum(game.terms[company].value for company in game.privates[entity])


def _is_purple(tile: Tile) -> bool:
    """Only companies lay the tiles with a purple edge."""
    return tile.name.endswith("p")


def _discount_needs_a_lay(game: State, company: Company, usual: Sequence[Ability]) -> Sequence[Ability]:
    return [
        each for each in usual if not each.discount or construction.next_lay(game, as_operator(game.owner[company]))
    ]


def _two_towns_become_one(game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool, usual: bool) -> bool:
    old = laid.tile
    is_merger = _is_purple(tile) and len(old.towns) == 2 and bool(tile.towns)
    return usual or (is_merger and upgrades.upgrades_to(game, laid, tile, company, True))


class _DraftStep(draft.PricedDraftStep):
    """A player who can afford nothing passes. If the next cannot either, the draft is over."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        can_pay = any(self.price(game, company) <= game.cash[entity] for company in self.on_offer(game))
        return super().offers(game, entity) if can_pay else ()

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        turns.clear_passes(game)
        super().on_bid(game, bid)

    @override
    def skip(self, game: State) -> None:
        if not self.is_over(game):
            self.on_pass(game, Pass(turns.current(game)))


class _CompanyTileStep(CompanyTrackStep):
    """A company lays one tile in the game: an extra purple one, or one of the turn's with no cost for terrain."""

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return reach.of(game, as_operator(game.owner[layer])).edges

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        here = [each for each in self.lay_abilities(game, layer) if not each.hexes or laid.hex.id in each.hexes]
        in_supply = [game.rules.tiles[name] for ability in here for name in ability.tiles if game.supply.get(name)]
        allowed = [tile for tile in in_supply if upgrades.phase_allows(game, tile, laid.hex, layer)]
        return [tile for tile in allowed if self.may_replace(game, layer, laid, tile, False)]

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        self.lay(game, action, company_track.payer_for(game, action.entity))
        construction.LAYS_USED[game] += not _is_purple(action.tile)
        for ability in game.abilities[action.entity]:
            if ability.kind == "tile_lay":
                abilities.remove(game, ability)


class _SellStep(Step):
    """At any time in its turn, a corporation may sell a company to the bank for its value."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SellCompany,) if entity is self.actor(game) and game.privates[entity] else ()

    def list_sell_company(self, game: State, seller: Entity) -> list[SellCompany]:
        return [SellCompany(seller, game.terms[company].value, company) for company in game.privates[seller]]

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        seller, company = action.entity, action.company
        if game.owner[company] is not seller:
            raise IllegalAction(f"{company} is not {seller}'s")
        if action.price != (value := game.terms[company].value) and not game.trusting:
            raise IllegalAction(f"the bank pays {money.as_text(game, value)} for {company}")
        money.pay(game, BANK, action.price, seller)
        game.note("{} sells {} to the bank for {:$}", seller, company, action.price)
        companies.close(game, company)
