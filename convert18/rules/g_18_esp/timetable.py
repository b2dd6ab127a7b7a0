"""A train is exported after each set. The second of the last kind cuts its set short, and one more set is played."""

from convert18.kit import Ending, Rulebook, State, ending, progress, schedule


def add_to(book: Rulebook) -> None:
    book.after(schedule.after_operating_round, _export_after_set)
    book.end_when("second_eight", lambda game: game.upcoming[0].unlimited and game.upcoming[0].number >= 2)
    book.before(ending.schedule, _cut_set_short)


def _export_after_set(game: State) -> None:
    if game.round_number >= game.set_length and game.floated:
        progress.export(game)
        ending.check(game)


def _cut_set_short(game: State, due: Ending) -> None:
    if game.final_turn is None:
        game.set_length = game.round_number
