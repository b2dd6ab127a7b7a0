"""Resolving undo and redo, which a game file keeps among its actions."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from convert18.errors import RecordError


def counted_actions(record: Mapping[str, Any], until: int | None = None) -> list[dict[str, Any]]:
    """The actions left once undo and redo are resolved; with `until`, as they stood after the action of that id."""
    actions = written_actions(record)
    if until is not None:
        actions = actions[: _position_after(_positions(actions), until, "there is")]

    positions = cache(partial(_positions, actions))  # Only an undo that names its action needs them.
    chat: list[int] = []  # No undo takes a message back.
    moves: list[int] = []  # The first `kept` of these count, and the rest wait for a redo.
    kept = 0
    before_undos: list[int] = []
    for index, action in enumerate(actions):
        match action["type"]:
            case "message":
                chat.append(index)
            case "undo":
                before_undos.append(kept)
                if (target := action.get("action_id")) is None:
                    kept = max(kept - 1, 0)
                else:
                    start = _position_after(positions(), target, f"action {action.get('id')} is an undo, but there is")
                    kept = bisect_left(moves, start, hi=kept)
            case "redo":
                if not before_undos:
                    raise RecordError(f"action {action.get('id')} is a redo, but nothing has been undone")
                kept = before_undos.pop()
            case _:
                before_undos.clear()
                moves[kept:] = [index]
                kept += 1
    return [actions[index] for index in sorted(moves[:kept] + chat)]


def written_actions(record: Mapping[str, Any]) -> list[dict[str, Any]]:
    """All the actions of a file, undone or not."""
    actions = record.get("actions")
    actions = [] if actions is None else actions
    if not isinstance(actions, list):
        raise RecordError("actions should be a list")
    for index, action in enumerate(actions):
        if not isinstance(action, dict) or not isinstance(action.get("type"), str):
            raise RecordError(f"actions[{index}] should be an object with a type")
    return actions


def _positions(actions: list[dict[str, Any]]) -> dict[Any, int]:
    """How many actions there are up to each id. Ids repeat in some files, and the first counts. 0 is the start."""
    positions: dict[Any, int] = {0: 0}
    for position, action in enumerate(actions, 1):
        if isinstance(id := action.get("id"), int | float | str):
            positions.setdefault(id, position)
    return positions


def _position_after(positions: dict[Any, int], action_id: Any, complaint: str) -> int:
    if isinstance(action_id, list | dict) or action_id not in positions:
        raise RecordError(f"{complaint} no action with id {action_id!r:.60}")
    return positions[action_id]
