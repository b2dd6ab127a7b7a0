"""Ruby's replay of a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from convert18.crosscheck.report import Difference, Report, Verdict
from convert18.crosscheck.ruby import Answer, RubyFailure, RubyProcess
from convert18.records import Header

Record = Mapping[str, Any]

_REVENUE_KEYS = frozenset({"revenue", "revenue_str", "subsidy"})
_GROUPS = ("players", "corporations", "tiles")


def without_revenues(record: Record) -> dict[str, Any]:
    """The game file with no route's revenue, since Ruby checks a route only where that is missing."""
    return {**record, "actions": [_without_revenue(action) for action in record.get("actions") or ()]}


def with_plain_seed(record: Record) -> dict[str, Any]:
    """Plain Ruby fails on a seed that is text, and rounds its draws from a float, where a browser does neither."""
    return {**record, "settings": {**(record.get("settings") or {}), "seed": int(Header.of(record).seed)}}


def _without_revenue(action: Any) -> Any:
    """Anything malformed is left as it is, for the engines to refuse."""
    match action:
        case {"auto_actions": [*automatic]}:
            action = action | {"auto_actions": [_without_revenue(inner) for inner in automatic]}
    match action:
        case {"routes": [*routes]} if all(isinstance(route, dict) for route in routes):
            return action | {"routes": [{k: v for k, v in r.items() if k not in _REVENUE_KEYS} for r in routes]}
    return action


@dataclass(frozen=True)
class RubyReplay:
    """Ruby's answer after set-up and after each action, up to the end of the game or its first failure."""

    record: Record
    answers: list[Answer]
    failure: RubyFailure | None
    unpriced: Mapping[int, RubyFailure]
    """The positions after the runs that Ruby could not price, and why."""

    @classmethod
    def run(
        cls, process: RubyProcess, source: Path, record: Record, trust: bool = False, recorded: Sequence[Any] = ()
    ) -> "RubyReplay":
        """`recorded` has the same actions with their revenues, which Ruby takes where it cannot price a run."""
        answers: list[Answer] = []
        unpriced = {}
        try:
            for answer in process.ask("replay", source, record=with_plain_seed(record), trust=trust, recorded=recorded):
                if "unpriced" in answer:
                    unpriced[len(answers)] = process.failure(answer["unpriced"])
                else:
                    answers.append(answer)
        except RubyFailure as failure:
            return cls(record, answers, failure, unpriced)
        return cls(record, answers, None, unpriced)

    def snapshots(self) -> Iterator[dict[str, Any]]:
        """The same object each time."""
        snapshot: dict[str, Any] = {group: {} for group in _GROUPS}
        for answer in self.answers:
            for key, value in answer["delta"].items():
                if key in _GROUPS:
                    value = {name: inner for name, inner in (snapshot[key] | value).items() if inner is not None}
                snapshot[key] = value
            yield snapshot

    def report(self, position: int, verdict: Verdict, finding: object) -> Report:
        """A finding about the action that leads to a position. Position 0 is the set-up."""
        difference = finding if isinstance(finding, Difference) else None
        if position == 0:
            return Report(verdict, str(finding), "at set-up", difference=difference)
        action = self.record["actions"][self.answers[position - 1]["next"]]
        place = f"action {action.get('id')} ({action.get('type')} by {action.get('entity')}, counted {position})"
        return Report(verdict, str(finding), " ".join(place.split()), action, difference)
