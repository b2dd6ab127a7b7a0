"""Extracted constants as JSON can hold them."""

import json
import math
from typing import Any

_AS_THEY_ARE = frozenset({str, int, bool, type(None)})


def as_json(value: Any) -> Any:
    """Keys become text, those of an array joined by spaces, and an infinite number becomes `Infinity`."""
    if isinstance(value, dict):
        return {
            key if type(key) is str else _key_text(key): inner if type(inner) in _AS_THEY_ARE else as_json(inner)
            for key, inner in value.items()
        }
    if isinstance(value, (list, tuple)):
        return [inner if type(inner) in _AS_THEY_ARE else as_json(inner) for inner in value]
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


def _key_text(key: Any) -> str:
    if isinstance(key, tuple):
        return " ".join(map(_key_text, key))
    if key is None:
        return ""
    return key if isinstance(key, str) else json.dumps(key)
