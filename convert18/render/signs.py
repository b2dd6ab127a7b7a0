"""The small things printed in a hex: revenues, labels, terrain, markers, tokens and names. Each is drawn around 0."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from convert18.render import svg
from convert18.render.palette import FAINT, INK, PAPER, TILE_COLORS, WATER, WHITE, chip_colors, tile_color
from convert18.render.position import Token
from convert18.render.space import Space
from convert18.title.tile import FutureLabel, Icon, Stop, Upgrade

_WAVES = "M-13,-4q3.3,-6 6.5,0t6.5,0t6.5,0t6.5,0M-13,5q3.3,-6 6.5,0t6.5,0t6.5,0t6.5,0"
_PICKS = "M-9,10L7,-7M9,10L-7,-7M1,-11Q8,-9 11,-1M-1,-11Q-8,-9 -11,-1"
_ANCHOR = "M0,-7V11M-5,-3H5M-10,3Q-8,11 0,11Q8,11 10,3M0,-7a2.5,2.5 0 1 1 .1,0"
# By name: the path, its colour, and whether it is filled.
_GLYPHS = {
    "mountain": ("M-14,10L-4,-11L2,0L6,-5L14,10Z", "#7b5230", True),
    "hill": ("M-14,8Q-6,-12 2,2Q8,-7 14,8Z", "#96783f", True),
    "forest": ("M0,-12L7,-2H4L10,6H2V11H-2V6H-10L-4,-2H-7Z", "#2e6b34", True),
    "desert": ("M0,11V-11M0,4H-7V-5M0,0H7V-8", "#6d7f2b", False),
    "swamp": ("M-12,9H12M0,9V-9M-4,9Q-4,0 -10,-4M4,9Q4,0 10,-4", "#3f7d68", False),
    **dict.fromkeys(("water", "river", "lake"), (_WAVES, WATER, False)),
    **dict.fromkeys(("mine", "coal"), (_PICKS, INK, False)),
    **dict.fromkeys(("port", "anchor"), (_ANCHOR, "#1d4f7c", False)),
}
_OTHER_TERRAIN = ("M0,-9L9,0L0,9L-9,0Z", FAINT, True)


@dataclass(frozen=True, slots=True)
class Sign:
    width: float
    height: float
    elements: Sequence[svg.Element]

    def placed(self, space: Space, near: complex, pull: float = 1) -> svg.Element:
        return svg.group(self.elements, space.claim(self.width, self.height, near, pull))


def revenue_forms(stop: Stop) -> list[Sign]:
    """The ways to print what a stop pays, the best first. There are none if nothing is printed."""
    if stop.hide or not (stop.revenue or stop.symbol):
        return []
    if isinstance(stop.revenue, int):
        words = stop.symbol or _amount(stop, stop.revenue)
        width = max(30, svg.text_width(words, 18) + 8)
        return [Sign(width, 28, [svg.box(0, width, 28, WHITE, INK, 14), svg.text(words, 0, 18, bold=True)])]
    cells = [(phase, ("D" if phase == "diesel" else "") + _amount(stop, paid)) for phase, paid in stop.revenue.items()]
    halved = -(-len(cells) // 2)
    columns = halved if stop.rows > 1 else len(cells)
    return [_revenue_table(cells, columns, 21), _revenue_table(cells, columns, 17), _revenue_table(cells, halved, 17)]


def _amount(stop: Stop, amount: int) -> str:
    return (stop.format or "%d").replace("%d", str(amount)).replace("%s", str(amount))


def _revenue_table(cells: Sequence[tuple[str, str]], columns: int, size: int) -> Sign:
    width, height = max(svg.text_width(words, size) for _, words in cells) + 7, size + 6
    rows = -(-len(cells) // columns)
    elements = []
    for place, (phase, words) in enumerate(cells):
        at = complex((place % columns - (columns - 1) / 2) * width, (place // columns - (rows - 1) / 2) * height)
        elements += [
            svg.box(at, width, height, TILE_COLORS.get(phase, WHITE), INK),
            svg.text(words, at, size, bold=True),
        ]
    return Sign(width * columns, height * rows, elements)


def label(words: str) -> Sign:
    size = 28 if len(words) < 3 else 21 if len(words) < 6 else 16
    return Sign(svg.text_width(words, size), size * 0.85, [svg.text(words, 0, size, bold=True)])


def future_label(future: FutureLabel) -> Sign:
    return marker(future.label or "", tile_color(future.color))


def terrain(upgrade: Upgrade) -> Sign:
    cost = str(upgrade.cost) if upgrade.cost else ""
    cost_width = svg.text_width(cost, 20)
    width = 30 * len(upgrade.terrain) + cost_width
    glyphs = [_glyph(name, complex(30 * n + 14 - width / 2)) for n, name in enumerate(upgrade.terrain)]
    return Sign(width, 24, [*glyphs, svg.text(cost, complex((width - cost_width) / 2), 20, "#5a4326", bold=True)])


def icon(marked: Icon) -> Sign:
    """Upstream's images are not ours to use, so most icons are shown by name."""
    image = marked.image.rpartition("/")[2]
    if image in _GLYPHS:
        return Sign(28, 26, [_glyph(image, 0)])
    return marker(textwrap.shorten(marked.name.replace("_", " "), 12, placeholder="…").strip("…") or marked.name[:11])


def _glyph(name: str, at: complex) -> svg.Element:
    data, ink, filled = _GLYPHS.get(name, _OTHER_TERRAIN)
    drawn = svg.path(data, fill=ink) if filled else svg.path(data, ink, 3, stroke_linecap="round")
    return svg.group([drawn], at)


def marker(words: str, fill: str = PAPER, ink: str = INK) -> Sign:
    width = svg.text_width(words, 14) + 10
    return Sign(width, 19, [svg.box(0, width, 19, fill, FAINT, 4), svg.text(words, 0, 14, ink)])


def value_tag(value: int, fill: str) -> Sign:
    paint, ink = chip_colors(fill)
    width = svg.text_width(str(value), 34) + 14
    return Sign(width, 40, [svg.box(0, width, 40, paint, WHITE, 9), svg.text(str(value), 0, 34, ink, bold=True)])


def token(station: Token, radius: float) -> Sign:
    """A disc in its owner's colour; for a reservation, only a ring."""
    (paint, ink), room = chip_colors(station.color, station.text_color), 2 * radius - 6
    discs = [svg.circle(0, radius - 1, paint, INK, 1)]
    if station.reserved:
        discs, ink, room = [*discs, svg.circle(0, radius * 0.76, WHITE, FAINT, 1)], INK, radius * 1.5
    size = min(radius * 0.8, room / max(svg.text_width(station.text, 1), 0.1))
    return Sign(2 * radius, 2 * radius, [*discs, svg.text(station.text, 0, size, ink, bold=True)])


@lru_cache(maxsize=1024)
def name_forms(name: str, ground: str) -> list[Sign]:
    """The ways to print a place's name, the largest first. A halo in the hex's colour keeps it clear of track."""
    forms = []
    for size, letters in ((21, 14), (18, 16), (18, 10), (15, 18), (15, 10), (13, 22)):
        lines = textwrap.wrap(name, letters, break_long_words=False, max_lines=5, placeholder="…") or [""]
        rows = [(line, (n - (len(lines) - 1) / 2) * size * 1j) for n, line in enumerate(lines)]
        words = [svg.text(line, at, size) for line, at in rows]
        halo = svg.group(words, stroke=ground, stroke_width=4.5, stroke_linejoin="round", paint_order="stroke")
        forms.append(Sign(max(svg.text_width(line, size) for line in lines) * 0.94, size * len(lines) - 2, [halo]))
    return forms


def best_fit(forms: Sequence[Sign], space: Space, near: complex) -> Sign:
    """The first form, unless a later one fits much better."""
    if len(forms) == 1:
        return forms[0]
    best, least = forms[0], space.cost(forms[0].width, forms[0].height, near)
    for rank, form in enumerate(forms[1:], start=1):
        if (
            least > 7 * rank
            and (cost := space.cost(form.width, form.height, near, least - 7 * rank) + 7 * rank) < least
        ):
            best, least = form, cost
    return best
