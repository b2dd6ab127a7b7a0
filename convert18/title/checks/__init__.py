"""Finds the mistakes that a schema cannot: the checks that `validate`, `lint` and the start of a game share."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from convert18.errors import TitleError
from convert18.title.checks import abilities, board, homes, names, progress, rules, stock, upgrades
from convert18.title.checks.flaws import ANY_CODE, FATAL, ODD, SUSPECT, Flaw, Scope
from convert18.title.data import TitleData
from convert18.title.limits import MAX_SETUPS_CHECKED
from convert18.title.references import Names, distinct_choices
from convert18.title.setup import Setup

__all__ = ["Flaw", "flaws_of", "obstacles"]

_CHECKS_FOR_PLAY = tuple(module.check for module in (names, homes, stock, progress, board, abilities, rules))
_CHECKS = (*_CHECKS_FOR_PLAY, upgrades.check)


def flaws_of(title: TitleData, words: Collection[str] | None = None) -> list[Flaw]:
    """What is wrong in any of a title's set-ups. `words` are all the names in its code, where the Ruby is at hand."""
    known, found = Names(title), dict.fromkeys(names.check_header(title))
    choices = distinct_choices(title)
    if len(choices) > MAX_SETUPS_CHECKED:
        text = f"only the first {MAX_SETUPS_CHECKED} of its {len(choices):,} set-ups are checked"
        found[Flaw(ODD, "", "", "", text)] = None
    for players, chosen in choices[:MAX_SETUPS_CHECKED]:
        try:
            scope = Scope(title, title.fresh_setup(players, chosen), known)
        except TitleError as error:
            found[Flaw(FATAL, "", "", "", str(error))] = None
            break  # Most often it is so in every set-up.
        found |= _found(scope, _CHECKS)
    return list(_weighed(found, title, words))


def obstacles(title: TitleData, setup: Setup) -> list[Flaw]:
    """Why no game should be started from a set-up."""
    found = _found(Scope(title, setup, Names(title)), _CHECKS_FOR_PLAY)
    return [flaw for flaw in _weighed(found, title, None) if flaw.gravity is FATAL]


def _found(scope: Scope, checks: Iterable[Callable[[Scope], Iterable[Flaw]]]) -> dict[Flaw, None]:
    """Where a whole part is missing, the rest would only follow from that."""
    return dict.fromkeys(names.check_parts(scope)) or dict.fromkeys(flaw for check in checks for flaw in check(scope))


def _weighed(flaws: Iterable[Flaw], title: TitleData, words: Collection[str] | None) -> Iterator[Flaw]:
    """Allow for what the title's own code may do."""
    code = "\n".join(item.name for item in title.rule_code)
    for flaw in flaws:
        if flaw.remedy not in ("", ANY_CODE) and re.search(flaw.remedy, code, re.IGNORECASE | re.MULTILINE):
            continue
        # Code may give a meaning to a name. One with a digit is more likely to be there by chance.
        is_word = flaw.value is not None and not re.fullmatch("[A-Z]?[0-9]+", flaw.value)
        if is_word and words is not None and flaw.value in words:
            continue
        is_doubtful = bool(code) and (flaw.remedy == ANY_CODE or (is_word and words is None))
        yield replace(flaw, gravity=ODD) if is_doubtful or (title.is_released and flaw.gravity is SUSPECT) else flaw
