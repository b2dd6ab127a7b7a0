"""The interpreter gives what Ruby gives, and says so where it cannot."""

from pathlib import Path

import pytest

from convert18.ruby import DependsOnChance, Raised, Refused, Unevaluable, evaluate, to_plain
from convert18.ruby.limits import trial
from convert18.ruby.source import Source, Span
from convert18.ruby.syntax.literals import fresh
from convert18.ruby.text import inspect
from convert18.ruby.values import unshuffled

_LINES = Path(__file__).with_name("snippets.txt").read_text(encoding="utf-8").splitlines()[1:]
SNIPPETS = dict(zip(_LINES[::2], (line.removeprefix("#=> ") for line in _LINES[1::2]), strict=True))


@pytest.mark.parametrize("code", SNIPPETS, ids=[code[:40] for code in SNIPPETS])
def test_snippet(code):
    assert inspect(evaluate(code)) == SNIPPETS[code]


def test_the_snippets_are_what_live_ruby_gives(shown_by_ruby):
    assert shown_by_ruby(list(SNIPPETS)) == list(SNIPPETS.values())


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("<<~TEXT\n    a #{1 + 1}\n      b\n  TEXT", "a 2\n  b\n"),
        ("<<-'TEXT'\n  a #{1}\n  TEXT", "  a #{1}\n"),
        ("'a' \\\n  'b' # a comment\n", "ab"),
    ],
)
def test_text_over_several_lines(code, text):
    assert evaluate(code) == text


def test_plain_values_have_text_for_symbols_and_tuples_for_array_keys():
    assert to_plain(evaluate("{ %w[a b] => :c, d: 1..2 }")) == {("a", "b"): "c", "d": [1, 2]}


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("[1].no_such_method", "`no_such_method` is not known for Array"),
        ("nil[:a]", "`\\[\\]` is not known for nil"),
        ("NOWHERE", "NOWHERE is not defined"),
        ("1 + 'a'", "expected a number"),
        ("1 + true", "expected a number"),
        ("[1].first(1, 2)", "cannot take these arguments"),
        ("1 / 0", "divided by zero"),
        ("[1, 'a'].sort", "cannot be compared"),
        ("x = +'a'; x << 'b'", "`<<` is not known for String"),
        ("$global", "not supported"),
        ("case 1; in Integer then 2; end", "not supported"),
        ("begin; raise 'x'; rescue; 1; end", "`rescue` is not supported"),
        ("class Array; def size = 0; end", "core class Array"),
        ("'a' =~ /(a+)+b/", "could take too long"),
        ("`touch never`", "never run"),
        ("%x(touch never)", "never run"),
        ("system('touch never')", "never run"),
        ("send(:eval, '1')", "never run"),
        ("File.write('never', '')", "File is not defined"),
    ],
)
def test_what_is_not_known_is_a_located_fault(code, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Unevaluable, match=reason) as raised:
        evaluate(f"\n\n{code}")
    assert raised.value.location.line == 3
    assert not list(tmp_path.iterdir())


def test_what_is_not_supported_does_no_harm_unless_it_is_run():
    assert evaluate("false ? `date` : 2") == 2


def test_raise_carries_its_message():
    with pytest.raises(Raised, match="too few"):
        evaluate("raise ArgumentError, 'too few'")


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("while true do end", "steps"),
        ("(10**9).times { }", "steps"),
        ("a = [1]; 99.times { a = [a, a] }; a.flatten", "steps|items"),
        ("a = [1]; 60.times { a = [a, a] }; b = [1]; 60.times { b = [b, b] }; a == b", "steps"),
        ("a = []; a << a; a.inspect", "nested too deeply"),
        ("module M; def self.f = f; end; M.f", "recursion"),
        ("f = -> { f.call }; f.call", "nested too deeply"),
        ("'a' * 10**10", "items or characters"),
        ("s = 'a'; loop { s += s }", "steps|items"),
        ('s = "a"; loop { s = "#{s}#{s}" }', "items or characters"),
        ("Array.new(10**10)", "items or characters"),
        ("a = []; a[10**10] = 1", "items or characters"),
        ("(1..10**10).to_a", "items or characters"),
        ("(1..).to_a", "without an end"),
        ("(1..30).to_a.permutation.to_a", "items or characters"),
        ("'%9999999999d' % 1", "items or characters"),
        ("9**9**9", "bits"),
        ("x = 9; loop { x *= x }", "bits"),
        ("9" * 5000, "bits"),
        ("[" * 5000 + "]" * 5000, "nesting"),
        ("(" * 5000 + "1" + ")" * 5000, "nesting"),
        ("[1,, 2]", "syntax error"),
    ],
    ids=lambda value: value[:30],
)
def test_limits(code, limit, monkeypatch):
    monkeypatch.setattr("convert18.ruby.limits.MAX_STEPS", 100_000)
    with pytest.raises(Refused, match=limit) as raised:
        evaluate(code)
    assert raised.value.location.line == 1


@pytest.mark.parametrize("use", ["first + 1", "include?(1)", "sum", "uniq", "join", "map(&:to_s)", "sort", "tally"])
def test_a_shuffled_array_cannot_be_looked_into(use):
    with pytest.raises(DependsOnChance):
        evaluate(f"[1, 2, 3].sort_by {{ rand }}.{use}")


def test_a_shuffled_array_is_known_only_while_it_is_whole():
    assert unshuffled(evaluate("[1, 2, 3].sort_by { rand }.reverse + [4]")) == [1, 2, 3, 4]
    with pytest.raises(DependsOnChance):
        unshuffled(evaluate("[1, 2, 3].sort_by { rand }.take(2)"))


def test_a_trial_takes_back_its_mutations():
    table, change = evaluate("t = { a: [1], b: 2 }; [t, -> { t[:a] << 2; t.delete(:a); t[:c] = 3 }]")
    before = fresh(table)
    with trial():
        change()
        assert table != before
    assert list(table.items()) == list(before.items())


def _digest(code):
    source = Source(Path("a.rb"), code.encode())
    return Span(source, source.root).digest


def test_a_digest_ignores_comments_and_layout_but_not_code():
    plain = _digest("def f(a)\n  g([a, '#1'])\nend")
    assert _digest("# about f\ndef f( a ) # why\n=begin\nold\n=end\n\tg([\n a,\n '#1',\n ])\nend\n") == plain
    assert _digest("def f(a)\n  g([a, '#2'])\nend") != plain
