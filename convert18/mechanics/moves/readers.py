"""How to read the fields that no standard kind of action has."""

from collections.abc import Callable, Mapping
from typing import Any

from convert18.kit import Fields
from convert18.mechanics.moves.trains import Assignment

__all__ = ["READERS"]

_Reader = Callable[[Fields, str], Any]


def _list_of(read: _Reader) -> _Reader:
    return lambda fields, key: fields.each(key, read)


def _typed_entity(fields: Fields, key: str) -> Any:
    return fields.typed_entity(key, f"{key}_type")


def _assignments(fields: Fields, key: str) -> tuple[Assignment, ...]:
    entries = (Fields(fields.game, entry) for entry in fields.list_of(key, dict))
    return tuple(Assignment(entry.train("train"), entry.corporation("corporation")) for entry in entries)


# How to read the fields that these kinds add.
READERS: Mapping[str, _Reader] = {
    **dict.fromkeys(("edge", "from_price", "option", "power", "total_price", "warranties"), Fields.number),
    **dict.fromkeys(("additional_train_variant", "graph_id", "shell"), Fields.text),
    **dict.fromkeys(("accept", "extra_due"), Fields.flag),
    **dict.fromkeys(("base", "additional_train"), Fields.train),
    **dict.fromkeys(("discounter", "from_company"), Fields.company),
    **dict.fromkeys(("borrow_from", "purchase_for"), _typed_entity),
    **dict.fromkeys(("bids", "slots"), _list_of(Fields.number)),
    **dict.fromkeys(("combo_entities", "companies"), _list_of(Fields.company)),
    "assignments": _assignments,
    "corporations": _list_of(Fields.corporation),
    "hexes": _list_of(Fields.hex),
    "minors": _list_of(Fields.minor),
    "trains": _list_of(Fields.train),
}
