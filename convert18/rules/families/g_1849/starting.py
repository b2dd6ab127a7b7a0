"""Corporations start in an order that is drawn. One that closes joins the end of the queue. One chooses its home."""

from convert18.kit import (
    BANK,
    Action,
    Corporation,
    GameVar,
    Hex,
    LayTile,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    board,
    chance,
    closing,
    money,
    opening,
    operators,
    stations,
)
from convert18.mechanics import places, reopening
from convert18.mechanics.figures import Figures, show_figures

QUEUE = GameVar[tuple[Corporation, ...]](())  # All that are in the game, started or not.
_CALLED = GameVar[frozenset[Corporation]](frozenset())  # Those whose turn to start has come.
_RESTING = GameVar[frozenset[Corporation]](frozenset())  # Those that must wait for the next stock round.
_HOMELESS = GameVar(False)  # Whether the corporation that chooses its home has been passed over for lack of one.
_PAR_TYPES = GameVar[tuple[str, ...]](("par",))


def add_to(book: Rulebook) -> None:
    book.keep_standard("CompanyPendingPar", "HomeToken")
    book.after(opening.prepare, _draw_order)
    book.adjust(operators.can_start, lambda game, corporation, founder, usual: usual and _is_due(game, corporation))
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type(*_PAR_TYPES[game]))
    book.on_event("green_par", lambda game: _open_par(game, "par_1"))
    book.on_event("brown_par", lambda game: _open_par(game, "par_2"))
    book.after(operators.after_par, _buy_tokens_and_call_next)
    book.round("stock").on_begin(_begin_stock_round)

    book.replace(stations.home_choices, _free_homes)
    book.after_taking(PlaceToken, _pass_over_if_homeless)
    book.after_taking(LayTile, lambda game, action: _readmit_if_there_is_room(game))

    reopening.closed_corporations_reopen(book)
    book.after(closing.close, _requeue)
    show_figures(book, _show_queue)


def set_order(game: State, corporations: tuple[Corporation, ...]) -> None:
    """At set-up."""
    QUEUE[game] = game.corporations = corporations
    _CALLED[game] = frozenset(corporations[:1])


def home_chooser(game: State) -> Corporation:
    return game.rules.corporations[game.rules.constants["CORP_CHOOSES_HOME"]]


def _draw_order(game: State) -> None:
    set_order(game, tuple(chance.shuffled(game, game.corporations)))


def _is_due(game: State, corporation: Corporation) -> bool:
    return corporation in _CALLED[game] and corporation not in _RESTING[game] and not _is_homeless(game, corporation)


def _is_homeless(game: State, corporation: Corporation) -> bool:
    return _HOMELESS[game] and corporation is home_chooser(game)


def _open_par(game: State, kind: str) -> None:
    _PAR_TYPES[game] += (kind,)


def _call_successor(game: State, corporation: Corporation) -> None:
    place = QUEUE[game].index(corporation)
    _CALLED[game] = _CALLED[game].difference([corporation]).union(QUEUE[game][place + 1 : place + 2])


def _buy_tokens_and_call_next(game: State, corporation: Corporation) -> None:
    fee = next(card.extra["token_fee"] for card in game.rules.setup.corporations if card.sym == corporation.id)
    money.pay(game, corporation, fee)
    game.note("{} pays {:$} for its tokens", corporation, fee)
    _call_successor(game, corporation)


def _begin_stock_round(game: State) -> None:
    """The corporation that was started in the auction gets its home only now."""
    _RESTING[game] = frozenset()
    for corporation in game.corporations:
        if corporation in game.floated and not stations.cities_of(game, corporation):
            stations.place_home_token(game, corporation)


def _free_homes(game: State, operator: Operator) -> list[Hex]:
    cities = (
        city for name in game.rules.constants["CORP_CHOOSES_HOME_HEXES"] for city in board.tile_on(game, name).cities
    )
    return places.hexes_with_room(game, operator, cities)


def _pass_over_if_homeless(game: State, action: Action) -> None:
    chooser = home_chooser(game)
    if chooser in QUEUE[game] and chooser not in game.floated and not _free_homes(game, chooser):
        if chooser in _CALLED[game] and chooser is not QUEUE[game][-1]:
            _call_successor(game, chooser)
        QUEUE[game] = (*(each for each in QUEUE[game] if each is not chooser), chooser)
        _HOMELESS[game] = True
        game.note("{} cannot be started until one of its homes has room", chooser)


def _readmit_if_there_is_room(game: State) -> None:
    chooser = home_chooser(game)
    if _HOMELESS[game] and _free_homes(game, chooser):
        _HOMELESS[game] = False
        _RESTING[game] |= {chooser}
        game.note("{} has room for a home again", chooser)


def _requeue(game: State, closed: Operator) -> None:
    """It goes ahead of one that is homeless. On the site, neither is then called."""
    assert isinstance(closed, Corporation)
    *ahead, last = (each for each in QUEUE[game] if each is not closed)
    _CALLED[game] -= {closed}
    _RESTING[game] |= {closed}
    if _is_homeless(game, last):
        QUEUE[game] = (*ahead, closed, last)
        _CALLED[game] -= {last}
    else:
        QUEUE[game] = (*ahead, last, closed)
        if last in game.floated:
            _CALLED[game] |= {closed}
    _readmit_if_there_is_room(game)


def _show_queue(game: State) -> Figures:
    if waiting := [each.id for each in QUEUE[game] if each not in game.started]:
        yield BANK, "Order of starting", ", ".join(waiting)
