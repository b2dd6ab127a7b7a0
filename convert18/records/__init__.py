"""The game file of 18xx.games, and its quirks."""

from convert18.records.files import dumps, read_record
from convert18.records.header import Header, Seat
from convert18.records.history import counted_actions

__all__ = ["Header", "Seat", "counted_actions", "dumps", "read_record"]
