"""Operating: minors lay only yellow track, high mountains cost twice, and a route between red areas earns a bonus."""

from collections.abc import Sequence
from itertools import combinations

from convert18.kit import (
    Action,
    Bonus,
    Bundle,
    Corporation,
    Entity,
    GameTable,
    Hex,
    LayTile,
    Minor,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    TileLay,
    Train,
    Work,
    board,
    buying,
    construction,
    depot,
    opening,
    reach,
    routes,
    seats,
    stations,
    trading,
    trains,
)
from convert18.mechanics import bonuses, dividends, minors, treasury_shares
from convert18.mechanics.places import hex_named
from convert18.title.tile import Upgrade

_HIGH_MOUNTAIN = 120  # What its first tile costs. Upgrading that costs half as much.

# The site writes that second cost on the piece, where it stays even when the piece is laid elsewhere.
_WRITTEN_ON = GameTable[tuple[str, int], int](0)


def minor_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _give_first_trains)
    constants = book.setup.constants
    first, later = (minors.read_lays(constants[name]) for name in ("FIRST_OR_MINOR_TILE_LAYS", "MINOR_TILE_LAYS"))

    def lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
        return (later if entity in game.last_run else first) if isinstance(entity, Minor) else usual

    book.adjust(construction.tile_lays, lays)
    book.adjust(trains.limit, _train_limit)
    book.replace(buying.buys_trains, lambda game, operator: True)
    book.adjust(buying.must_buy_train, lambda game, operator, usual: usual and not isinstance(operator, Minor))
    book.adjust(seats.counterparty, _consent_only_for_first_tile)


def track_rules(book: Rulebook) -> None:
    book.keep_standard("Track")
    book.after(opening.set_up, _keep_hamburg_open)
    book.after(construction.after_lay, _leave_mountain_cost)
    book.after(construction.after_lay, lambda game, work: lift_twin_stations(game, work.old.hex))


def earning_rules(book: Rulebook) -> None:
    dividends.half_pay(book)
    dividends.minors_split_revenue(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(1))
    bonuses.one_stop_a_hex(book)
    book.adjust(routes.route_bonuses, _red_to_red)

    book.keep_standard("IssueShares")
    treasury_shares.issues_lower_the_price(book)
    book.replace(
        trading.issuable,
        lambda game, each: _after_first_turn(game, each, treasury_shares.fitting_in_market(game, each)),
    )
    book.replace(
        trading.redeemable,
        lambda game, each: _after_first_turn(game, each, treasury_shares.affordable_in_market(game, each)),
    )


def _give_first_trains(game: State) -> None:
    for minor in game.minors:
        depot.give(game, game.upcoming[0], minor)


def _train_limit(game: State, operator: Operator, usual: int) -> int:
    return (2 if "minor_limit_two" in game.phase.status else 1) if isinstance(operator, Minor) else usual


def _consent_only_for_first_tile(game: State, action: Action, party: Entity | None) -> Entity | None:
    return None if isinstance(action, LayTile) and game.laid[action.hex].tile.color != "white" else party


def _keep_hamburg_open(game: State) -> None:
    stations.put_neutral(game, game.laid[hex_named(game, "Hamburg")].cities[0])


def _leave_mountain_cost(game: State, work: Work) -> None:
    laid = game.laid[work.old.hex]
    piece = (laid.tile.name, laid.copy)
    if work.old.tile.cost == _HIGH_MOUNTAIN:
        _WRITTEN_ON[game, piece] += _HIGH_MOUNTAIN // 2
    if cost := _WRITTEN_ON[game, piece]:
        board.redraw(game, laid.hex, (*laid.tile.design.parts, Upgrade(cost, ("mountain",))))


def lift_twin_stations(game: State, hex: Hex) -> None:
    """Of two stations of one corporation in one city, the first goes back on its charter."""
    for city in game.laid[hex].cities:
        for first, second in combinations(stations.tokens_in(game, city), 2):
            if first.owner is second.owner:
                stations.lift(game, first)


def _red_to_red(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """For each of its operator's stations, up to a limit."""
    each, most = game.rules.constants["RED_TO_RED_BONUS"][game.phase.name]
    own = stations.cities_of(game, operator)
    reds = dict.fromkeys(stop.hex for stop in reach.of(game, operator).stops if stop.laid.tile.color == "red")

    def between(*ends: Hex) -> Bonus:
        def worth(route: Route, paid: Sequence[Stop]) -> int:
            return (
                int(min(most, each * sum(stop in own for stop in paid)))
                if {paid[0].hex, paid[-1].hex} == set(ends)
                else 0
            )

        return Bonus(min(most, each * len(own)), *ends, worth=worth)

    return [*others, *(between(*ends) for ends in combinations(reds, 2) if each)]


def _after_first_turn(game: State, corporation: Corporation, bundles: list[Bundle]) -> list[Bundle]:
    run = game.last_run.get(corporation)
    return bundles if run and run.ordinal > 1 else []
