"""The templates of all pages, and a title's fact sheet."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

import jinja2

from convert18.render import palette
from convert18.render.maps import has_map, map_svg
from convert18.render.market import placed_cells, zones_of
from convert18.render.tiles import tile_svg
from convert18.render.upgrades import has_own_upgrades, upgrade_chart
from convert18.render.wording import cash, endings, places, powers, words
from convert18.render.wording.stock_rules import stock_rules
from convert18.title import Setup, TitleData
from convert18.title.differences import SECTIONS, resolve
from convert18.title.setup import Money
from convert18.title.validation import validate_setup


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
    environment.filters |= {"paint": _paint, "tile_color": palette.tile_color, "words": words}
    return environment


def fact_sheet(title: TitleData, setup: Setup) -> str:
    """One self-contained page about one set-up of a title."""
    return sheet_with_map(title, setup, map_svg(setup) if has_map(setup) else None, index=None)


def sheet_with_map(title: TitleData, setup: Setup, picture: str | None, index: str | None) -> str:
    """The fact sheet around a map that is already drawn, with a link to any index."""
    zones = zones_of(setup)
    supplies = [supply for supply in setup.tiles.values() if supply.count != 0]
    colors = list(dict.fromkeys([*palette.TILE_COLORS, *(supply.tile.color for supply in supplies)]))
    supplies.sort(key=lambda supply: colors.index(supply.tile.color))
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
            funds=list(_funds(title, setup)),
            tiles=[(supply, tile_svg(supply.tile, setup.layout)) for supply in supplies],
            draw=partial(tile_svg, layout=setup.layout),
            upgrades=upgrade_chart(setup, [supply.tile for supply in supplies]),
            has_own_upgrades=has_own_upgrades(title),
            stock_rules=stock_rules(setup),
            endings=[
                (endings.end_reason(setup, why), endings.end_timing(setup, when))
                for why, when in setup.game_end.items()
            ],
            destinations=partial(powers.destinations, setup),
            powers=partial(powers.powers, setup),
            places=partial(places, setup),
            cash=partial(cash, setup),
            explain=lambda table, key: _explanation(setup.constants.get(table), key),
        )
    )


def _funds(title: TitleData, setup: Setup) -> Iterator[tuple[int, Money]]:
    """The money for each player count, without building the rest of each set-up."""
    for players in title.player_counts if title.player_range else [setup.players]:
        rules = [rule.sym for rule in title.optional_rules if players in (rule.players or [players])]
        rules = [sym for sym in rules if sym in setup.optional_rules]
        if not title.refusal(players, rules) and (money := resolve(title.document, players, rules)["money"]):
            validate_setup(dict.fromkeys(SECTIONS) | {"money": money}, f"{title.name} for {players} players")
            yield players, Money.from_json(money)


def _explanation(table: object, key: str) -> tuple[str, str]:
    """The short and the long text that a title gives an event or a status."""
    texts = table.get(key) if isinstance(table, Mapping) else None
    if isinstance(texts, list) and texts:
        return str(texts[0]), str(texts[-1]) if texts[-1] != texts[0] else ""
    return words(key).capitalize(), ""


def _paint(fill: object, ink: object = None) -> str:
    """The style of a chip."""
    return "background: {}; color: {}".format(*palette.chip_colors(fill, ink))
