"""A title as upstream's Ruby, read back to make sure that it is the same."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from convert18.errors import Convert18Error, TitleError
from convert18.export.choices import beyond, neighbours, sections_of
from convert18.export.output import Export
from convert18.export.ruby.source import TABLES, RubySource
from convert18.export.setup import whole_setup
from convert18.importer import convert
from convert18.title import Setup, TitleData

_NEEDED = (*TABLES, "money", "grid")
_SAME_FOR_ALL = ("rules", "rounds", "grid", "location_names", "constants")
_COMPARED = (*(section for section in _NEEDED if section != "minors"), "market_layout", "rules", "location_names")


def export_ruby(title: TitleData, setup: Setup, *, other_player_counts: bool = False) -> Export:
    """The set-up's optional rules are built in. With `other_player_counts`, it is for as many counts as it can be."""
    setup.require(*_NEEDED)
    setups = [setup, *(neighbours(title, setup, _SAME_FOR_ALL) if other_player_counts else ())]
    source = RubySource(title, setup.optional_rules, {each.players: sections_of(title, each) for each in setups})
    left_out = [*source.left_out, *beyond(title, setups)]
    if source.folder != title.folder:
        left_out.append(f"the folder's name, which Ruby cannot have: it is {source.folder}")
    if changed := dict.fromkeys(_changes(title, setups, _read_back(title, source))):
        left_out.append(
            f"what Ruby has no way to write, so that these differ when it is imported: {', '.join(changed)}"
        )
    return Export(source.files, tuple(left_out))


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
