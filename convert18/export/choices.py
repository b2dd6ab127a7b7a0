"""Which of a title's set-ups one export can stand for, and what of the title that leaves out."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from convert18.title import Setup, TitleData
from convert18.title.differences import resolve


def sections_of(title: TitleData, setup: Setup) -> dict[str, Any]:
    return resolve(title.document, setup.players, setup.optional_rules)


def neighbours(title: TitleData, setup: Setup, alike: Collection[str]) -> list[Setup]:
    """The set-ups for the player counts on either side, for as long as the sections `alike` stay the same."""
    usual, found = sections_of(title, setup), []
    for step in (-1, 1):
        players = setup.players + step
        while players in title.player_counts and not title.refusal(players, setup.optional_rules):
            other = title.setup(players, setup.optional_rules)
            sections = sections_of(title, other)
            if other.optional_rules != setup.optional_rules or other.unknown != setup.unknown:
                break
            if any(sections[name] != usual[name] for name in alike):
                break
            found.append(other)
            players += step
    return sorted(found, key=lambda each: each.players)


def beyond(title: TitleData, setups: Sequence[Setup]) -> Iterator[str]:
    """What the title has besides the data of these set-ups."""
    yield from dict.fromkeys(f"a gap in {gap}" for setup in setups for gap in setup.gaps)
    if counts := sorted(set(title.player_counts) - {setup.players for setup in setups}):
        yield f"the set-ups for {', '.join(map(str, counts))} players"
    if rules := [rule.sym for rule in title.optional_rules if rule.sym not in setups[0].optional_rules]:
        yield f"optional rules that were not chosen: {', '.join(rules)}"
    if title.rule_code:
        yield f"rule code: {', '.join(item.name for item in title.rule_code)}"
