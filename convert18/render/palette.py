"""Colours. A title's own colour names pass through `color`, so that only a colour ever reaches the page."""

import re
from functools import lru_cache

import webcolors

INK = "#20242b"
PAPER = "#fbf9f3"
WHITE = "#ffffff"
FAINT = "#77736a"
GRID = "#8d887b"
WATER = "#2f7fc1"
WARNING = "#b3261e"
FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

TILE_COLORS = {
    "white": "#ece5d0",
    "yellow": "#f8dc4f",
    "green": "#7cc06c",
    "brown": "#cf9763",
    "gray": "#bfc3c7",
    "gray60": "#a3a7ab",
    "gray50": "#909498",
    "gray40": "#7e8286",
    "red": "#e8806f",
    "blue": "#93c6ea",
    "purple": "#bb9bd6",
    "orange": "#f4ac55",
    "pink": "#f3b4cc",
    "salmon": "#f4a58f",
    "sepia": "#b9a27f",
    "navy": "#7189c4",
    "black": "#7e8286",
    "diesel": WHITE,
}
ZONE_COLORS = {
    "red": "#f4b0a5",
    "blue": "#a9d1f0",
    "black": "#9a9ea4",
    "brown": "#d3a77f",
    "orange": "#f8c37c",
    "yellow": "#fae98a",
    "gray": "#d3d6d9",
    "green": "#aed9a2",
    "white": "#f1ede1",
    "purple": "#cfb7e4",
    "peach": "#fbd5bb",
    "olive": "#c9cc8a",
    "lime": "#d3eb9a",
    "lilac": "#ddc8f0",
    "light_blue": "#cde6f7",
    "pink": "#f7cbdc",
}
BORDER_COLORS = {"impassable": WARNING, "water": WATER, "mountain": "#7b5230", "province": "#8a4fa8", "divider": INK}
ROUTE_COLORS = ("#e6194b", "#1f77ff", "#00b159", "#ff8c00", "#b23aee", "#00bcd4", "#ff69b4", "#b5b500")
PLAYER_COLORS = ("#0072b2", "#d55e00", "#009e73", "#b0509a", "#b8860b", "#20242b", "#3aa6dd", "#8c564b")

_NOT_IN_CSS = {"brightgreen": "#6ec037", "natural": "#fbf4de", "sand": "#e2c98f"}
_HEX_CODE = re.compile(r"#(?:[0-9a-f]{3}){1,2}|#[0-9a-f]{8}")
_CSS_NAMES = frozenset(webcolors.names())
_LEGIBLE_CONTRAST, _LEGIBLE_DARK_CONTRAST = 3, 4.5
_VISIBLE_CONTRAST = 2.2


def color(name: object, default: str = INK) -> str:
    """A CSS colour name or hex code as it is; anything else is the default."""
    text = name.strip().lower() if isinstance(name, str) else ""
    return _NOT_IN_CSS.get(text) or (text if text in _CSS_NAMES or _HEX_CODE.fullmatch(text) else default)


def chip_colors(fill: object, ink: object = None) -> tuple[str, str]:
    """A background and its text. The text has the colour asked for, unless it could not be read."""
    ground, text = color(fill), color(ink, WHITE)
    ground = ground[:7] if ground.startswith("#") else ground  # Opaque.
    # Dark text needs more contrast than light, to judge by black on dark green.
    needed = _LEGIBLE_DARK_CONTRAST if _luminance(text) < _luminance(ground) else _LEGIBLE_CONTRAST
    if contrast(ground, text) < needed:
        text = max(INK, WHITE, key=lambda each: contrast(ground, each))
    return ground, text


def line_color(name: object) -> str:
    """A colour, darkened until a thin line of it shows on paper."""
    shade = color(name)
    while contrast(shade, PAPER) < _VISIBLE_CONTRAST:
        shade = webcolors.rgb_to_hex([int(channel * 0.9) for channel in _channels(shade)])
    return shade


@lru_cache(maxsize=1024)
def contrast(one: str, other: str) -> float:
    """As WCAG measures it: from 1 for the same colour, to 21 for black and white."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _channels(shade: str) -> tuple[int, ...]:
    return tuple(webcolors.hex_to_rgb(shade[:7]) if shade.startswith("#") else webcolors.name_to_rgb(shade))


def _luminance(shade: str) -> float:
    levels = (channel / 255 for channel in _channels(shade))
    red, green, blue = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def tile_color(name: str | None) -> str:
    return TILE_COLORS.get(name or "") or color(name, WHITE)
