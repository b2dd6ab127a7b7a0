"""The three sizes, of corporations and trains alike. Each size of corporation opens in its own phase."""

from functools import partial

from convert18.kit import Cell, Corporation, Operator, Rulebook, State, TrainModel, opening, operators, rule
from convert18.mechanics import nationals

NAMES = ("small", "medium", "large")
SMALL, MEDIUM, LARGE = range(len(NAMES))


def size_rules(book: Rulebook) -> None:
    book.after(opening.prepare, _hold_back_larger)
    for size in (MEDIUM, LARGE):
        book.on_event(f"{NAMES[size]}_corps_available", partial(_open, size))
    book.adjust(operators.par_cells, _in_range)
    book.replace(operators.float_corporation, _float_at_par)


def of(game: State, corporation: Operator) -> int:
    return NAMES.index(game.charter[corporation].type or "")


def of_train(game: State, model: TrainModel) -> int:
    return NAMES.index(game.rules.constants["TRAINS_FOR_CORPORATIONS"][model.name])


@rule
def make_available(game: State, size: int) -> None:
    """From now on, corporations of a size may be started."""
    operators.UNSTARTABLE_TYPES[game] -= {NAMES[size]}


def _open(size: int, game: State) -> None:
    make_available(game, size)


def _hold_back_larger(game: State) -> None:
    game.corporations = tuple(sorted(game.corporations, key=partial(of, game)))
    operators.UNSTARTABLE_TYPES[game] = frozenset(NAMES[MEDIUM:])


def _in_range(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    prices = game.rules.constants["PAR_RANGE"][game.charter[corporation].type]
    return [cell for cell in cells if cell.price in prices]


def _float_at_par(game: State, corporation: Corporation) -> None:
    """Unsold shares cost the market price, but the capital goes by the par price."""
    nationals.float_with(game, corporation, game.par[corporation].price * game.charter[corporation].total_shares)
