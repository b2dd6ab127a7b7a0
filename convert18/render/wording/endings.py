"""Why and when a game ends."""

from collections.abc import Mapping

from convert18.render.wording import words
from convert18.title import Setup

_REASONS = {
    "all_closed": "Every company and corporation is closed",
    "bank": "The bank runs out of money",
    "bankrupt": "A player goes bankrupt",
    "dnf": "Play cannot go on",
    "final_phase": "The final phase begins",
    "final_round": "The last round is played",
    "final_train": "The final train is bought",
    "fixed_round": "The last of a fixed number of rounds is played",
    "manually_ended": "The players stop the game",
    "stock_market": "A share price reaches the end of the market",
}
_BANKRUPTCIES = {"all_but_one": "All players but one go bankrupt", "all": "Every player goes bankrupt"}
_TIMINGS = {
    "immediate": "at once",
    "current_turn": "with this turn",
    "current_round": "with this round",
    "current_or": "with this or the next operating round",
    "full_or": "with this set of operating rounds",
    "one_more_full_or_set": "after one more set of operating rounds",
}


def end_reason(setup: Setup, code: str) -> str:
    if code == "bankrupt":
        return _BANKRUPTCIES.get(setup.rules.get("BANKRUPTCY_ENDS_GAME_AFTER", ""), _REASONS[code])
    return _REASONS.get(code) or _stated(setup, "GAME_END_REASONS_TEXT", code) or words(code).capitalize()


def end_timing(setup: Setup, code: str) -> str:
    return _TIMINGS.get(code) or _stated(setup, "GAME_END_REASONS_TIMING_TEXT", code) or words(code)


def _stated(setup: Setup, table: str, code: str) -> str | None:
    texts = setup.constants.get(table)
    return str(texts[code]) if isinstance(texts, Mapping) and code in texts else None
