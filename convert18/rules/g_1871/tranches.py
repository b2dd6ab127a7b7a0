"""Corporations start in tranches. Each opens once all in the one before have operated or sold out."""

from convert18.kit import BANK, Corporation, Entity, GameVar, Rulebook, State, operators
from convert18.mechanics import treasury_shares
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_1871 import lines

_SIZES = (2, 1, 2, 3)
_STARTED = GameVar[tuple[Corporation, ...]](())  # After the mainline and the shortline, which are the first.


def start_in_tranches(book: Rulebook) -> None:
    book.adjust(operators.can_start, _can_start)
    book.after(operators.after_par, _take_a_place)
    show_figures(book, _show_tranches)


def _tranches(game: State) -> list[tuple[Corporation, ...]]:
    started = (*lines.DRAWN[game][:2], *_STARTED[game])
    return [started[sum(_SIZES[:at]) :][:size] for at, size in enumerate(_SIZES)]


def has_place(game: State) -> bool:
    tranches = _tranches(game)
    at = next((at for at, size in enumerate(_SIZES) if len(tranches[at]) < size), None)
    return at is not None and all(
        each in game.last_run or treasury_shares.all_with_holders(game, each) for each in tranches[at - 1]
    )


def _can_start(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    """A branch starts only by a split."""
    return usual and corporation in lines.DRAWN[game] and has_place(game)


def _take_a_place(game: State, corporation: Corporation) -> None:
    _STARTED[game] += (corporation,)


def _show_tranches(game: State) -> Figures:
    rows = ([*map(str, held), *"-" * (size - len(held))] for held, size in zip(_tranches(game), _SIZES, strict=True))
    yield BANK, "Tranches", " | ".join(map(" ".join, rows))
