"""Resolving undo and redo, which a game file keeps among its actions."""

from collections.abc import Mapping
from typing import Any

from convert18.errors import RecordError


def counted_actions(record: Mapping[str, Any], until: int | None = None) -> list[dict[str, Any]]:
    """The actions left once undo and redo are resolved; with `until`, as they stood after the action of that id."""
    actions = record.get("actions")
    actions = [] if actions is None else actions
    if not isinstance(actions, list):
        raise RecordError("actions should be a list")
    for index, action in enumerate(actions):
        if not isinstance(action, dict) or not isinstance(action.get("type"), str):
            raise RecordError(f"actions[{index}] should be an object with a type")
    if until is not None:
        actions = actions[: _position_after(actions, until, "there is")]

    chat: list[int] = []  # No undo takes a message back.
    moves: list[int] = []
    undone: list[list[int]] = []
    for index, action in enumerate(actions):
        match action["type"]:
            case "message":
                chat.append(index)
            case "undo":
                target, keep = action.get("action_id"), max(len(moves) - 1, 0)
                if target is not None:
                    start = _position_after(actions, target, f"action {action.get('id')} is an undo, but there is")
                    keep = sum(move < start for move in moves)
                undone.append(moves[keep:])
                del moves[keep:]
            case "redo":
                if not undone:
                    raise RecordError(f"action {action.get('id')} is a redo, but nothing has been undone")
                moves += undone.pop()
            case _:
                undone.clear()
                moves.append(index)
    return [actions[index] for index in sorted(moves + chat)]


def _position_after(actions: list[dict[str, Any]], action_id: Any, complaint: str) -> int:
    """Ids repeat in some files, and the first counts. 0 is the start of the game."""
    if action_id == 0:
        return 0
    for index, action in enumerate(actions):
        if action.get("id") == action_id:
            return index + 1
    raise RecordError(f"{complaint} no action with id {action_id!r:.60}")
