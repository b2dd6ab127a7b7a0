"""HTML pages: a title's fact sheet, and the gallery of a corpus."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from convert18.errors import TitleError
from convert18.files import write_atomically
from convert18.render import palette
from convert18.render.maps import has_map, map_svg
from convert18.render.market import placed_cells, zones_of
from convert18.render.tiles import tile_svg
from convert18.title import Library, Setup, TitleData


@cache
def templates() -> jinja2.Environment:
    """Everything is escaped. Only markup that this package drew is marked `safe`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("convert18.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"color": palette.color, "tile_color": palette.tile_color, "words": _words}
    return environment


def fact_sheet(title: TitleData, setup: Setup) -> str:
    """One self-contained page about one set-up of a title."""
    return _fact_sheet(title, setup, map_svg(setup) if has_map(setup) else None, index=None)


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A title's place in a gallery."""

    folder: str
    title: TitleData | None = None
    drawn: bool = False
    error: str | None = None
    """Why it has no page."""


def write_gallery(library: Library, index: Path, advance: Callable[[], object] = lambda: None) -> list[Exhibit]:
    """Write an index, and beside it a page and a map for each title. One bad title does not stop the others."""
    exhibits = []
    for name in library:
        try:
            title = TitleData.load(library.path(name))
            setup = title.setup(optional_rules=_rules_to_show(title))
            picture = map_svg(setup) if has_map(setup) else None
        except TitleError as error:
            exhibits.append(Exhibit(name, error=str(error)))
        else:
            if picture:
                write_atomically(index.parent / f"{name}.svg", picture)
            write_atomically(index.parent / f"{name}.html", _fact_sheet(title, setup, picture, index.name))
            exhibits.append(Exhibit(name, title, drawn=picture is not None))
        advance()
    write_atomically(index, templates().get_template("gallery.html").render(exhibits=exhibits))
    return exhibits


def _rules_to_show(title: TitleData) -> Iterable[str]:
    """None, unless the title has a map only under some optional rule."""
    for rules in [(), *((rule.sym,) for rule in title.optional_rules)]:
        allowed = any(not title.refusal(players, rules) for players in title.player_counts)
        if allowed and has_map(title.setup(optional_rules=rules)):
            return rules
    return ()


def _fact_sheet(title: TitleData, setup: Setup, picture: str | None, index: str | None) -> str:
    zones = zones_of(setup)
    counts = [n for n in title.player_counts if not title.refusal(n, setup.optional_rules)]
    others = [title.setup(n, setup.optional_rules) for n in counts] if title.player_range else [setup]
    supplies = [supply for supply in setup.tiles.values() if supply.count != 0]
    colors = list(dict.fromkeys([*palette.TILE_COLORS, *(supply.tile.color for supply in supplies)]))
    supplies.sort(key=lambda supply: colors.index(supply.tile.color))
    currency = str(setup.rules.get("CURRENCY_FORMAT_STR", "%s")).replace("%d", "%s")
    return (
        templates()
        .get_template("title.html")
        .render(
            title=title,
            setup=setup,
            index=index,
            map=picture,
            zones=zones,
            cells=list(placed_cells(setup.market, zones)),
            funds=[(other.players, other.money) for other in others if "money" not in other.unknown],
            tiles=[(supply, tile_svg(supply.tile, setup.layout)) for supply in supplies],
            cash=lambda amount: currency.replace("%s", f"{amount:,}"),
            explain=lambda table, key: _explanation(setup.constants.get(table), key),
        )
    )


def _explanation(table: object, key: str) -> tuple[str, str]:
    """The short and the long text that a title gives an event or a status."""
    texts = table.get(key) if isinstance(table, Mapping) else None
    if isinstance(texts, list) and texts:
        return str(texts[0]), str(texts[-1])
    return _words(key), ""


def _words(name: object) -> str:
    return str(name).replace("_", " ")
