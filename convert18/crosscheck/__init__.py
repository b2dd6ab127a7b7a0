"""Compares titles and games with the live Ruby engine, which a small driver of our own runs."""

from convert18.crosscheck.games import check_game
from convert18.crosscheck.report import Difference, Report, Verdict
from convert18.crosscheck.ruby import Ruby, RubyFailure, RubyProcess, RubyUnavailable
from convert18.crosscheck.sources import find_source
from convert18.crosscheck.titles import Cases, check_title

__all__ = [
    "Cases",
    "Difference",
    "Report",
    "Ruby",
    "RubyFailure",
    "RubyProcess",
    "RubyUnavailable",
    "Verdict",
    "check_game",
    "check_title",
    "find_source",
]
