"""A tiny title for one test."""

import pytest

from convert18.title import TitleData, parse_tile


@pytest.fixture
def title_with():
    """`title_with({"A1": "city=revenue:20"}, layout="flat", **other_sections)`."""

    def build(hexes, layout="flat", name="Tiny", **sections):
        base = {
            "grid": {"layout": layout},
            "hexes": [{"id": at, "color": "gray", "parts": parse_tile(code)} for at, code in hexes.items()],
            "tiles": [{"name": "9", "color": "yellow", "count": 2, "parts": parse_tile("path=a:0,b:3")}],
        }
        return TitleData.from_json({"format_version": 1, "folder": "g_tiny", "name": name, "base": base | sections})

    return build
