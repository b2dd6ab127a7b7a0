"""Reads each section out of a game that has been set up, as plain values with upstream's own keys."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from convert18.importer.base_game import pieces
from convert18.importer.base_game.game import Game
from convert18.importer.base_game.pieces import Kind, Piece
from convert18.importer.faults import Invalid, Oddity
from convert18.ruby import Unevaluable, to_plain
from convert18.ruby.dispatch import send
from convert18.ruby.objects import Instance, Module
from convert18.ruby.values import Chance, Value, location_of, symbol, unshuffled
from convert18.title.frozen import UNLIMITED
from convert18.title.market import parse_cell

Plain = dict[str, Any]


def class_label(cls: Module) -> str:
    """`Step::Track` for one of the engine's classes, and `G1846::Step::Route` for a title's own."""
    return cls.name.removeprefix("Engine::").removeprefix("Game::")


def _piece(game: Game, value: Value, kind: Kind) -> Piece:
    if not isinstance(value, Piece) or value.kind is not kind:
        game.checked(value, Instance, f"a {kind.name.lower()}")
        raise Unevaluable(f"a {class_label(value.cls)} is used as a {kind.name.lower()}")
    game.only_data &= value.is_only_data()
    return value


def _pieces(game: Game, values: Value, kind: Kind) -> list[Piece]:
    items = game.checked(values, list, f"the list of each {kind.name.lower()}")
    if any(type(item) is Chance for item in items):
        game.only_data = False
        items = unshuffled(items)
    return [_piece(game, item, kind) for item in items]


def _data(game: Game, piece: Piece) -> Plain:
    """Arguments that are objects have no place in a title file; whatever reads them is rule code."""
    data = piece.data()
    for key in [key for key, value in data.items() if isinstance(value, Instance)]:
        game.only_data = False
        del data[key]
    return data


def _entity(game: Game, entity: Piece) -> Plain:
    data = _data(game, entity)
    if entity.has_made("abilities"):
        data["abilities"] = [_data(game, each) for each in _pieces(game, entity.get("@abilities"), pieces.ABILITY)]
    if entity.has_made("tokens"):
        tokens = _pieces(game, entity.get("@tokens"), pieces.TOKEN)
        data["tokens"] = [token.get("@price") for token in tokens]
        if any("type" in token.given for token in tokens):
            game.only_data = False
            data["token_types"] = [token.given.get("type", "normal") for token in tokens]
    if entity.has_made("shares"):
        data["shares"] = [share.get("@percent") for share in _pieces(game, entity.get("@shares"), pieces.SHARE)]
    if entity.variables.get("@closed"):
        data["closed"] = True
    plain: Plain = to_plain(data)
    return plain


def companies(game: Game) -> Plain:
    found = [_entity(game, each) for each in _pieces(game, game.get("@companies"), pieces.COMPANY)]
    for company in found if game.overrides("init_companies") else ():
        if isinstance(company.get("revenue"), str):
            # Only a title's own rule code can pay a revenue that is described in words.
            game.only_data = False
            company["revenue_text"] = company.pop("revenue")
    return {"companies": found}


def minors(game: Game) -> Plain:
    return {"minors": [_entity(game, each) for each in _pieces(game, game.get("@minors"), pieces.MINOR)]}


def corporations(game: Game) -> Plain:
    found = [_entity(game, each) for each in _pieces(game, game.get("@corporations"), pieces.CORPORATION)]
    usual = to_plain(game.constant("CAPITALIZATION")) or "full"
    for corporation in found:
        capitalization = corporation.pop("capitalization", None) or "full"
        corporation |= {} if capitalization == usual else {"capitalization": capitalization}
    return {"corporations": found}


def market(game: Game) -> Plain:
    made = _piece(game, game.get("@stock_market"), pieces.STOCK_MARKET)
    if any(cell and cell.variables for row in made.derived.get("market", ()) for cell in row):
        raise Unevaluable("the market's cells are changed after it is made")
    given = to_plain(_data(game, made))
    rows = [game.checked(row, list, "a row of the market") for row in game.checked(given["rows"], list, "the market")]
    lettered = (cell for row in rows for cell in row if not (isinstance(cell, str) and cell.isdigit()))
    meanings = pieces.cell_types(game.cls)
    cells = [parse_cell(cell, meanings=meanings) if isinstance(cell, str) else cell for cell in lettered]
    types = {name for cell in cells if isinstance(cell, dict) for name in cell.get("types") or ()}
    for argument, constant in (("unlimited_types", "CERT_LIMIT_TYPES"), ("multiple_buy_types", "MULTIPLE_BUY_TYPES")):
        game.only_data &= types.intersection(given.get(argument) or ()) == types & {*to_plain(game.constant(constant))}
    movement = given.get("sold_out_top_row_movement") or "none"
    game.only_data &= movement == (to_plain(game.constant("SOLD_OUT_TOP_ROW_MOVEMENT")) or "none")
    shape = {key: given[key] for key in ("zigzag", "ledge_movement", "hex_market") if given.get(key)}
    return {"market": {"rows": rows, **shape}}


def money(game: Game) -> Plain:
    bank = _piece(game, game.get("@bank"), pieces.BANK)
    cash = bank.given["cash"]
    game.only_data &= bank.given.get("check", True) or symbol("bank") not in game.call("game_end_check_values")
    paid = dict.fromkeys(game.get("@players"), 0)
    for player, amount in bank.derived.get("payments", ()):
        if amount is None:
            raise Unevaluable("there is no starting cash for this many players")
        paid[player] += game.checked(amount, int, "the starting cash")
    if len(set(paid.values())) > 1:
        raise Unevaluable("the players start with different amounts")
    if cash is None:
        raise Unevaluable("there is no bank cash for this many players")
    limit = game.get("@cert_limit")
    usual_limit, table = game.notes.get("cert_limit", (limit, None))
    # The engine works the limit out again when a corporation closes.
    game.only_data &= usual_limit == limit and (table is not None or "@corporations" not in game.reads)
    found = {
        "bank": UNLIMITED if cash == 0 and game.call("unlimited_bank?") else cash,
        "starting_cash": next(iter(paid.values()), 0),
        "cert_limit": limit,
        **({"cert_limits": table} if isinstance(table, dict) and usual_limit == limit else {}),
    }
    return {"money": to_plain(found)}


def _counted_tiles(game: Game) -> Iterator[tuple[Plain, int]]:
    by_name: dict[str, list[Piece]] = {}
    for tile in _pieces(game, game.get("@tiles"), pieces.TILE):
        by_name.setdefault(tile.given["name"], []).append(tile)
    for copies in by_name.values():
        first = copies[0]
        game.only_data &= all(t.given["index"] == n and t.variables == first.variables for n, t in enumerate(copies))
        yield {key: value for key, value in first.data().items() if key != "index"}, len(copies)


def tiles(game: Game) -> Plain:
    supply = game.notes["tiles"] if "tiles" in game.notes else _counted_tiles(game)
    counted = [tile | {"count": UNLIMITED if tile["unlimited"] else copies} for tile, copies in supply if copies]
    return {"tiles": [to_plain(tile) if "code" in tile or "label" in tile else tile for tile in counted]}


def _events_keyed_by_symbols(train: Piece) -> Iterator[Oddity]:
    for event in train.given.get("events") or ():
        if isinstance(event, dict) and "type" not in event:
            reason = "an event's keys are symbols, and outside the browser the engine reads only 'type' as a string key"
            yield Oddity(reason, next(filter(None, map(location_of, event)), None), breaks_play=True)


def trains(game: Game) -> Plain:
    depot = _piece(game, game.get("@depot"), pieces.DEPOT)
    stock = _pieces(game, depot.get("@trains"), pieces.TRAIN)
    game.only_data &= stock == depot.get("@upcoming")
    found = []
    for data, group in groupby(stock, lambda train: _data(game, train) | {"index": 0, "events": None}):
        copies = list(group)
        game.only_data &= [train.get("@index") for train in copies] == list(range(len(copies)))
        events = [
            event | ({"when": number} if number > 1 or "when" in event else {})
            for number, train in enumerate(copies, start=1)
            for event in game.checked(train.get("@events"), list, "a train's events")
        ]
        game.notes.setdefault("oddities", []).extend(_events_keyed_by_symbols(copies[0]))
        del data["index"]
        found.append(data | {"events": events, "num": UNLIMITED if data.get("num") == UNLIMITED else len(copies)})
    return {"trains": to_plain(found)}


def phases(game: Game) -> Plain:
    if game.get("@phase") is None:
        game.only_data = False
        return {"phases": []}
    listed = game.checked(_piece(game, game.get("@phase"), pieces.PHASE).given["phases"], list, "the phases")
    return {"phases": to_plain([pieces.fields_of(game.checked(phase, dict, "each phase")) for phase in listed])}


def game_end(game: Game) -> Plain:
    triggers = game.checked(game.call("game_end_check_values"), dict, "the end triggers")
    game.only_data &= not game.has_read_the_table()
    return {"game_end": to_plain(triggers)}


def _coordinates(game: Game, groups: Value) -> list[str]:
    for group in game.checked(groups, dict, "the hexes of a colour"):
        if not isinstance(group, tuple) or not all(isinstance(coordinate, str) for coordinate in group):
            raise Invalid(f"hexes are listed in an array of strings, not as {group!r}", location_of(group))
    return [coordinate for group in groups for coordinate in group]


def _names_by_symbol(game: Game, coordinates: list[str]) -> Plain:
    try:
        return {at: game.call("location_name", symbol(at)) for at in coordinates}
    except Unevaluable:
        return {}


def board(game: Game) -> Plain:
    made = _piece(game, game.get("@hexes"), pieces.MAP)
    hexes = to_plain(game.checked(made.given["hexes"], dict, "the hexes"))
    coordinates = [coordinate for groups in hexes.values() for coordinate in _coordinates(game, groups)]
    if game.overrides("location_name"):
        # In the browser a symbol equals its string, so the site also shows names that are keyed by symbols.
        names = {at: game.call("location_name", at) for at in coordinates}
        names = names if any(names.values()) else _names_by_symbol(game, coordinates)
    else:
        names = game.checked(game.constant("LOCATION_NAMES"), dict, "the location names")
    hidden = game.constant("HEXES_HIDE_LOCATION_NAMES")
    axes = game.call("axes")
    return {
        "hexes": {"groups": hexes, "hidden_names": {name for name in hidden if send(hidden, "[]", [name])}},
        "location_names": to_plain({coordinate: name for coordinate, name in names.items() if name is not None}),
        "grid": to_plain({"layout": game.call("layout")} | ({"axes": axes} if axes else {})),
    }


def round_spec(game: Game, made: Value, number: Chance | None = None) -> Plain:
    """`number` is what stood for the round's number, which an operating round must be given."""
    options = dict(_piece(game, made, pieces.ROUND).given)
    del options["game"]
    steps = []
    for listed in game.checked(options.pop("steps"), list, "the steps"):
        step, *rest = listed if isinstance(listed, list) else [listed]
        if not isinstance(step, Module):
            raise Unevaluable("a step must be a class")
        steps.append({"name": class_label(step)} | ({"options": to_plain(rest[0])} if rest and rest[0] else {}))
    given_number = options.pop("round_num", None)
    game.only_data &= given_number is number or (number is None and given_number == 1)
    return {"name": class_label(made.cls)} | ({"options": to_plain(options)} if options else {}) | {"steps": steps}
