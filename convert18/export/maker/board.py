"""The map, the tiles and the market."""

from collections import defaultdict
from string import ascii_uppercase
from typing import Any

from convert18.export.maker.hexes import Drawing
from convert18.export.maker.ledger import Json, Ledger, stated
from convert18.render.palette import ZONE_COLORS, color
from convert18.render.shapes import Frame
from convert18.title import Cell, Hex, Setup

ENDLESS = "∞"
ENDLESS_COPIES = 12
"""How many to print of a tile or train whose supply is unlimited."""

_MARKET_TYPES = {"grid": "2D", "hex": "2D", "line": "1D", "zigzag": "1Diag"}


def game_map(setup: Setup, ledger: Ledger) -> Json:
    places = {place.id: place for place in setup.hexes if not place.empty}
    if not places or setup.layout not in ("flat", "pointy"):
        if places:
            ledger.leave_out("hexes, which have no layout", *places)
        return {}
    frame = Frame(setup.layout == "pointy")
    drawings = {name: Drawing(place.tile, frame, ledger, name) for name, place in places.items()}
    _mark(drawings, setup, ledger)
    coordinates = _coordinates(list(places.values()), frame)
    is_relabelled = any(name != coordinate for name, coordinate in coordinates.items())
    if is_relabelled:
        ledger.leave_out("the map's axes: 18xx Maker has its own, so each hex has the title's coordinate printed in it")
    groups: dict[str, Json] = {}
    for name, place in places.items():
        if place.location_name and not place.hide_location_name:
            drawings[name].add_text(place.location_name, -55j)
        if is_relabelled:
            drawings[name].add_text(name, 70j, 8)
        drawn = drawings[name].to_json()
        groups.setdefault(repr(drawn), drawn | {"hexes": []})["hexes"].append(coordinates[name])
    # The title would be printed over the hexes, since no corner is known to be free.
    return {"title": False, "hexes": list(groups.values())}


def _mark(drawings: dict[str, Drawing], setup: Setup, ledger: Ledger) -> None:
    def on(coordinate: str, sym: str) -> list[Drawing]:
        if coordinate not in drawings:
            ledger.leave_out("marks on hexes that the map does not have", f"{sym} at {coordinate}")
        return [drawings[coordinate]] if coordinate in drawings else []

    for operator in (*setup.corporations, *setup.minors):
        for home, city in operator.homes:
            for drawing in on(home, operator.sym):
                drawing.add_home(operator.sym, city)
        for destination in operator.destination_coordinates:
            for drawing in on(destination, operator.sym):
                drawing.add_token(operator.sym, destination=True)
    for company in setup.companies:
        for ability in company.abilities:
            if ability.type.startswith("blocks_hexes") and not ability.fields.get("hidden", True):
                blocked = [ability["hexes"]] if isinstance(ability["hexes"], str) else ability["hexes"]
                for drawing in (each for coordinate in blocked for each in on(coordinate, company.sym)):
                    drawing.add_private(company.sym)


def _coordinates(places: list[Hex], frame: Frame) -> dict[str, str]:
    """There letters run down a pointy map and across a flat one, and nothing comes before A1."""
    pairs = {place.id: (place.y, place.x) if frame.pointy else (place.x, place.y) for place in places}
    first_letter, first_number = (min(0, *axis) for axis in zip(*pairs.values(), strict=True))
    return {name: f"{_letters(row - first_letter)}{number - first_number + 1}" for name, (row, number) in pairs.items()}


def _letters(place: int) -> str:
    before, last = divmod(place, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def tiles(setup: Setup, ledger: Ledger) -> Json:
    """Each is given in full, since a number need not mean the same tile to both projects."""
    found = {}
    for name, supply in setup.tiles.items():
        if supply.count != 0:
            ledger.leave_out_rest(supply, "tile count", "tiles", name)
            found[name] = quantity(supply.count) | Drawing(supply.tile, Frame(False), ledger, f"tile {name}").to_json()
    return found


def quantity(count: int | None) -> Json:
    return {"quantity": ENDLESS, "print": ENDLESS_COPIES} if count is None else {"quantity": count}


def stock(setup: Setup, ledger: Ledger) -> Json:
    market = setup.market
    if not any(market.cells()):
        return {}
    if market.hex_market:
        ledger.leave_out("the market's hexagons, which are squares")
    if market.zigzag == "flip" or market.ledge_movement:
        ledger.leave_out("the market's `flip` and `ledge_movement`")
    zones: dict[tuple[str, ...], int] = defaultdict(lambda: len(zones))

    def drawn(cell: Cell | None) -> Any:
        if cell is None or not (cell.types or cell.info):
            return cell and cell.price
        is_plain_par = cell.types == ("par",)
        zone = zones[cell.types] if cell.types and not is_plain_par else None
        return stated(value=cell.price, par=is_plain_par, legend=zone, subLabel=cell.info)

    rows = [list(map(drawn, row)) for row in market.rows]
    kind = _MARKET_TYPES[market.shape] if len(rows) == 1 else "2D"
    return stated(
        type=kind,
        par={"values": list(dict.fromkeys(cell.price for cell in market.par_cells))},
        market=rows if kind == "2D" else rows[0],
        legend=[_zone(types, setup, ledger) for types in zones],
        display={"legend": {"x": 0, "y": len(rows) + 0.3}, "extraTotalHeight": 35 * len(zones) + 30}
        if zones and kind == "2D"
        else None,
    )


def _zone(types: tuple[str, ...], setup: Setup, ledger: Ledger) -> Json:
    name = setup.rules.get("STOCKMARKET_COLORS", {}).get(types[0])
    ground = ledger.color(ZONE_COLORS.get(name) or color(name, ZONE_COLORS["gray"]))
    return {"color": ground, "description": ". ".join(legend(setup, "MARKET_TEXT", kind) for kind in types)}


def legend(setup: Setup, table: str, key: str) -> str:
    """The title's own words for a zone, a status or an event."""
    texts = setup.constants.get(table)
    text = texts.get(key) if isinstance(texts, dict) else None
    text = text[0] if isinstance(text, list) and text else text
    return text if isinstance(text, str) and text else key.replace("_", " ").capitalize()
