"""Tells how the Ruby code behind a title differs from the pinned commit's, against which our rules were verified."""

from convert18.importer.drift.engine import engine_changes
from convert18.importer.drift.lineage import Lineage

__all__ = ["Lineage", "engine_changes"]
