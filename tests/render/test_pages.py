import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from convert18.cli import main
from convert18.render import fact_sheet, map_svg
from convert18.render.market import placed_cells
from convert18.title import Library, Market, dumps

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


@pytest.mark.parametrize("name", Library())
def test_a_fact_sheet_has_every_section_and_stands_alone(name):
    title = Library().load(name)
    setup = title.setup()
    page = Page(fact_sheet(title, setup))
    assert {"map", "market", "trains", "phases", "money", "companies", "corporations", "tiles"} <= {*page.values("id")}
    assert all(entity.name in page.text for entity in (*setup.companies, *setup.corporations))
    assert all(link[1:] in page.values("id") for link in page.values("href", "src", "xlink:href"))


def test_names_stay_text(title_with):
    name = '"><blink onclick="x">&\x07'
    title = title_with(
        {"A1": "city=revenue:0;label=<blink>"},
        name=name,
        location_names={"A1": name},
        corporations=[{"sym": name, "name": name, "color": name, "text_color": name, "coordinates": ["A1"]}],
        companies=[{"sym": name, "name": name, "value": 1, "desc": name}],
        market={"rows": [[{"price": 1, "types": [name], "info": name}]]},
        rules={"STOCKMARKET_COLORS": {name: name}, "CURRENCY_FORMAT_STR": name},
    )
    page = Page(fact_sheet(title, title.setup()))
    assert "blink" not in page.tags
    assert page.values("onclick") == []
    assert name in page.text
    assert ElementTree.fromstring(map_svg(title.setup())).find(".//{*}blink") is None


def test_unknown_sections_are_named(title_with):
    title = title_with({"A1": ""})
    assert re.search("Not known for this set-up: .*trains", fact_sheet(title, title.setup()))


@pytest.mark.parametrize(
    ("rows", "options", "places"),
    [
        (1, {}, [(1, 1), (1, 3)]),
        (1, {"zigzag": True}, [(1, 1), (2, 2)]),
        (1, {"zigzag": "flip"}, [(2, 1), (1, 2)]),
        (2, {"hex_market": True}, [(1, 2), (1, 4), (2, 1), (2, 3)]),
    ],
)
def test_market_shapes(rows, options, places):
    market = Market.from_json({"rows": [[{"price": 1}, {"price": 2}]] * rows, **options})
    assert [(placed.row, placed.column) for placed in placed_cells(market, {})] == places


def test_one_bad_title_does_not_stop_a_gallery(title_with, tmp_path, capsys):
    (tmp_path / "g_tiny.json").write_text(dumps(title_with({"A1": ""}).document))
    (tmp_path / "g_broken.json").write_text("{")
    assert main(["render", str(tmp_path), "--out", str(tmp_path / "gallery")]) == 1
    assert "cut short" in capsys.readouterr().err
    links = Page((tmp_path / "gallery/index.html").read_text(encoding="utf-8")).values("href", "src")
    assert {"./g_tiny.html", "./g_tiny.svg"} <= set(links)
    assert all((tmp_path / "gallery" / link).is_file() for link in links)


@pytest.mark.parametrize(("title", "out", "status"), [("18Lakes", "x.png", 2), ("18Lake", "x.svg", 1)])
def test_a_wrong_call_writes_nothing(tmp_path, title, out, status):
    assert main(["render", title, "--out", str(tmp_path / out)]) == status
    assert list(tmp_path.iterdir()) == []


def test_the_map_in_the_docs_is_fresh(tmp_path):
    assert main(["render", "18Lakes", "--corpus", str(tmp_path), "--out", str(tmp_path / "map.svg")]) == 0
    fresh = (tmp_path / "map.svg").read_bytes() == (DOCS / "images/18lakes.svg").read_bytes()
    assert fresh, "run: convert18 render 18Lakes --out docs/images/18lakes.svg"


def test_the_example_in_the_docs_draws_its_route():
    names = {}
    exec(re.search(r"```python\n(.*?)```", (DOCS / "pictures.md").read_text(encoding="utf-8"), re.S)[1], names)
    assert 'fill="navy"' in names["picture"]
