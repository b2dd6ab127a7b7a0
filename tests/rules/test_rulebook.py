"""How a title's rules plug in."""

import copy
import re
import sys
from pathlib import Path

import pytest
from tables import BUNDLED, act, first_operating_round, variant

import convert18
from convert18 import Title, UnplayableTitle
from convert18.engine import money, trains
from convert18.engine.rulebook import Rulebook, RuleClash
from convert18.title import TitleData

PACKAGE = Path(convert18.__file__).parent


def with_rule_code(fingerprint="0123456789abcdef"):
    document = copy.deepcopy(BUNDLED["18Lakes"].data.document)
    del document["digest"]
    document["rule_code"] = {"fingerprint": fingerprint, "items": [{"kind": "method", "name": "revenue_for"}]}
    return Title(TitleData.from_json(document))


@pytest.fixture
def plugged_in(tmp_path, monkeypatch):
    """The how-to's module, installed as another package would install it."""
    how_to = (PACKAGE.parent / "docs/adding-a-title.md").read_text(encoding="utf-8")
    (tmp_path / "lakes_rules.py").write_text(re.search(r"```python\n(.*?)```", how_to, re.DOTALL)[1], encoding="utf-8")
    metadata = tmp_path / "lakes_rules-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: lakes-rules\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[convert18.rules]\ng_18_lakes = lakes_rules\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("lakes_rules", None)


def test_a_title_with_rule_code_and_no_module_refuses_to_play():
    title = with_rule_code()
    assert title.status.level == "converted"
    assert title.setup(3).money.starting_cash == 620
    with pytest.raises(UnplayableTitle, match=r"18Lakes cannot be played: .*revenue_for"):
        title.new_game(3)


def test_another_package_adds_rules_through_an_entry_point(plugged_in):
    title = with_rule_code()
    assert title.status == ("verified", ())
    game = first_operating_round(title)
    act(game, "lay_tile", hex="D6", tile="9-0", rotation=1)
    assert game.snapshot()["corporations"]["BEL"]["cash"] == 1000 - 40 + 30
    assert game.warnings == []


def test_other_rule_code_than_was_verified_is_announced(plugged_in):
    title = with_rule_code("fedcba9876543210")
    assert title.status.level == "plays"
    assert "not the one that lakes_rules was verified against" in title.new_game(3).warnings[0]


def test_a_rule_has_one_owner():
    book = Rulebook(BUNDLED["18Lakes"].setup())
    book.replace(trains.limit, lambda game, operator: 1)
    with pytest.raises(RuleClash, match="limit"):
        book.replace(trains.limit, lambda game, operator: 2)


def test_modifiers_run_in_order_between_the_listeners():
    book, heard = Rulebook(BUNDLED["18Lakes"].setup()), []
    book.after(money.buying_power, lambda game, entity: heard.append("after"))
    book.adjust(money.buying_power, lambda game, entity, power: power + 1)
    book.adjust(money.buying_power, lambda game, entity, power: power * 10)
    book.replace(money.buying_power, lambda game, entity: 2)
    book.before(money.buying_power, lambda game, entity: heard.append("before"))
    assert (book.compiled_hooks()[money.buying_power](None, None), heard) == (30, ["before", "after"])


@pytest.mark.parametrize("package", ["engine", "mechanics", "solver"])
def test_shared_code_names_no_title(package):
    naming = re.compile(r"\b(g_)?18([0-9]{2}|_?[A-Z][A-Za-z]+)\b")
    files = (PACKAGE / package).rglob("*.py")
    assert [file.name for file in files if naming.search(file.read_text(encoding="utf-8"))] == []


def test_a_constant_with_an_unknown_value_is_not_guessed_at():
    with pytest.raises(UnplayableTitle, match=r"no SELL_BUY_ORDER of 'sell_by'\. Did you mean 'sell_buy'"):
        variant(SELL_BUY_ORDER="sell_by").new_game(3)


def test_a_title_with_no_corporations_says_so():
    assert variant(edit=lambda base: base.update(corporations=[])).status == ("converted", ("it has no corporations",))
