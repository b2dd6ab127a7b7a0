"""Fees for running over mountains, until they have tunnels, and for the ferries across the lake."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Entity,
    Hex,
    Offers,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Step,
    TurnVar,
    Work,
    abilities,
    board,
    construction,
    events,
    markers,
    money,
    opening,
    override,
    routes,
)
from convert18.mechanics.places import hex_named
from convert18.rules.g_18_norway import private_companies
from convert18.rules.g_18_norway.privileges import FREE_TUNNELS

_SNOW = "snow"  # The marker of a mountain that has no tunnel.
_SNOW_FEE = 10
_FERRY_FEES = {"yellow": 10, "green": 5}  # By the latest colour of tile.

_JUST_BUILT = TurnVar[Hex | None](None)  # The mountain that has last had a tile in this turn.


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _set_up)
    book.after(construction.after_lay, _note_mountain)
    book.use_steps(BuildTunnel=TunnelStep)
    book.on_event("lm_green", _add_ferries)
    book.on_event("lm_brown", _add_ferries)
    book.adjust(routes.route_objection, lambda game, route, usual: usual or _fee_objection(game, [route]))
    book.replace(routes.run_objection, _fee_objection)
    book.after_taking(RunRoutes, _pay_fees)


def _lake(game: State) -> Hex:
    return hex_named(game, "Mjøsa")


def _set_up(game: State) -> None:
    constants = game.rules.constants
    for name in (*constants["MOUNTAIN_BIG_HEXES"], *constants["MOUNTAIN_SMALL_HEXES"]):
        markers.mark(game, game.rules.hexes[name], _SNOW)
    for edge in range(6):  # Track may lead to ferries that have yet to open.
        board.set_passable(game, _lake(game), edge, True)


def _add_ferries(game: State) -> None:
    """The lake gets the next of its tiles."""
    old = game.laid[_lake(game)]
    tile = next(each for each in game.rules.tiles.values() if each.label == old.tile.label and game.supply[each.name])
    board.exchange_with_supply(game, tile, 0, old)
    board.lay(game, old.hex, tile, 0)
    game.supply.pop(old.tile.name, None)
    game.note("More ferries cross {}", old.hex)


def _fee(game: State, route: Route) -> int:
    hexes = route.hexes
    fee = _SNOW_FEE * sum([markers.is_marked(game, hex, _SNOW) for hex in hexes])
    ferry = _FERRY_FEES.get(game.phase.tiles[-1], 0)
    if (
        ferry
        and _lake(game) in hexes
        and private_companies.owner_of(game, private_companies.LAKE_STEAMER) is not route.operator
    ):
        return fee + ferry
    return fee


def _fee_objection(game: State, run: Sequence[Route]) -> str | None:
    fees = sum([_fee(game, route) for route in run])
    if run and fees > game.cash[run[0].operator]:
        return f"{run[0].operator} cannot pay {money.as_text(game, fees)} in fees"
    return None


def _pay_fees(game: State, action: RunRoutes) -> None:
    if fees := sum([_fee(game, route) for route in routes.TAKINGS[game].routes]):
        money.pay(game, action.entity, fees)
        game.note("{} pays {:$} in fees for mountains and ferries", action.entity, fees)


def _note_mountain(game: State, work: Work) -> None:
    if markers.is_marked(game, work.old.hex, _SNOW):
        _JUST_BUILT[game] = work.old.hex


class TunnelStep(Step):
    """After laying a tile on a mountain, a corporation may pay the terrain cost again for a tunnel."""

    task = "build a tunnel"

    def cost(self, game: State, builder: Entity, hex: Hex) -> int:
        return 0 if abilities.has(game, builder, FREE_TUNNELS) else game.rules.printed.laid[hex].tile.cost

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        hex = _JUST_BUILT[game]
        return (
            (Choose,)
            if hex and entity is self.actor(game) and self.cost(game, entity, hex) <= game.cash[entity]
            else ()
        )

    def list_choose(self, game: State, builder: Entity) -> list[Choose]:
        return [Choose(builder, "build"), Choose(builder, "pass")]

    def on_choose(self, game: State, action: Choose) -> None:
        builder, hex = action.entity, _JUST_BUILT[game]
        assert hex
        if action not in self.list_choose(game, builder):
            raise IllegalAction("the choice is build or pass")
        if action.choice == "pass":
            game.tell(events.Declined(builder, self.task))
        else:
            cost = self.cost(game, builder, hex)
            money.pay(game, builder, cost)
            game.note("{} builds a tunnel on {} for {:$}", builder, hex, cost)
            markers.unmark(game, hex, _SNOW)
            private_companies.pay_royalty(game, private_companies.TUNNEL_WORKS)
        self.finish(game)
