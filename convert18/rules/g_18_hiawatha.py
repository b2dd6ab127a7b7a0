"""18Hiawatha: a short 1817 between Chicago and Milwaukee, with companies of its own."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Bonus,
    Bundle,
    Company,
    Corporation,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Operator,
    Route,
    Rulebook,
    State,
    StockTurnStep,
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
    phases,
    routes,
    stations,
    stock_turn,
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
_OLD_LOANS = TurnVar(0)  # A loan cannot be repaid in the turn in which it was taken.


def rules(book: Rulebook) -> None:
    family_rules(book)
    if book.has_option("no_privates"):
        sequence.skip_private_auction(book)
    book.after(founding.set_size, _lose_three_shares)
    book.replace(stock_turn.holds_turn_open, _could_afford_a_lost_share)
    book.replace(stock.is_open_to_shorts, lambda game, corporation: True)
    book.after(opening.set_up, _set_up)
    book.on_event("remove_blocking_token", lambda game: stations.lift(game, _BLOCKER))
    book.on_event("signal_end_game", ending.check)

    book.before(operating_round.begin_operating, _count_old_loans)
    book.after(loans.repay, _repay_an_old_loan)
    book.adjust(interest.can_repay, lambda game, corporation, usual: usual and _OLD_LOANS[game] > 0)

    book.after(founding.use_on_founding, _use_company)
    book.after_taking(LayTile, _mark_farm)
    book.replace(improvements.assign, _place_own_marker)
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


def _repay_an_old_loan(game: State, corporation: Entity) -> None:
    _OLD_LOANS[game] -= 1


def _mark_farm(game: State, action: LayTile) -> None:
    if isinstance(action.entity, Company) and action.entity.id == FARMERS:
        markers.move_marker(game, improvements.FARM, action.hex, ())


def _place_own_marker(game: State, ability: Ability, hex: Hex) -> None:
    company = ability.holder
    improvements.build(game, ability, hex, company.id)
    if company.id == FREIGHT and (owner := game.owner[company]):
        markers.mark(game, owner, FREIGHT)


def _lose_three_shares(game: State, corporation: Corporation, size: int) -> None:
    """The site gives three shares of a new 10-share corporation the ids of others, so no game file can name them."""
    treasury = certificates.held(game, corporation, corporation)
    certs = [cert._replace(buyable=cert.number <= _LAST_NAMED_SHARE) for cert in treasury]
    certificates.set_held(game, corporation, corporation, certs)


def _could_afford_a_lost_share(game: State, player: Entity) -> bool:
    step = game.round.step(StockTurnStep)
    return any(
        not step.purchase_objection(game, player, Bundle.of(corporation, cert._replace(buyable=True)))
        for corporation in game.corporations
        for cert in certificates.held(game, corporation, corporation)
        if not cert.buyable
    )
