"""Writes JSON for people and for diffs: whatever fits on a line stays on one."""

import json
from json.encoder import encode_basestring
from typing import Any

WIDTH = 120
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def dumps(document: Any) -> str:
    """The text of a JSON file. Keys keep their order, so the same document always gives the same bytes."""
    return _Writer().spread(document, "") + "\n"


class _Writer:
    def __init__(self) -> None:
        # By id, since a title's parts are shared between its tiles, and each is looked at once for every level above.
        self._lines: dict[int, str | None] = {}

    def _line(self, value: Any) -> str | None:
        """The value on one line, or None for a container that is too long for any."""
        kind = type(value)
        if kind is str:
            return encode_basestring(value)
        if kind is int:
            return str(value)
        if kind is not dict and kind is not list:
            return _encode(value)
        if id(value) not in self._lines:
            self._lines[id(value)] = self._joined(value)
        return self._lines[id(value)]

    def _joined(self, value: Any) -> str | None:
        if len(value) > WIDTH // 3:
            return None
        is_object, texts, length = type(value) is dict, [], 0
        for item in value:
            inner = value[item] if is_object else item
            text = encode_basestring(inner) if type(inner) is str else self._line(inner)
            if text is None or (length := length + len(text) + 2) > WIDTH:
                return None
            texts.append(f"{encode_basestring(str(item))}: {text}" if is_object else text)
        return f"{{{', '.join(texts)}}}" if is_object else f"[{', '.join(texts)}]"

    def _written(self, value: Any, indent: str, used: int) -> str:
        line = self._line(value)
        if line is not None and (used + len(line) < WIDTH or not value or not isinstance(value, dict | list)):
            return line
        return self.spread(value, indent)

    def spread(self, value: Any, indent: str) -> str:
        inner = indent + "  "
        if isinstance(value, dict):
            lines = []
            for key, item in value.items():
                head = f"{inner}{encode_basestring(str(key))}: "
                lines.append(head + self._written(item, inner, len(head)))
            return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
        items = [self._written(item, inner, len(inner)) for item in value]
        lines = _filled(items, WIDTH - len(inner)) if all(map(_is_small, value)) else items
        return f"[\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}]"


def _is_small(value: Any) -> bool:
    """Plain values and market cells run on, several to a line."""
    return next(iter(value), None) == "price" if isinstance(value, dict) else not isinstance(value, list)


def _filled(items: list[str], room: int) -> list[str]:
    lines = items[:1]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 2 < room:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return lines
