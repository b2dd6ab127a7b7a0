"""Limits on selling shares early in the game, on top of the title's `sell_after`."""

from convert18.kit import Bundle, Entity, Rulebook, State, sale_timing

__all__ = ["no_sales_in_first_stock_round"]


def no_sales_in_first_stock_round(book: Rulebook) -> None:
    """Not even a president may sell before the first operating round."""

    def is_time(game: State, seller: Entity, bundle: Bundle, usual: bool) -> bool:
        return usual and (game.turn > 1 or game.round.kind == "operating")

    book.adjust(sale_timing.is_time_to_sell, is_time)
