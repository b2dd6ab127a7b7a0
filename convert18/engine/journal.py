"""All that has happened: a chain of chapters, one for each action, which copies of a game share.

Recording costs one tuple. A chapter is put into words when it is first read, and keeps them.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from convert18.engine import narration
from convert18.engine.events import Payment, RoundBegan, RoundResumed
from convert18.engine.state import State


class _Told(NamedTuple):
    account: narration.Account
    round: str
    text: str


class Chapter:
    """What one action led to. The set-up is number 0."""

    __slots__ = ("jottings", "number", "previous", "told")

    def __init__(self, previous: Chapter | None, jottings: tuple[tuple[Any, ...], ...]) -> None:
        self.previous, self.jottings = previous, jottings
        self.number: int = previous.number + 1 if previous else 0
        self.told: list[_Told] | None = None


def close_chapter(game: State) -> None:
    """End the record of the set-up, or of an action."""
    game.journal, game.jottings = Chapter(game.journal, game.jottings), ()


def lines(game: State, since: Chapter | None = None) -> list[str]:
    """The log, oldest line first; or only what came after an earlier value of `game.journal`."""
    return [each.text for chapter in _narrated(game, since) for each in chapter.told or ()]


def events(game: State, since: Chapter | None = None) -> list[dict[str, Any]]:
    """The same as plain data, with one event for each line."""
    return [
        {
            "kind": narration.kind_of(each.account),
            "round": each.round,
            "action": chapter.number,
            **narration.details(each.account),
            "text": each.text,
        }
        for chapter in _narrated(game, since)
        for each in chapter.told or ()
    ]


def _chain(last: Chapter | None, since: Chapter | None) -> list[Chapter]:
    found = []
    while last and last is not since:
        found.append(last)
        last = last.previous
    return found[::-1]


def _narrated(game: State, since: Chapter | None) -> list[Chapter]:
    latest = game.journal
    while latest and latest.told is None:
        latest = latest.previous
    round = latest.told[-1].round if latest and latest.told else "Set-up"
    for chapter in _chain(game.journal, latest):
        told = []
        for account in _accounts(chapter):
            round = account.event.name if type(account.event) in (RoundBegan, RoundResumed) else round
            told.append(_Told(account, round, narration.line(game, account)))
        chapter.told = told
    return _chain(game.journal, since)


def _accounts(chapter: Chapter) -> list[narration.Account]:
    if chapter.number == 0:  # Money that moves in the set-up is part of the first position.
        return narration.accounts([each for each in chapter.jottings if type(each) is not tuple])
    return narration.accounts([Payment(*each) if type(each) is tuple else each for each in chapter.jottings])
