"""Cities, towns and labels need a tile to lay, and then one of each colour up to their last."""

from collections import defaultdict
from collections.abc import Iterator

from convert18.title.checks.flaws import SUSPECT, Flaw, Scope
from convert18.title.tile import FutureLabel, Tile

_ORDER = ("white", "yellow", "green", "brown", "gray")
_OWN_WAY = "upgrade|tile|track|^setup"

_Shape = tuple[str | None, int, int]
"""What an upgrade must keep: the label, and the numbers of cities and towns. Cities with a label may merge."""


def check(scope: Scope) -> Iterator[Flaw]:
    setup = scope.setup
    if not scope.knows("hexes", "tiles", "phases"):
        return
    colors: dict[_Shape, set[str]] = defaultdict(set)
    for supply in setup.tiles.values():
        if supply.count != 0:
            colors[_shape(supply.tile)].add(supply.tile.color)
    for place in setup.hexes:
        tile, shape = place.tile, _shape(place.tile)
        if tile.color not in _ORDER[:-1] or not any(shape) or tile.parts_of(FutureLabel):
            continue
        later = _ORDER[_ORDER.index(tile.color) + 1 :]
        missing = next((color for color in later if color not in colors[shape]), None)
        if missing and (last := [color for color in later[later.index(missing) :] if color in colors[shape]]):
            text = f"there is no {missing} tile for {_described(shape)}, so it never gets a {last[0]} one"
        elif missing == later[0] and (not tile.paths or (tile.labels and tile.color == "yellow")):
            text = f"there is no {missing} tile to lay on {_described(shape)}"
        else:
            continue
        yield Flaw(SUSPECT, "hexes", place.id, "code", text, remedy=_OWN_WAY)
    allowed = {color for phase in setup.phases for color in phase.tiles}
    supplied = set().union(*colors.values())
    for color in _ORDER[1:] if setup.phases else ():
        if (
            color in supplied
            and color not in allowed
            and (color == "yellow" or allowed & {*_ORDER[_ORDER.index(color) :]})
        ):
            yield Flaw(SUSPECT, "phases", "", "", f"no phase allows the {color} tiles", remedy=_OWN_WAY)


def _shape(tile: Tile) -> _Shape:
    label = tile.labels[-1] if tile.labels else None
    return label, min(len(tile.cities), 1) if label else len(tile.cities), len(tile.towns)


def _described(shape: _Shape) -> str:
    label, cities, towns = shape
    if label:
        return f"its label {label}"
    stops = [(cities, "city", "cities"), (towns, "town", "towns")]
    return "its " + " and ".join(one if count == 1 else f"{count} {many}" for count, one, many in stops if count)
