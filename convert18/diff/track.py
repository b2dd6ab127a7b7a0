"""What differs on the map and in the supply of tiles."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields
from typing import Any

from convert18.diff.change import Change, listed
from convert18.diff.values import Json, Subject, field_changes, gains_and_losses, in_words, value_changes
from convert18.title.tile import Stop
from convert18.title.tile_language import NODE_KINDS, format_tile

_STOP_DEFAULTS = {each.name: each.default for each in fields(Stop) if each.default not in (MISSING, ())} | {"slots": 1}
_PHRASES = {"revenue": "pays {}", "cost": "costs {}", "color": "is now {}"}


def tile_summary(tile: Json) -> str:
    parts = [_part_in_words(part, _node_names(tile)) for part in tile.get("parts", ())]
    supply = f"count {tile['count']}" if "count" in tile else ""
    return ", ".join(filter(None, [supply, tile["color"], f"with {listed(parts)}" if parts else ""]))


def tile_changes(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    """For a tile or a hex."""
    yield from field_changes(subject, _outline(old), _outline(new), _PHRASES)
    changes = list(_part_changes(subject, old, new))
    yield from changes
    if not changes and _stop_places(old) != _stop_places(new):
        before, after = old["parts"], new["parts"]
        yield subject.part("parts").says("lists its parts in another order, which game files go by", before, after)
    # Nothing but a city is named by its tile's id, and one hex more in a list renumbers the rest.
    if "id" in new and all(any(part["kind"] == "city" for part in each.get("parts", ())) for each in (old, new)):
        ids = [f"{each.get('tile', each['id'])}-{each.get('index', 0)}" for each in (old, new)]
        if not changes:
            yield from value_changes(subject.part("index"), ids[0], ids[1], "has the id {} in game files")


def _outline(tile: Json) -> Json:
    stated = {key: value for key, value in tile.items() if key not in ("parts", "tile", "index")}
    return {"hidden": False, "hide_location_name": False} | stated


def _stop_places(tile: Json) -> list[int]:
    return [place for place, part in enumerate(tile.get("parts", ())) if part["kind"] in NODE_KINDS]


def _part_changes(subject: Subject, old: Json, new: Json) -> Iterator[Change]:
    """Stops, terrain and labels are compared one for one where there are as many; the rest is gained or lost."""
    kinds = dict.fromkeys(part["kind"] for each in (old, new) for part in each.get("parts", ()))
    unpaired = set()
    for kind in kinds:
        before, after = ([part for part in each.get("parts", ()) if part["kind"] == kind] for each in (old, new))
        if len(before) != len(after) or not (kind in NODE_KINDS or (kind, len(after)) == ("upgrade", 1)):
            unpaired.add(kind)
            continue
        defaults = _STOP_DEFAULTS if kind in NODE_KINDS else {}
        for number, (was, now) in enumerate(zip(before, after, strict=True), 1):
            name = "the terrain" if kind == "upgrade" else _node_name(kind, number, len(after))
            part = subject.part(f"{kind} {number}", f"{name} on {subject.name}")
            yield from field_changes(part, defaults | was, defaults | now, _PHRASES)
    lost, gained = (
        [_part_in_words(part, _node_names(each)) for part in each.get("parts", ()) if part["kind"] in unpaired]
        for each in (old, new)
    )
    if words := gains_and_losses(lost, gained, str):
        yield subject.part("parts").says(words, old.get("parts"), new.get("parts"))


def _node_name(kind: str, number: int, of: int) -> str:
    return f"the {kind}" if of == 1 else f"{kind} {number}"


def _node_names(tile: Json) -> dict[str, str]:
    kinds = [part["kind"] for part in tile.get("parts", ()) if part["kind"] in NODE_KINDS]
    return {f"_{n}": _node_name(kind, kinds[: n + 1].count(kind), kinds.count(kind)) for n, kind in enumerate(kinds)}


def _part_in_words(part: Json, nodes: Mapping[str, str]) -> str:
    rest: dict[str, Any] = dict(part)
    kind = rest.pop("kind")
    if kind == "path":
        ends = sorted((nodes.get(end, f"edge {end}") for end in (rest.pop("a"), rest.pop("b"))), key=_edges_first)
        words = f"{rest.pop('track', '')} track from {ends[0]} to {ends[1]}".strip()
    elif kind == "label":
        words = f"the label {rest.pop('text')}"
    elif kind == "upgrade":
        words = f"{' and '.join(rest.pop('terrain', ())) or 'terrain'} costing {rest.pop('cost', 0)}"
    elif kind == "future_label":
        words = f"the label {rest.pop('label', '')} from {rest.pop('color', 'its upgrade')}"
    elif "revenue" in rest:
        words = f"{'an' if kind == 'offboard' else 'a'} {kind} worth {in_words(rest.pop('revenue'))}"
    elif "edge" in rest:
        words = f"a {kind} on edge {rest.pop('edge')}"
    else:
        return "a junction" if kind == "junction" else format_tile([part])
    return f"{words} ({in_words(rest)})" if rest else words


def _edges_first(end: str) -> tuple[bool, str]:
    return not end.startswith("edge"), end
