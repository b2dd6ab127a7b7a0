"""Shares that are kept back for the owners of minors."""

from convert18.kit import (
    POOL,
    Bundle,
    Corporation,
    Entity,
    Player,
    Rulebook,
    State,
    certificates,
    opening,
    sale_timing,
    seats,
    stock_round,
)
from convert18.mechanics import nationals, reserved_shares


def share_rules(book: Rulebook) -> None:
    book.before(opening.set_up, _reserve)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.adjust(sale_timing.is_time_to_sell, _only_with_a_price)
    book.adjust(seats.decider_for, _first_shareholder_stands_in)


def open_at(game: State, corporation: Corporation, price: int, row: int) -> None:
    """Put a corporation's shares on sale at a price that no player chooses."""
    cell = next(cell for cell in game.rules.market.rows[row] if cell and cell.price == price)
    nationals.open_at(game, corporation, cell)


def _reserve(game: State) -> None:
    """A reserved certificate is the first of its size if the presidency is one of them, and otherwise the last."""
    for card in game.rules.setup.corporations:
        sizes, numbers = card.extra.get("reserved_shares", ()), range(len(card.shares))
        leading = any(size > card.shares[-1] for size in sizes)
        kept = numbers[: len(sizes)] if leading else numbers[len(numbers) - len(sizes) :]
        reserved_shares.reserve(game, game.rules.corporations[card.sym], kept)


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return not (
        reserved_shares.percent_for_sale(game, corporation) or certificates.percent_held(game, POOL, corporation)
    )


def _only_with_a_price(game: State, seller: Entity, bundle: Bundle, usual: bool) -> bool:
    return usual and bundle.corporation in game.price


def _first_shareholder_stands_in(game: State, entity: Entity, usual: Player) -> Player:
    if isinstance(entity, Corporation) and game.owner[entity] is POOL:
        return next((each for each in game.players if certificates.percent_held(game, each, entity)), usual)
    return usual
