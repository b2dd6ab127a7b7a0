"""When trains rust, the state takes over the dearest corporation that has operated and is left without one."""

from convert18.kit import (
    BANK,
    Corporation,
    GameVar,
    Operator,
    Rulebook,
    State,
    Stop,
    Token,
    as_operator,
    certificates,
    closing,
    events,
    market,
    money,
    opening,
)
from convert18.mechanics import token_merging

_STATE_RAILWAY = GameVar[Operator | None](None)  # It only ever owns stations.
_PRICE_FALL = 2  # In steps, before the shareholders are paid off.
_LEAST_SEATS = 3  # Two players have the limit of three.


def add_to(book: Rulebook) -> None:
    book.after(opening.prepare, _found_state_railway)
    book.on_event("nationalization", _nationalise_dearest)
    book.replace(certificates.update_certificate_limit, _limit_for_corporations_left)


def has_state_station(game: State, city: Stop) -> bool:
    return any(token and token.owner is _STATE_RAILWAY[game] for token in game.slots.get(city, ()))


def _found_state_railway(game: State) -> None:
    _STATE_RAILWAY[game] = Operator("SJ")


def _limit_for_corporations_left(game: State) -> None:
    limits = game.rules.constants["CERT_LIMIT"]
    corporations = min(len(game.corporations), max(map(int, limits)))
    game.cert_limit = limits[str(corporations)][str(max(len(game.players), _LEAST_SEATS))]


def _nationalise_dearest(game: State) -> None:
    trainless = (each for each in game.corporations if each in game.last_run and not game.trains[each])
    candidates = market.by_share_price(game, (each for each in trainless if game.owner[each] in game.players))
    if not candidates:
        game.note("No corporation is nationalised")
        return
    corporation = candidates[0]
    game.note("{} is nationalised", corporation)
    _hand_over_stations(game, corporation)
    market.move(game, corporation, "left", _PRICE_FALL)
    price = game.price[corporation].price
    game.tell(events.ShareholdersPaid(corporation, price))
    for player in game.players:
        money.pay(game, BANK, price * certificates.shares_held(game, player, corporation), player)
    closing.close(game, corporation)


def _hand_over_stations(game: State, corporation: Corporation) -> None:
    """The state keeps one station on a hex."""
    railway = as_operator(_STATE_RAILWAY[game])
    for token in token_merging.placed_tokens(game, [corporation]):
        if not any(has_state_station(game, city) for city in game.placed[token].laid.cities):
            token_merging.exchange(game, token, Token(railway))
