"""SVG elements in this package's terms. Names from a title reach a picture only through `text`."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import drawsvg

from convert18.render.palette import FONT, INK
from convert18.render.shapes import path_data, xy

Element = Any
"""A drawsvg element. The library has no type annotations."""

_NOT_IN_XML = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def group(children: Iterable[Element], at: complex | None = None, **style: object) -> Element:
    return drawsvg.Group(children, transform=None if at is None else f"translate({path_data(at)})", **style)


def use(name: str, at: complex) -> Element:
    return drawsvg.Use(name, *xy(at))


def path(
    data: str, stroke: str | None = None, width: float | None = None, fill: str = "none", **style: object
) -> Element:
    return drawsvg.Path(data, fill=fill, stroke=stroke, stroke_width=width, **style)


def polygon(
    points: Iterable[complex], fill: str, stroke: str | None = None, width: float | None = None, **style: object
) -> Element:
    return path(f"M{path_data(*points)}Z", stroke, width, fill, **style)


def circle(at: complex, radius: float, fill: str, stroke: str | None = None, width: float | None = None) -> Element:
    return drawsvg.Circle(*xy(at), radius, fill=fill, stroke=stroke, stroke_width=width)


def box(at: complex, width: float, height: float, fill: str, stroke: str | None = None, rounding: float = 0) -> Element:
    size = complex(width, height)
    return drawsvg.Rectangle(*xy(at - size / 2), *xy(size), fill=fill, stroke=stroke, rx=rounding or None)


def text(words: str, at: complex, size: float, fill: str = INK, *, bold: bool = False, **style: object) -> Element:
    """One line, centred on a point."""
    baseline = xy(at + 0.35j * size)
    weight = "bold" if bold else None
    return drawsvg.Text(_NOT_IN_XML.sub(" ", words), round(size, 1), *baseline, fill=fill, font_weight=weight, **style)


def text_width(words: str, size: float) -> float:
    """An estimate that errs on the wide side, since the reader's font is not known."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in "iljtfrI.,'’-/() ":  # noqa: RUF001
        return 0.33
    if letter in "mwMW" or unicodedata.east_asian_width(letter) in "WF":
        return 0.95
    return 0.73 if letter.isupper() or letter == "&" else 0.58


def markup(elements: Iterable[Element]) -> str:
    """The text of some elements, for a place inside an `svg` element."""
    drawing = drawsvg.Drawing(0, 0)
    drawing.extend(elements)
    whole: str = drawing.as_svg(header="")
    return whole.partition("</defs>")[2].removesuffix("</svg>").replace("\n", "")


def picture(content: str, corner: complex, size: complex, name: str, scale: float = 1) -> str:
    """A whole `svg` element, good as a file or inside a page."""
    drawing = drawsvg.Drawing(*xy(size), origin=xy(corner), font_family=FONT, text_anchor="middle", role="img")
    drawing.set_render_size(round(size.real * scale), round(size.imag * scale))
    drawing.append_title(_NOT_IN_XML.sub(" ", name))
    drawing.append(drawsvg.Raw(content))
    whole: str = drawing.as_svg(header="")
    return whole + "\n"
