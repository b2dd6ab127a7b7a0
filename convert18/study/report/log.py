"""The log of a report. What was chosen in secret is told only once the game is over."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from convert18.engine import journal, money, secrecy
from convert18.engine.state import State
from convert18.render.wording.endings import end_reason

_HEADINGS = ("round_began", "round_resumed", "phase_began")
_ENDINGS = {"end_triggered": "The end is triggered", "game_ended": "The game is over"}


class Line(NamedTuple):
    frame: int
    text: str
    style: str = ""
    """`heading`, `secret` or none."""


class Log:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self.picks: dict[str, list[str]] = defaultdict(list)
        """What each player chose in secret, by name."""

    def add(self, frame: int, before: State | None, after: State, action: Mapping[str, Any]) -> None:
        for name, pick in _secret_picks(before, action) if before else ():
            self.picks[name].append(pick)
            self._lines.append(Line(frame, f"In secret, {name} chooses {pick}", "secret"))
        for event in journal.events(after, before.journal if before else None):
            kind, text = event["kind"], event["text"]
            if kind in _ENDINGS:
                reason = end_reason(after.rules.setup, event["reason"].replace(" ", "_"))
                self._lines.append(Line(frame, f"{_ENDINGS[kind]}. {reason}", "heading"))
            else:
                self._lines.append(Line(frame, text.strip("- "), "heading") if kind in _HEADINGS else Line(frame, text))

    def lines(self, *, with_secrets: bool) -> list[Line]:
        return [line for line in self._lines if with_secrets or line.style != "secret"]


def _secret_picks(before: State, action: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    kinds = {move.type for secret in secrecy.in_force(before) for move in secret.moves}
    for taken in (action, *(action.get("auto_actions") or ())):
        player = next((each for each in before.players if each.id == str(taken.get("entity"))), None)
        if player and taken["type"] in kinds:
            company = next((each for each in before.terms if each.id == taken.get("company")), None)
            what = company.name if company else str(taken.get("corporation") or taken["type"].replace("_", " "))
            price = taken.get("price")
            yield player.name, f"{what} ({money.as_text(before, price)})" if price and isinstance(price, int) else what
