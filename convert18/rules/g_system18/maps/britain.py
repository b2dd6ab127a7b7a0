"""Britain, whole or by halves: charters come from Parliament, and mines, borders and London's ports pay bonuses."""

from collections.abc import Sequence
from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bonus,
    Choose,
    Entity,
    GameTable,
    Hex,
    LaidTile,
    Offers,
    Operator,
    Pass,
    Route,
    Rulebook,
    State,
    Tile,
    TileLay,
    TokenStep,
    Train,
    TrainModel,
    TurnVar,
    Work,
    as_operator,
    board,
    construction,
    laying,
    override,
    reach,
    routes,
    snapshot,
    stations,
    tokens,
    trains,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_system18 import incremental, parliament

_MINE = GameTable[Operator, Hex | None](None)  # Where each took its mine from.
_FREED_TILE = TurnVar[str | None](None)  # The yellow tile that this turn's upgrade has returned to the supply.


def whole(book: Rulebook) -> None:
    south(book)
    book.replace(stations.home_choices, _printed_homes)
    book.after(tokens.after_placing, lambda game, operator, token, city: stations.delete_reservations(game, operator))
    book.after(construction.after_lay, _note_freed_tile)
    book.adjust(construction.tile_lays, _second_lay_after_green)
    book.adjust(laying.allowance_objection, _only_the_freed_tile)


def north(book: Rulebook) -> None:
    _shared(book, "BRITAIN_N_MINE_BONUS_VAL_HEX")


def south(book: Rulebook) -> None:
    _shared(book, "BRITAIN_MINE_BONUS_VAL_HEX")


def _shared(book: Rulebook, mine_table: str) -> None:
    book.set(currency_format_str="£%s", tile_upgrades_must_use_max_exits=("unlabeled_cities",))
    incremental.rules(book)
    book.round("operating").replace(TokenStep, StationOrMineStep)
    parliament.rules(book)
    book.adjust(routes.route_bonuses, _long_distance_bonuses)
    income = partial(_mine_income, mine_table)
    book.replace(routes.extra_revenue, partial(_income_for_any_run, mine_table))
    book.replace(routes.extra_revenue_limit, income)
    show_figures(book, _show_mines)
    book.adjust(snapshot.move_words, _mine_words)


def _printed_homes(game: State, operator: Operator) -> list[Hex]:
    return [game.rules.hexes[home] for home in game.charter[operator].homes]


def _note_freed_tile(game: State, work: Work) -> None:
    _FREED_TILE[game] = None if work.old.preprinted else work.old.tile.name


def _second_lay_after_green(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    built = construction.LAID_HEXES[game]
    return (*usual, TileLay(lay=True)) if built and game.laid[built[0]].tile.color == "green" else usual


def _only_the_freed_tile(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    if (
        usual
        or not construction.LAYS_USED[game]
        or (tile.name == _FREED_TILE[game] and len(game.supply[tile.name]) == 1)
    ):
        return usual
    return "a second tile must be the yellow one just replaced, and the only one of its kind in the supply"


def _table_value(game: State, table: str, model: TrainModel) -> int:
    """Each bonus is printed on a hex of its own, which a constant names."""
    return routes.stop_revenue(game, board.tile_on(game, game.rules.constants[table]).stops[0], model)


def _long_distance_bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    constants, model, bonuses = game.rules.constants, trains.model(game, train), list(others)
    for region, hexes in constants["BRITAIN_REGION_HEXES"].items():
        inside = [hex for hex, laid in game.laid.items() if hex.id in hexes and laid.stops and not laid.tile.towns]
        if inside:
            outside = [hex for hex, laid in game.laid.items() if hex.id not in hexes and laid.cities]
            bonuses.append(Bonus(_table_value(game, f"BRITAIN_{region.upper()}_BONUS_VAL_HEX", model), inside, outside))
    if (london := constants["BRITAIN_LONDON_HEX"]) in game.rules.hexes:
        ports = [hex for hex, icons in game.icons.items() if any(icon.name == "port" for icon in icons)]
        bonuses.append(Bonus(_table_value(game, "BRITAIN_LONDON_BONUS_VAL_HEX", model), london, ports))
    return bonuses


def _mine_income(table: str, game: State, operator: Operator) -> int:
    return _table_value(game, table, TrainModel()) if _MINE[game, operator] else 0


def _income_for_any_run(table: str, game: State, operator: Operator, run: Sequence[Route]) -> int:
    return _mine_income(table, game, operator) if run else 0


class StationOrMineStep(TokenStep):
    """Before its station, a corporation that has no mine may take one that its track reaches."""

    task = "place a station or take a mine"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = super().offers(game, entity)
        if entity is self.actor(game) and self.list_choose(game, as_operator(entity)):
            return tuple(dict.fromkeys((*usual, Choose, Pass)))
        return usual

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        """The site lets several corporations take the same mine."""
        if _MINE[game, operator]:
            return []
        reached = {hex.id for hex in reach.of(game, operator).hexes}
        return [Choose(operator, hex) for hex in game.rules.constants["BRITAIN_MINE_HEXES"] if hex in reached]

    def on_choose(self, game: State, action: Choose) -> None:
        operator = as_operator(action.entity)
        if action not in self.list_choose(game, operator):
            raise IllegalAction(f"{operator} has no track to a mine on {action.choice}")
        hex = _MINE[game, operator] = game.rules.hexes[action.choice]
        board.remove_icons(game, hex, "mine")
        game.note("{} takes the mine on {}", operator, hex)


def _show_mines(game: State) -> Figures:
    return ((owner, "Mine", hex.id) for owner, hex in _MINE.items(game) if hex)


def _mine_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    return ("take a mine", action.choice) if isinstance(action, Choose) else usual
