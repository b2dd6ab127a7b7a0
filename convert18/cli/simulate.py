"""`convert18 simulate`."""

from collections.abc import Sequence
from glob import escape
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from convert18.cli.batches import Batch
from convert18.cli.options import (
    PATH,
    as_list,
    corpus_option,
    jobs_option,
    json_option,
    players_option,
    rules_option,
    scheduler_option,
    title_argument,
)
from convert18.cli.output import counted, print_json, say, tell
from convert18.cli.titles import open_title
from convert18.files import spare_inputs, write_atomically

if TYPE_CHECKING:
    from convert18.balance import Comparison
    from convert18.balance.report import Report
    from convert18.batch import GameSummary, Outcome
    from convert18.cli.tally import Tally
    from convert18.corpus import Title

_USUAL_PLAYER = "builtin"


class _Side(NamedTuple):
    """The title that is simulated, or the one that it is compared with."""

    subject: str
    title: "Title"
    rules: list[str] | None
    """None where each game draws its own."""
    out: Path | None
    tally: "Tally"

    @property
    def name(self) -> str:
        source = f" ({self.subject})" if self.title.is_carried else ""
        return f"{self.title.name}{source}" + (f" with {', '.join(self.rules)}" if self.rules else "")

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.title.name, "optional_rules": self.rules, **self.tally.to_dict()}


@click.command()
@title_argument
@click.option("--games", type=click.IntRange(min=1), default=1, metavar="N", help="How many games to play.")
@click.option(
    "--seed", type=click.IntRange(min=0), default=1, metavar="S", help="The first game's seed; the next has S + 1."
)
@click.option("--out", type=PATH, metavar="DIR", help="Where to write the game files.")
@players_option
@rules_option
@click.option("--no-rules", is_flag=True, help="Play with no optional rule.")
@click.option(
    "--player",
    multiple=True,
    callback=as_list,
    metavar="FILE.py:FUNCTION",
    help="Your own player, also as MODULE:FUNCTION; builtin; or heuristic. Repeat it for each seat.",
)
@click.option("--against", metavar="TITLE", help="A variant to compare with, on the same seeds.")
@click.option(
    "--against-rule",
    "against_rules",
    multiple=True,
    callback=as_list,
    metavar="RULE",
    help="An optional rule for the variant alone.",
)
@click.option("--report", "page", type=PATH, metavar="FILE.html", help="Write the balance report as a page.")
@corpus_option
@json_option
@jobs_option
@scheduler_option
def simulate(
    name: str,
    games: int,
    seed: int,
    out: Path | None,
    players: int | None,
    rules: list[str] | None,
    no_rules: bool,
    player: list[str] | None,
    against: str | None,
    against_rules: list[str] | None,
    page: Path | None,
    corpus: Path,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Play whole games with the built-in player or your own, and report on the title's balance.

    Without --players, each game draws its player count from its seed. So it does with its optional rules, without
    --rule or --no-rules. In a comparison, neither is drawn.
    """
    from convert18.balance import Comparison
    from convert18.batch import simulate_games
    from convert18.batch.named_player import OWN_PLAYERS, NamedPlayer
    from convert18.cli.tally import Tally
    from convert18.corpus import Corpus
    from convert18.lookup import source_files

    if rules and no_rules:
        raise click.BadParameter("give --rule or --no-rules, not both")
    if page and page.suffix.lower() != ".html":
        raise click.BadParameter("name a .html file", param_hint="--report")
    named = player or []
    if len(named) > 1:
        if players not in (None, len(named)):
            raise click.BadParameter(f"give it once, or once for each of the {players} seats", param_hint="--player")
        players = len(named)

    titles, is_comparing = Corpus(corpus), against is not None or bool(against_rules)
    title, chosen = open_title(name, titles), rules or ([] if no_rules or is_comparing else None)
    sides = [_Side(name, title, chosen, out, Tally())]
    if is_comparing:
        variant = title if against is None else open_title(against, titles)
        its_rules = [*(rules or ()), *(against_rules or ())]
        sides.append(_Side(against or name, variant, its_rules, out and out / "against", Tally()))
        players = _shared_count(sides) if players is None else players
    seated = [each if each in OWN_PLAYERS else NamedPlayer.find(each) for each in named]
    inputs = [file for side in sides for file in source_files(side.subject, titles)]
    inputs += [Path(each.rpartition(":")[0]) for each in named if each not in OWN_PLAYERS]
    spare_inputs(filter(None, [page]), inputs)
    for side in sides:
        _prepare(side, players, inputs)

    seeds, batch, comparison = range(seed, seed + games), Batch("Simulating", games, jobs, scheduler), Comparison()
    with batch.executor() as executor:
        first, *others = (
            simulate_games(
                side.title if side.title.is_carried else side.subject,
                seeds,
                out=side.out,
                corpus=batch.shared(corpus),
                players=players,
                optional_rules=side.rules,
                player=seated[0] if len(seated) == 1 else seated or None,
                executor=executor,
                measured=True,
            )
            for side in sides
        )
        for outcomes in zip(batch.watch(first), *others, strict=True):
            _count(sides, outcomes, comparison)
            if is_comparing and outcomes[1].error:
                batch.fail(f"{sides[1].name}: {outcomes[1].error}")

    for one, other in permutations(sides, 2):
        one.tally.balance.align(other.tally.balance)
    report = _report(sides, comparison, named or [_USUAL_PLAYER], seeds, players)
    if as_json:
        compared = {"against": sides[1].to_dict(), "difference": report.difference} if is_comparing else {}
        print_json(sides[0].to_dict() | {"player": named or [_USUAL_PLAYER], "players": players} | compared)
    else:
        _print(sides, report)
    for side in sides:
        if side.out is not None and (written := side.tally.lengths.total()):
            tell(f"Wrote {counted(written, 'game file')} to {side.out}")
    if page:
        write_atomically(page, report.page())
        tell(f"Wrote {page}")
    raise SystemExit(1) if any(side.tally.stuck for side in sides) else batch.exit()


def _shared_count(sides: Sequence[_Side]) -> int:
    """The first title's usual player count, or the nearest that suits both."""
    usual = sides[0].title.setup(None, sides[0].rules or ()).players

    def suits(side: _Side, count: int) -> bool:
        data, rules = side.title.data, side.rules or ()
        limits = (rule.players for rule in data.optional_rules if rule.sym in rules and rule.players is not None)
        return count in data.player_counts and not data.refusal(count, rules) and all(count in each for each in limits)

    counts = [count for count in sides[0].title.data.player_counts if all(suits(side, count) for side in sides)]
    if not counts:
        raise click.BadParameter(f"no player count suits both {sides[0].name} and {sides[1].name}")
    return min(counts, key=lambda count: abs(count - usual))


def _prepare(side: _Side, players: int | None, inputs: Sequence[Path]) -> None:
    """What would fail every game, or be said of each, is said once."""
    side.title.ruleset(players, side.rules or ())
    for warning in side.title.doubts:
        tell(f"warning: {warning}")
    in_force = side.title.setup(players, side.rules or ()).optional_rules
    if players is not None and (ignored := [rule for rule in side.rules or () if rule not in in_force]):
        tell(f"warning: with {players} players, {side.title.name} ignores {', '.join(ignored)}")
    if side.out is not None:
        spare_inputs(side.out.glob(f"{escape(Path(side.title.data.folder).name)}-*.json"), inputs)


def _count(sides: Sequence[_Side], outcomes: Sequence["Outcome[int, GameSummary]"], comparison: "Comparison") -> None:
    for side, outcome in zip(sides, outcomes, strict=True):
        if outcome.value is None:
            side.tally.failed += 1
            continue
        side.tally.add(outcome.item, outcome.value)
        for warning in outcome.value.warnings:
            if warning not in side.title.doubts:
                tell(f"warning: {f'{side.name}: ' if len(sides) > 1 else ''}seed {outcome.item}: {warning}")
    measured = [outcome.value.measures for outcome in outcomes if outcome.value and outcome.value.has_result]
    if len(measured) == 2:
        comparison.add(*measured)


def _report(
    sides: Sequence[_Side], comparison: "Comparison", named: Sequence[str], seeds: range, players: int | None
) -> "Report":
    from convert18.balance.report import Report, Variant

    who = f"the player {named[0]}" if len(named) == 1 else f"these players, seat by seat: {', '.join(named)}"
    seats = "each game with its own number of players" if players is None else f"for {counted(players, 'player')}"
    sentences = [f"Seeds {seeds[0]} to {seeds[-1]}, {seats}."]
    if sides[0].rules is None and sides[0].title.data.optional_rules:
        sentences.append("Each game drew its own optional rules.")
    if left_out := sum(len(seeds) - side.tally.balance.games for side in sides):
        sentences.append(f"Left out, for lack of a result: {counted(left_out, 'game')}.")
    variants = [Variant(side.name, side.tally.balance.games, side.tally.balance.to_dict()) for side in sides]
    return Report(variants, who, " ".join(sentences), comparison.to_dict() if len(sides) > 1 else None)


def _print(sides: Sequence[_Side], report: "Report") -> None:
    from convert18.cli.tally import print_report, print_summary

    for label, side in zip(report.labels, sides, strict=True):
        if side is not sides[0]:
            say()
        print_summary(f"{label}, {side.name}" if label else side.title.name, side.to_dict())
    if any(variant.games > 1 for variant in report.variants):
        print_report(report)
