"""The ways in which the site once wrote actions, read as it writes them today."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from convert18.errors import RecordError
from convert18.records.header import Seat

_NAMING_FIELDS = (("entity", "entity_type"), ("target", "target_type"), ("company", None))
_SINGLE_SHARE_TRADES = {"buy_share": "buy_shares", "sell_share": "sell_shares"}


class Spellings:
    """Older files name players and companies where newer ones give ids, and trade one share at a time."""

    def __init__(self, seats: Sequence[Seat], companies: Mapping[str, str], actions: list[dict[str, Any]]) -> None:
        """`companies` has each company's name by its id."""
        self._companies = companies
        self._company_ids = _grouped((_plain(name), id) for id, name in companies.items())
        # One player's name may be another's id, so it is the whole file that goes by names or does not.
        player_ids, ids = _grouped((seat.name, seat.id) for seat in seats), {str(seat.id) for seat in seats}
        actors = {str(action.get("entity")) for action in actions if action.get("entity_type") == "player"}
        self._player_ids = player_ids if (actors - ids) & player_ids.keys() else {}

    def modernised(self, action: dict[str, Any]) -> dict[str, Any]:
        """The action as it would be written today: the same object, if it already is."""
        if not (self._player_ids or "company" in action or "share" in action or "company" in action.values()):
            return action
        changes = {}
        for key, kind_key in _NAMING_FIELDS:
            name, kind = action.get(key), action.get(kind_key) if kind_key else key
            if isinstance(name, str) and (ids := self._ids(kind, name)):
                if len(ids) > 1:
                    raise RecordError(
                        f"action {action.get('id')}: this file is in an older format, which gives names in place of"
                        f" ids, and more than one {kind} is called {name!r:.60}"
                    )
                changes[key] = ids[0]
        if action["type"] in _SINGLE_SHARE_TRADES and "share" in action:
            changes |= {"type": _SINGLE_SHARE_TRADES[action["type"]], "shares": [action["share"]]}
            action = {key: value for key, value in action.items() if key != "share"}
        return action | changes if changes else action

    def _ids(self, kind: Any, name: str) -> list[Any] | None:
        if kind == "player":
            return self._player_ids.get(name)
        return self._company_ids.get(_plain(name)) if kind == "company" and name not in self._companies else None


def _plain(name: str) -> str:
    """The site has changed the punctuation of some names."""
    return "".join(filter(str.isalnum, name.replace("&", "and"))).casefold()


def _grouped(pairs: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    groups: dict[str, list[Any]] = {}
    for name, id in pairs:
        groups.setdefault(name, []).append(id)
    return groups
