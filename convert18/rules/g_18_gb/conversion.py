"""Converting from five shares to ten, which lowers the share price and brings capital and tokens."""

from convert18.kit import (
    BANK,
    POOL,
    Corporation,
    Rulebook,
    State,
    abilities,
    certificates,
    market,
    money,
    operators,
    stations,
)
from convert18.mechanics import conversion

PLANNED_DROP, EMERGENCY_DROP = 2, 3  # In steps of the share price.
_SMALL, _LARGE = "5-share", "10-share"
_NEW_SHARES = 5
_TOKEN_PRICE = 50


def add_to(book: Rulebook) -> None:
    book.on_event("float_10_share", _convert_unfloated)
    book.after(operators.float_corporation, _release_shares)


def is_small(game: State, corporation: Corporation) -> bool:
    return game.charter[corporation].type == _SMALL


def convert(game: State, corporation: Corporation, drop: int) -> None:
    """The new shares go to the market, which pays the lowered price for them."""
    _grow(game, corporation)
    certificates.hand_over(game, certificates.in_ipo(game, corporation)[-_NEW_SHARES:], corporation, POOL)
    market.move(game, corporation, "left", drop)
    capital = _NEW_SHARES * game.price[corporation].price
    money.pay(game, BANK, capital, corporation)
    game.note("{} receives {:$} for its new shares", corporation, capital)


def _grow(game: State, corporation: Corporation) -> None:
    conversion.grow(game, corporation, 10)
    operators.amend(game, corporation, type=_LARGE)
    for reminder in game.abilities[corporation]:
        if reminder.kind == "base":
            abilities.remove(game, reminder)
            for _ in range(reminder.count or 0):
                stations.add_token(game, corporation, _TOKEN_PRICE)


def _convert_unfloated(game: State) -> None:
    for corporation in game.corporations:
        if corporation not in game.floated:
            _grow(game, corporation)


def _release_shares(game: State, corporation: Corporation) -> None:
    """When a corporation floats with ten shares, those that are unsold go to the market."""
    if not is_small(game, corporation):
        certificates.hand_over(game, certificates.in_ipo(game, corporation), corporation, POOL)
