"""A title is in doubt exactly when code that bears on it is not the pinned commit's."""

import shutil
from pathlib import Path

import pytest
from pinned_titles import edit

from convert18 import Corpus
from convert18.corpus import Title
from convert18.importer import convert, import_title
from convert18.importer.drift import store
from convert18.importer.drift.__main__ import store_text
from convert18.importer.drift.outline import differing, digests, outline
from convert18.ruby.source import Source
from convert18.title import TitleData


def changes(before, after):
    sources = (Source(Path("a.rb"), f"class A\n{code}\nend".encode()) for code in (before, after))
    return differing(*(digests(outline(source, source.root, "")) for source in sources))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("pay(a, 'x')", '# Why.\n\n  pay( a,\n "x", ) # So.'),
        ("xs.each { |x| pay(x) }", "xs.each do |x|\npay(x)\nend"),
        ('@log << "#{a.name} pays"\npay', '@log << "#{a.id} has paid"\npay'),
        ("pay", "@game.log << 'Paid' if loud\npay\nlog_payment(a)"),
        ("pay", "if a\n@log << 'a'\nelsif b\nxs.each { |x| log << x }\nelse\n@game.player_log(a, 'c')\nend\npay"),
        ("m = 'Paid'\nm += ' twice' if a\n@log << m\npay", 'm = "Gave #{a}"\n@log << m\npay'),
        ("who = xs.join(', ')\nlog_payees(who)\npay", "who = xs.join(' and ')\nlog_payees(who)\npay"),
        ("raise GameError, 'No' if a", "raise GameError, 'Not now' if a"),
        ("m = 'No'\nraise GameError, m", "m = 'Not now'\nraise GameError, m"),
    ],
)
def test_wording_and_layout_are_no_change(before, after):
    assert changes(f"def f\n{before}\nend", f"def f\n{after}\nend") == set()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("pay(10)", "pay(20)"),
        ("name == 'Main Line'", "name == 'MainLine'"),
        ("%w[A1 A3]", "%w[A1A3]"),
        ("pay\nrest", "pay rest"),
        ("m = 'a'\n@log << m\nfind(m)", "m = 'b'\n@log << m\nfind(m)"),
        ("m = 'a'\n@log << m\nfind(m:)", "m = 'b'\n@log << m\nfind(m:)"),
        ("paid = pay(1)\n@log << paid", "paid = pay(2)\n@log << paid"),
        ('@log << "#{xs.shift} goes"', '@log << "#{xs.pop} goes"'),
        ("if a\n@log << 'a'\npay\nend", "if b\n@log << 'a'\npay\nend"),
        ("@log << 'a' if (b = c)\npay(b)", "@log << 'a' if (b = d)\npay(b)"),
        ("raise GameError, 'No' if a", "raise GameError, 'No' if b"),
        ("catalog << 1", "catalog << 2"),
    ],
)
def test_anything_else_is_a_change(before, after):
    assert changes(f"def f\n{before}\nend", f"def f\n{after}\nend") == {"A#f"}


def test_each_piece_of_a_class_has_its_name():
    before = "N = 1\ninclude B\ndef self.f = 1\ndef gone; end\ndef description = 'a'\ndef log_skip(_) = super"
    after = "N = 2\ninclude C\ndef self.f = 2\ndef description = 'b'\ndef log_pass(_) = @passed = true"
    assert changes(before, after) == {"A::N", "A", "A.f", "A#gone", "A#log_pass"}


@pytest.mark.parametrize(
    ("file", "old", "expected"),
    [
        ("step/dividend.rb", "payout = 1", ["Step::Dividend#payout"]),
        ("step/emergency_money.rb", "sell = 1", ["Step::EmergencyMoney#sell"]),
        ("bank.rb", "spend = 1", ["Bank#spend"]),
        ("game/base.rb", "liquidity = 1", ["Game::Base#liquidity"]),
        ("game/base.rb", "revenue_for = 1", None),
        ("game/base.rb", "INCREMENT = 5", None),
        ("step/issue_shares.rb", "issue = 1", None),
        ("ability/teleport.rb", "setup = 1", None),
    ],
)
def test_only_shared_code_that_a_title_uses_counts(make_title, pin, tmp_path, file, old, expected):
    title = make_title("def revenue_for = 5", within="game")
    pin(title)
    edit(tmp_path / file, old, f"{old}0")
    assert title.document()["rule_code"].get("engine_changes") == expected


def test_a_title_that_is_only_data_is_warned_of_an_engine_file_that_is_broken_or_gone(make_title, pin, tmp_path):
    title = make_title(within="game")
    pin(title)
    (tmp_path / "bank.rb").unlink()
    (tmp_path / "step/dividend.rb").write_text("def (")
    (doubt,) = Title(title.data()).doubts
    assert doubt.endswith("it differs in bank.rb, step/dividend.rb")


def test_a_titles_own_changes_are_named_and_its_log_text_is_none(make_title, pin):
    title = make_title("def setup\n@log << 'Hello'\nend\ndef revenue_for = 5", within="game")
    pin(title)
    edit(title.file, "Hello", "Welcome")
    assert Title(title.data()).doubts == ()
    edit(title.file, "revenue_for = 5", "revenue_for = 6")
    (doubt,) = Title(title.data()).doubts
    assert doubt.endswith("tiny_rules was verified against: it differs in GTiny::Game#revenue_for")


def test_a_space_within_text_is_a_change_though_the_fingerprint_misses_it(make_title, pin):
    title = pin(make_title("def revenue_for = bonus('Main Line')", within="game"))
    edit(title.file, "Main Line", "MainLine")
    assert Title(title.data()).status.level == "plays"


def test_likeness_to_other_code_than_the_modules_excuses_nothing(make_title, pin, plug_in):
    title = pin(make_title("def setup = 1", within="game"))
    edit(title.file, "setup = 1", "setup = 2")
    plug_in(title)
    assert Title(title.data()).status == ("verified", ())
    edit(title.file, "setup = 2", "setup = 1")
    assert Title(title.data()).status.level == "plays"


def test_a_file_of_the_first_release_is_judged_by_its_fingerprint(make_title, pin):
    document = dict(pin(make_title("def setup = 1", within="game")).document())
    del document["digest"], document["rule_code"]["based_on"]
    assert Title(TitleData.from_json(document)).status == ("verified", ())
    assert Title(TitleData.from_json(document | {"name": "Other", "folder": "g_other"})).status.level == "plays"
    document["rule_code"]["fingerprint"] = "other"
    assert Title(TitleData.from_json(document)).doubts[0].endswith("tiny_rules was verified against")


def test_the_pinned_digests_are_fresh(upstream):
    is_fresh = store_text(upstream) == store.FILE.read_text(encoding="utf-8")
    assert is_fresh, "run `python -m convert18.importer.drift`"


def test_1830_is_verified_only_with_the_pinned_engine(upstream, tmp_path):
    def other_titles(_, names):
        return [name for name in names if name.startswith("g_") and name != "g_1830"]

    copy = shutil.copytree(upstream / "lib/engine", tmp_path / "engine", ignore=other_titles)
    edit(copy / "step/dividend.rb", "does not run", "stays at home")
    edit(copy / "step/dividend.rb", "per share", "a share")
    edit(copy / "step/half_pay.rb", "def half(", "def halve(")
    assert convert(copy / "game/g_1830") == convert(upstream / "lib/engine/game/g_1830")
    edit(copy / "step/dividend.rb", "share_times: 1", "share_times: 2")
    import_title(copy / "game/g_1830", tmp_path / "out")
    level, (note,) = Corpus(tmp_path / "out")["1830"].status
    assert (level, note.rpartition(" ")[2]) == ("plays", "Step::Dividend#share_price_change")
    corpus = Corpus(tmp_path / "out")
    assert corpus.load_game(corpus["1830"].new_game(3).record()).warnings == [note]
