"""Russia: minors are auctioned and grow into majors, and the state takes any railway that is left with no train."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import Direction, Operator, Rulebook, State, ending, payouts, progress, schedule
from convert18.mechanics import dividends
from convert18.mechanics.bonuses import hex_bonuses
from convert18.mechanics.minors import minors_operate_first
from convert18.rules.g_system18 import incremental
from convert18.rules.g_system18.auction import ConsecutiveAuctionStep
from convert18.rules.g_system18.maps.russia import founding, nationalization
from convert18.rules.g_system18.restrictions import one_visit_to


def rules(book: Rulebook) -> None:
    book.set(currency_format_str="%s₽", home_token_timing="par", must_buy_train="never")
    book.setup = replace(book.setup, game_end={"final_phase": book.setup.game_end["final_phase"]})
    book.use_steps(ConsecutiveAuction=ConsecutiveAuctionStep)
    incremental.rules(book)
    founding.rules(book)
    nationalization.rules(book)
    minors_operate_first(book)
    dividends.minors_split_revenue(book)
    book.adjust(payouts.price_moves, _minors_move_one_step)
    hex_bonuses(book)
    one_visit_to(book, [book.setup.constants[name] for name in ("MOSCOW_HEX", "KIEV_HEX", "ST_PETERSBERG_HEX")])
    book.after(schedule.after_operating_set, _export_a_train)


def _minors_move_one_step(
    game: State, operator: Operator, paid_out: int, usual: dividends.Moves
) -> Sequence[tuple[Direction, int]]:
    return [("right" if paid_out else "left", 1)] if dividends.is_minor(game, operator) else usual


def _export_a_train(game: State) -> None:
    """An end that this triggers counts from the set that is just over."""
    if game.phase is not game.rules.phases[-1]:
        progress.export(game)
    game.turn -= 1
    ending.check(game)
    game.turn += 1
