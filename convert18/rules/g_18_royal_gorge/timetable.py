"""After each set of operating rounds the metals pay out and a train is exported. The first 6x2 train brings the end."""

from convert18.kit import (
    Cell,
    Ending,
    GameVar,
    Operator,
    Rulebook,
    State,
    companies,
    ending,
    market,
    progress,
    schedule,
)
from convert18.rules.g_18_royal_gorge import dealing, gold, metals, steel, treaty

_RAILWAY_AT_THE_TOP = GameVar(False)


def add_to(book: Rulebook) -> None:
    for event in ("green_phase", "brown_phase", "gray_phase"):
        book.on_event(event, lambda game: None)  # The rules read the phase itself.
    book.on_event("close_companies", _close_listed_companies)
    book.after(schedule.after_operating_round, _end_the_set)

    extra_turns = 0 if book.has_option("shorter_game_end") else 1
    book.on_event("trigger_endgame", lambda game: _name_last_turn(game, game.turn + extra_turns))
    book.end_when("final_train", lambda game: game.final_turn is not None)
    book.after(market.move_to, _watch_the_top)
    book.end_when("stock_market", lambda game: _RAILWAY_AT_THE_TOP[game])
    book.replace(ending.schedule, _market_ends_this_turn)
    book.before(ending.end_game, _settle_up)


def _close_listed_companies(game: State) -> None:
    for symbol in game.rules.constants["COMPANIES_CLOSE_PHASE_5"]:
        if dealing.owner_of(game, symbol):
            companies.close(game, dealing.company(game, symbol))


def _end_the_set(game: State) -> None:
    if game.round_number < game.set_length:
        return
    metals.pay_out(game)
    metals.start_afresh(game)
    steel.SOLD.clear(game)
    gold.SHIPPED[game] = 0

    was_ending, first_train = game.final_turn is not None, game.rules.printed.upcoming[0].symbol
    progress.export(game)
    while game.upcoming[0].symbol == first_train:
        progress.export(game)
    if game.final_turn is not None and not was_ending:
        game.final_turn = game.turn + 1  # Even in the shorter game, since this turn is over.


def _name_last_turn(game: State, turn: int) -> None:
    game.final_turn = game.final_turn or turn


def _watch_the_top(game: State, corporation: Operator, cell: Cell) -> None:
    _RAILWAY_AT_THE_TOP[game] |= cell.type == "endgame" and game.charter[corporation].type == "rail"


def _market_ends_this_turn(game: State, due: Ending) -> None:
    if due.reason == "stock_market":
        game.final_turn = game.turn


def _settle_up(game: State, reason: str) -> None:
    if not game.finished:
        if reason != "manually_ended" and game.round.is_over(game):
            metals.pay_out(game)
        treaty.mark_down_debtors(game)
