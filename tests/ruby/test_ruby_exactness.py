"""Where Ruby and Python part ways, the interpreter gives Ruby's value or refuses."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from convert18.ruby import Fault, FrozenError, Refused, Unevaluable, evaluate, to_plain
from convert18.ruby.limits import trial
from convert18.ruby.text import inspect

_LINES = Path(__file__).with_name("awkward.txt").read_text(encoding="utf-8").splitlines()[1:]
AWKWARD = {
    code.replace("␤", "\n"): shown.removeprefix("#=> ") for code, shown in zip(_LINES[::2], _LINES[1::2], strict=True)
}


def test_awkward_snippets():
    assert {code: inspect(evaluate(code)) for code in AWKWARD} == AWKWARD


def test_the_awkward_snippets_are_what_live_ruby_gives(shown_by_ruby):
    assert dict(zip(AWKWARD, shown_by_ruby(list(AWKWARD)), strict=True)) == AWKWARD


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("'a1'.scan(/[[:alpha:]]/)", "is not supported at"),
        ("'aaa'[/a{1,2}+/]", "is not supported at"),
        ("'ß'.match?(/ss/i)", "text that holds 'ß'"),
        ("('a' * 500).match?(/a*a*a*a*b/)", "could take too long"),
        ("'a b'.split(/ /x)", "`split` is not supported"),
        ("[<<~A, <<~B]\n  a\nA\n  b\nB", "here-document"),
        ("<<A\n#\\t#{1}\nA", "follows a `#`"),
        (r"%w[a \b]", "where these words begin"),
        ("'%.2f' % 2.675", "not supported for this value"),
        ("(1..20).sort_by { |n| n % 2 }", "order of ties"),
        ("a = [3, 1, 2]; a.min_by { a.pop }", "changing an array"),
        ("(1..2).dup.frozen?", "is not known"),
        ("class A; protected def f = 1; end; A.new.f", "is not public"),
        ("module A; X = [1]; X.unknown!; end; A::X", "`unknown!` is not known"),
        ("class A; def f = 1; undef f; end; A.new.f", "not supported"),
        ("class A; def self.f = 1; unknown; end; class B < A; end; B.f", "`unknown` is not known"),
    ],
)
def test_what_could_differ_is_refused(code, reason):
    with pytest.raises(Unevaluable, match=reason):
        evaluate(code)


@pytest.mark.parametrize(
    "code",
    [
        "[1].freeze << 2",
        "[1].freeze.clone.sort!",
        "[].freeze.clear",
        "{ a: 1 }.freeze[:b] ||= 2",
        "{ a: 1 }.freeze.delete(:z)",
        "Hash.new { |all, key| all[key] = 1 }.freeze[:a]",
        "Set[1].freeze << 2",
        "class A; attr_writer :a; end; A.new.freeze.a = 1",
    ],
)
def test_what_is_frozen_cannot_change(code):
    with pytest.raises(FrozenError, match="can't modify frozen"):
        evaluate(code)


def test_a_trial_takes_back_a_freeze():
    freeze, grow = evaluate("a = [1]; [-> { a.freeze }, -> { a << 2 }]")
    with trial():
        freeze()
        with pytest.raises(FrozenError):
            grow()
    assert grow() == [1, 2]


_DOUBLED = "a, b, h = [1], [1], {}; 60.times { a, b, h = [a, a], [b, b], { x: h, y: h } }"


@pytest.mark.parametrize(
    "walk",
    ["a", "h", "a.flatten", "a == b", "a <=> b", "a.eql?(b)", "a.join", "h.to_s", "[a] - [b]", "Set[a]", "h.invert"],
)
def test_every_walk_counts_against_the_step_limit(walk, monkeypatch):
    monkeypatch.setattr("convert18.ruby.limits.MAX_STEPS", 10_000)
    with pytest.raises(Refused, match="steps"):
        to_plain(evaluate(f"{_DOUBLED}; {walk}"))


def _some(rng, pieces, most):
    return "".join(rng.choices(pieces.split("·"), k=rng.randint(1, most)))


def _match(rng):
    atoms = r"a·b·é·É·.·\w·\W·\d·\s·\h·[ab]·[^a]·^·$·\b·\B·\A·\z·\Z·(·)·(?=·(?<!·(?<n>·|·*·+·?·*?·{,2}·\1"
    pattern = _some(rng, atoms, 4)
    pattern += ")" * (pattern.count("(") - pattern.count(")"))
    use = rng.choice(["scan(%s)", "gsub(%s, '<\\0>')", "split(%s)", "split(%s, -1)", "match(%s)&.to_a"])
    text = _some(rng, r"a·b·A·é·É·1· ·\n·-", 6)
    return f'"{text}".' + use % f"/{pattern}/{rng.choice(['', 'i', 'm'])}"


def _heredoc(rng):
    body = _some(rng, " ·  ·\t·\n·a·#{1}·\\n·\\·#", 9)
    return rng.choice(["<<A", "<<-A", "<<~A", "<<~'A'"]) + f"\n{body}\nA"


def _words(rng):
    return "%" + rng.choice("wWiI") + "[" + _some(rng, " ·\n·a·#{1}·\\n·\\ ·\\\\·#·é", 6) + "]"


def _float(rng):
    number = rng.choice([round(rng.uniform(-99, 99), 3), rng.randint(-999, 999) / 8, 10 ** rng.uniform(-8, 22)])
    places = rng.randint(0, 3)
    return f"({number!r})." + rng.choice(
        ["to_s", f"round({places})", f"floor({places})", f"then {{ '%.{places}f' % _1 }}"]
    )


@pytest.mark.parametrize("draw", [_match, _heredoc, _words, _float])
def test_whatever_is_answered_is_what_live_ruby_gives(draw, shown_by_ruby):
    rng, ours = random.Random(1), {}
    for _ in range(500):
        with suppress(Fault):
            code = draw(rng)
            ours[code] = inspect(evaluate(code))
    assert len(ours) > 150
    assert ours == dict(zip(ours, shown_by_ruby(list(ours)), strict=True))
