"""A title as upstream's Ruby, read back to make sure that it is the same."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from convert18.errors import Convert18Error, TitleError
from convert18.export.output import Export
from convert18.export.ruby_source import TABLES, RubySource
from convert18.export.setup import whole_setup
from convert18.importer import convert
from convert18.title import Setup, TitleData
from convert18.title.differences import resolve

_NEEDED = (*TABLES, "money", "grid")
_SAME_FOR_ALL = ("rules", "rounds", "grid", "location_names", "constants")
_COMPARED = (*(section for section in _NEEDED if section != "minors"), "market_layout", "rules", "location_names")


def export_ruby(title: TitleData, setup: Setup, *, other_player_counts: bool = False) -> Export:
    """The set-up's optional rules are built in. With `other_player_counts`, it is for as many counts as it can be."""
    setup.require(*_NEEDED)
    setups = [setup, *(_neighbours(title, setup) if other_player_counts else ())]
    source = RubySource(title, setup.optional_rules, {each.players: _sections(title, each) for each in setups})
    left_out = [f"a gap in {gap}" for gap in setup.gaps] + source.left_out
    if title.rule_code:
        left_out.append(f"rule code: {', '.join(item.name for item in title.rule_code)}")
    if counts := sorted(set(title.player_counts) - {each.players for each in setups}):
        left_out.append(f"the set-ups for {', '.join(map(str, counts))} players")
    if rules := [rule.sym for rule in title.optional_rules if rule.sym not in setup.optional_rules]:
        left_out.append(f"optional rules that were not chosen: {', '.join(rules)}")
    if source.folder != title.folder:
        left_out.append(f"the folder's name, which Ruby cannot have: it is {source.folder}")
    if changed := dict.fromkeys(_changes(title, setups, _read_back(title, source))):
        left_out.append(
            f"what Ruby has no way to write, so that these differ when it is imported: {', '.join(changed)}"
        )
    return Export(source.files, tuple(left_out))


def _sections(title: TitleData, setup: Setup) -> dict[str, Any]:
    return resolve(title.document, setup.players, setup.optional_rules)


def _neighbours(title: TitleData, setup: Setup) -> list[Setup]:
    """The set-ups for the counts on either side, as far as one Game class of data can give them."""
    usual, found = _sections(title, setup), []
    for step in (-1, 1):
        players = setup.players + step
        while players in title.player_counts and not title.refusal(players, setup.optional_rules):
            other = title.setup(players, setup.optional_rules)
            sections = _sections(title, other)
            if other.optional_rules != setup.optional_rules or other.unknown != setup.unknown:
                break
            if any(sections[name] != usual[name] for name in _SAME_FOR_ALL):
                break
            found.append(other)
            players += step
    return sorted(found, key=lambda each: each.players)


def _read_back(title: TitleData, source: RubySource) -> TitleData:
    with TemporaryDirectory() as scratch:
        Export(source.files).write(scratch)
        try:
            return TitleData.from_json(convert(Path(scratch, source.folder)))
        except Convert18Error as error:
            cause = str(error).replace(str(Path(scratch, "_"))[:-1], "")
            raise TitleError(f"{title.name} cannot be written in Ruby: {cause}") from None


def _changes(title: TitleData, setups: Sequence[Setup], imported: TitleData) -> Iterator[str]:
    for setup in setups:
        sides = ((title, setup), (imported, imported.setup(setup.players)))
        before, after = (whole | whole["partial"] for whole in (whole_setup(*side) for side in sides))
        if not setup.money.cert_limits and after["money"]:
            after["money"]["cert_limits"] = {}  # Limits that vary make a table.
        for section in _COMPARED:
            if before[section] is not None:
                yield from _differing(section, before[section], after[section])


def _differing(section: str, before: Any, after: Any) -> list[str]:
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        return [f"{section}.{key}" for key in {**before, **after} if before.get(key) != after.get(key)]
    return [] if before == after else [section]
