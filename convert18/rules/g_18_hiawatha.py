"""18Hiawatha: a short 1817 between Chicago and Milwaukee, with companies of its own."""

from collections.abc import Sequence

from convert18.kit import (
    Assign,
    Bonus,
    Bundle,
    Company,
    CompanyTrackStep,
    Corporation,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Operator,
    PayoffLoan,
    Route,
    Rulebook,
    State,
    Tile,
    Token,
    Train,
    TurnVar,
    abilities,
    board,
    certificates,
    companies,
    depot,
    ending,
    markers,
    opening,
    operating_round,
    override,
    phases,
    routes,
    stations,
    upgrades,
)
from convert18.mechanics import loans
from convert18.rules.families.g_1817 import family_rules, founding, improvements, interest, sequence, stock

FINGERPRINT = "e965eac21509e491"

FARMERS, SHIPPING, FREIGHT, RECEIVERSHIP, BREWERY, POSTAL = "FU", "GLS", "FC", "RR", "JLBC", "PC"
_POSTAL_REVENUE = 20
_LINES_FROM_MILWAUKEE = {"GREAT_LAKES_D10_HEX": 20, "ROCKFORD_HEX": 40}
_SPARE_TRAIN = "2-0"
_LAST_NAMED_SHARE = 5
_BLOCKER = Token(Operator("B"), kind="blocking")
_OLD_LOANS = TurnVar(0)


def rules(book: Rulebook) -> None:
    family_rules(book)
    if book.has_option("no_privates"):
        sequence.skip_private_auction(book)
    book.round("stock").replace(stock.StockStep, _StockStep)
    operating = book.round("operating").replace(interest.LoanStep, _LoanStep)
    operating.replace(CompanyTrackStep, _CompanyTrackStep).replace(improvements.MarkerStep, _MarkerStep)
    book.replace(stock.is_open_to_shorts, lambda game, corporation: True)
    book.after(opening.set_up, _set_up)
    book.on_event("remove_blocking_token", lambda game: stations.lift(game, _BLOCKER))
    book.on_event("signal_end_game", ending.check)
    book.after(founding.use_on_founding, _use_company)
    book.before(operating_round.begin_operating, _count_old_loans)
    book.adjust(upgrades.color_follows, _brewery_may_skip_yellow)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or layer.id == BREWERY)
    book.adjust(routes.route_bonuses, _add_bonuses)
    book.adjust(routes.route_objection, _no_worthless_stop)


def _set_up(game: State) -> None:
    stations.put(game, _BLOCKER, board.tile_on(game, game.rules.constants["MILWAUKEE_HEX"]).cities[0])
    depot.remove(game, game.rules.trains[_SPARE_TRAIN])


def _use_company(game: State, company: Company, corporation: Corporation) -> None:
    if company.id == RECEIVERSHIP:
        _give_spare_train(game, corporation)
        companies.close(game, company)
    elif company.id == BREWERY:
        home = stations.cities_of(game, corporation)[0].hex
        abilities.amend(game, game.abilities[company][0], hexes=(home.id,))
    elif company.id == POSTAL:
        companies.amend(game, company, revenue=_POSTAL_REVENUE)


def _give_spare_train(game: State, corporation: Corporation) -> None:
    """It has aged like the others of its kind."""
    train, seen = game.rules.trains[_SPARE_TRAIN], phases.SEEN_TRAINS[game]
    if seen.isdisjoint(train.front.rusts_on):
        game.note("{} receives a {} train", corporation, train.symbol)
        depot.give(game, train, corporation)
        if not seen.isdisjoint(train.front.obsolete_on):
            game.obsolete |= {train}


def _brewery_may_skip_yellow(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: bool) -> bool:
    return usual or (layer.id == BREWERY and (laid.tile.color, tile.color) == ("white", "green"))


def _add_bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    constants = game.rules.constants
    lines = [Bonus(amount, constants["MILWAUKEE_HEX"], constants[end]) for end, amount in _LINES_FROM_MILWAUKEE.items()]
    paying = (SHIPPING, FREIGHT) if markers.is_marked(game, operator, FREIGHT) else (SHIPPING,)
    marked = [
        Bonus(improvements.BONUS, hex)
        for hex, placed in game.markers.items()
        for marker in paying
        if isinstance(hex, Hex) and marker in placed
    ]
    return [*others, *lines, *marked]


def _no_worthless_stop(game: State, route: Route, objection: str | None) -> str | None:
    """Any marker opens a lake port early, and the site lets the freight company's owner run to them all."""
    if objection or markers.is_marked(game, route.operator, FREIGHT):
        return objection
    for stop in route.stops:
        if not routes.stop_revenue(game, stop, route.model) and not game.markers.get(stop.hex):
            return f"{stop.hex.id} is worth nothing yet"
    return None


def _count_old_loans(game: State, corporation: Operator) -> None:
    _OLD_LOANS[game] = loans.HELD[game, corporation]


class _LoanStep(interest.LoanStep):
    """A loan cannot be repaid in the turn in which it was taken."""

    @override
    def can_repay(self, game: State, corporation: Entity) -> bool:
        return _OLD_LOANS[game] > 0 and super().can_repay(game, corporation)

    @override
    def on_payoff_loan(self, game: State, action: PayoffLoan) -> None:
        super().on_payoff_loan(game, action)
        _OLD_LOANS[game] -= 1


class _CompanyTrackStep(CompanyTrackStep):
    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        super().on_lay_tile(game, action)
        if action.entity.id == FARMERS:
            markers.move_marker(game, improvements.FARM, action.hex, ())


class _MarkerStep(improvements.MarkerStep):
    @override
    def marker(self, company: Entity) -> str:
        return company.id

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        super().on_assign(game, action)
        if action.entity.id == FREIGHT and (owner := game.owner[action.entity]):
            markers.mark(game, owner, FREIGHT)


class _StockStep(stock.StockStep):
    """When a corporation starts with 10 shares, the site gives three of them the ids of others.

    No game file can name those, so they stay in the treasury; but the site waits for a player who could afford one.
    """

    @override
    def set_size(self, game: State, corporation: Corporation, size: int) -> None:
        super().set_size(game, corporation, size)
        treasury = certificates.held(game, corporation, corporation)
        certs = [cert._replace(buyable=cert.number <= _LAST_NAMED_SHARE) for cert in treasury]
        certificates.set_held(game, corporation, corporation, certs)

    @override
    def can_buy_any(self, game: State, player: Entity) -> bool:
        return super().can_buy_any(game, player) or any(
            not self.purchase_objection(game, player, Bundle.of(corporation, cert._replace(buyable=True)))
            for corporation in game.corporations
            for cert in certificates.held(game, corporation, corporation)
            if not cert.buyable
        )
