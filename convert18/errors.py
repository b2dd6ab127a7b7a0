"""The errors that bad input causes. Each message names the place and the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher, get_close_matches
from operator import ne

_LONGEST_NAME = 200


class Convert18Error(Exception):
    """The input is wrong. Any other exception is a fault in convert18."""


class SourceError(Convert18Error):
    """A Ruby title cannot be read."""


class TitleError(Convert18Error):
    """A title is unknown, its JSON is invalid, or it has no such set-up."""


class UnplayableTitle(TitleError):
    """A title has rules that no rules module supplies, or a mistake that would spoil a game."""


class RulebookError(UnplayableTitle):
    """A rules module has a mistake, which shows when its ruleset is compiled."""


class RecordError(Convert18Error):
    """A game file is malformed."""


class BoardError(Convert18Error):
    """A board is malformed, or names a piece that its title lacks."""


class IllegalAction(Convert18Error):
    """The rules refuse an action. The game is unchanged."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Start the message of any error in the input with the place that it is about."""
    try:
        yield
    except Convert18Error as error:
        raise type(error)(f"{place}: {error}") from None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append that suggests the nearest known name, or nothing if none is near."""
    if len(name) > _LONGEST_NAME:
        return ""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    folded = name.casefold()
    near = get_close_matches(folded, by_folded, n=len(by_folded) or 1, cutoff=0.5 if len(name) < 4 else 0.6)

    def distance(candidate: str) -> tuple[float, list[bool], str]:
        """Of equally near names, one that starts alike: 1831 is as near to 1861 as to 1830."""
        return -SequenceMatcher(None, candidate, folded).ratio(), list(map(ne, candidate, folded)), candidate

    return f" Did you mean {by_folded[min(near, key=distance)]!r}?" if near else ""
