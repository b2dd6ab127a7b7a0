"""18Lakes under a rulebook that a test fills in."""

from tables import BUNDLED

from convert18 import Title
from convert18.rules import RulesModule

_MADE = []


class _RuledTitle(Title):
    def __reduce__(self):
        return _made, (next(number for number, title in enumerate(_MADE) if title is self),)


def _made(number):
    return _MADE[number]


def lakes_with(rules):
    title = _RuledTitle(BUNDLED["18Lakes"].data)
    title._module = RulesModule("a test", rules, title.data.fingerprint)
    _MADE.append(title)
    return title
