"""How a corporation gets its capital, and how much of it must be sold before it operates. Trains change both."""

from functools import partial

from convert18.kit import (
    Cell,
    Corporation,
    GameVar,
    Operator,
    Rulebook,
    State,
    as_operator,
    certificates,
    events,
    market,
    operating_round,
    operators,
    rule,
)

NEW_CAPITALIZATION = GameVar("escrow")  # For a corporation that is started now.
PERCENT_TO_OPERATE = GameVar(20)
_PERCENT_STEP = 10


def capital_by_phase(book: Rulebook) -> None:
    book.on_event("no_more_escrow_corps", partial(_capitalize_new_ones, "incremental"))
    book.on_event("no_more_incremental_corps", partial(_capitalize_new_ones, "full"))
    book.on_event("change_float", _raise_threshold)
    book.before(market.set_par, _fix_capitalization)
    book.replace(operators.has_sold_enough, _floats_at_once)
    book.replace(operators.operating_order, _operating_order)
    book.replace(operating_round.sits_out, lambda game, operator: not _may_operate(game, as_operator(operator)))
    book.before(operating_round.begin_operating, _float)


@rule
def capitalization_for(game: State, corporation: Operator) -> str:
    """How a corporation would get its capital if it were started now."""
    return NEW_CAPITALIZATION[game]


def _capitalize_new_ones(capitalization: str, game: State) -> None:
    NEW_CAPITALIZATION[game] = capitalization


def _raise_threshold(game: State) -> None:
    PERCENT_TO_OPERATE[game] += _PERCENT_STEP
    game.note("A corporation must now have sold {}% to operate for the first time", PERCENT_TO_OPERATE[game])


def _fix_capitalization(game: State, corporation: Operator, cell: Cell) -> None:
    operators.amend(game, corporation, capitalization=capitalization_for(game, corporation))


def _has_sold_enough(game: State, corporation: Corporation) -> bool:
    return 100 - certificates.percent_held(game, corporation, corporation) >= PERCENT_TO_OPERATE[game]


def _floats_at_once(game: State, corporation: Corporation) -> bool:
    """The others float only as their first turn comes, by which time they may need to have sold more."""
    return game.charter[corporation].capitalization == "full" and _has_sold_enough(game, corporation)


def _may_operate(game: State, operator: Operator) -> bool:
    if operator in game.floated:
        return True
    return operator in game.started and isinstance(operator, Corporation) and _has_sold_enough(game, operator)


def _operating_order(game: State) -> list[Operator]:
    return list(market.by_share_price(game, (each for each in game.corporations if _may_operate(game, each))))


def _float(game: State, operator: Operator) -> None:
    if operator not in game.floated:
        game.floated |= {operator}
        game.tell(events.Floated(operator))
