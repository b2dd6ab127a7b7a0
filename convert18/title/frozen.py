"""Steps that every model class takes from JSON."""

from collections.abc import Mapping
from typing import Any

UNLIMITED = "unlimited"


def frozen_fields(entry: Mapping[str, Any], **replaced: Any) -> dict[str, Any]:
    """An entry as constructor arguments: lists become tuples, and a null leaves its field to the default."""
    values = {key: tuple(v) if isinstance(v, list) else v for key, v in entry.items() if v is not None}
    return values | replaced


def count_of(count: int | str) -> int | None:
    """None stands for unlimited."""
    return None if isinstance(count, str) else count
