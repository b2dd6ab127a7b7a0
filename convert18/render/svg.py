"""SVG elements in this package's terms. Names from a title reach a picture only through `text`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from convert18.render.palette import FONT, INK
from convert18.render.shapes import path_data, xy

Element = str
"""Markup. A gallery has a quarter of a million elements, and building a tree of them took longer than placing them."""

_NOT_IN_XML = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}


def _element(tag: str, content: str = "", /, **attributes: object) -> Element:
    written = "".join([_attribute(name, value) for name, value in attributes.items() if value is not None])
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


@lru_cache(maxsize=4096)
def _attribute(name: str, value: object) -> str:
    return f' {name.replace("_", "-")}="{format(value, "g") if isinstance(value, float) else escape(str(value))}"'


def _as_text(words: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", words), quote=False)


def group(children: Iterable[Element], at: complex | None = None, **style: object) -> Element:
    return _element("g", markup(children), transform=None if at is None else f"translate({path_data(at)})", **style)


def use(name: str, at: complex) -> Element:
    x, y = xy(at)
    return _element("use", **{"xlink:href": f"#{name}"}, x=x, y=y)


def path(
    data: str, stroke: str | None = None, width: float | None = None, fill: str = "none", **style: object
) -> Element:
    return _element("path", d=data, fill=fill, stroke=stroke, stroke_width=width, **style)


def polygon(
    points: Iterable[complex], fill: str, stroke: str | None = None, width: float | None = None, **style: object
) -> Element:
    return path(f"M{path_data(*points)}Z", stroke, width, fill, **style)


def circle(at: complex, radius: float, fill: str, stroke: str | None = None, width: float | None = None) -> Element:
    x, y = xy(at)
    return _element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=width)


def box(at: complex, width: float, height: float, fill: str, stroke: str | None = None, rounding: float = 0) -> Element:
    size = complex(width, height)
    (x, y), (width, height) = xy(at - size / 2), xy(size)
    return _element("rect", x=x, y=y, width=width, height=height, fill=fill, stroke=stroke, rx=rounding or None)


def text(words: str, at: complex, size: float, fill: str = INK, *, bold: bool = False, **style: object) -> Element:
    """One line, centred on a point."""
    x, y = xy(at + 0.35j * size)
    weight = "bold" if bold else None
    return _element("text", _as_text(words), x=x, y=y, font_size=round(size, 1), fill=fill, font_weight=weight, **style)


def text_width(words: str, size: float) -> float:
    """An estimate that errs on the wide side, since the reader's font is not known."""
    return size * sum(map(_letter_width, words))


@lru_cache(maxsize=1024)
def _letter_width(letter: str) -> float:
    if letter in "iljtfrI.,'’-/() ":  # noqa: RUF001
        return 0.33
    if letter in "mwMW" or unicodedata.east_asian_width(letter) in "WF":
        return 0.95
    return 0.73 if letter.isupper() or letter == "&" else 0.58


def markup(elements: Iterable[Element]) -> str:
    """The text of some elements, for a place inside an `svg` element."""
    return "".join(elements)


def picture(content: str, corner: complex, size: complex, name: str, scale: float = 1) -> str:
    """A whole `svg` element, good as a file or inside a page."""
    body = f"{_element('title', _as_text(name))}\n{content}\n"
    shape = {"width": round(size.real * scale), "height": round(size.imag * scale), "viewBox": view_box(corner, size)}
    return _element("svg", body, **_NAMESPACES, **shape, font_family=FONT, text_anchor="middle", role="img") + "\n"


def view_box(corner: complex, size: complex) -> str:
    return path_data(corner, size).replace(",", " ")
