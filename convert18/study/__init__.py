"""Studying a recorded game: tidy tables, and a report to step through."""

from collections.abc import Iterable

from convert18.game import Game
from convert18.study.history import event_rows, payment_rows, seat_rows
from convert18.study.runs import run_rows
from convert18.study.spreadsheets import csv_text
from convert18.study.tables import COLUMNS, round_rows

__all__ = ["COLUMNS", "csv_text", "event_rows", "game_report", "payment_rows", "round_rows", "run_rows", "seat_rows"]


def game_report(positions: Iterable[Game], seconds_a_run: float = 2) -> str:
    """The page for what `Corpus.replay` yields. The search for each best run stops after `seconds_a_run`."""
    from convert18.study.report import write_report  # Replaying does without the drawing libraries.

    return write_report(positions, seconds_a_run)
