"""The first to build on a mine collects it. It pays that treasury after each run, until the mines close."""

from convert18.kit import (
    BANK,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Rulebook,
    State,
    Work,
    board,
    construction,
    money,
    payouts,
)
from convert18.mechanics import takeovers
from convert18.mechanics.figures import Figures, show_figures

_ICON = "mine"
_MINING_COMPANY = "IMC"  # It doubles its owner's income.
_MINES = GameTable[Entity, int](0)


def mines_pay_the_treasury(book: Rulebook) -> None:
    book.after(construction.after_lay, _collect)
    book.after(payouts.settle, _pay)
    book.after(takeovers.take_assets, _hand_over)
    book.on_event("remove_mines", _close_all)
    show_figures(book, _show_mines)


def _income(game: State, owner: Entity) -> int:
    factor = 2 if game.owner[game.rules.companies[_MINING_COMPANY]] is owner else 1
    return _MINES[game, owner] * factor * int(game.rules.constants["BASE_MINE_VALUE"])


def _collect(game: State, work: Work) -> None:
    hex = work.old.hex
    if any(icon.name == _ICON for icon in game.icons.get(hex, ())):
        board.remove_icons(game, hex, _ICON)
        _MINES[game, work.payer] += 1
        game.note("{} collects the mine on {}", work.payer, hex)


def _pay(game: State, operator: Operator, kind: str) -> None:
    if game.last_run[operator].takings.revenue > 0 and (income := _income(game, operator)):
        game.note("{} earns {:$} from its mines", operator, income)
        money.pay(game, BANK, income, operator)


def _hand_over(game: State, target: Corporation, buyer: Corporation) -> None:
    _MINES[game, buyer] += _MINES[game, target]
    _MINES[game, target] = 0


def _close_all(game: State) -> None:
    _MINES.clear(game)
    for hex in list(game.icons):
        board.remove_icons(game, hex, _ICON)


def _show_mines(game: State) -> Figures:
    for owner, count in _MINES.items(game):
        if owner not in game.closed:
            yield owner, "Mines", f"{count}, for {money.as_text(game, _income(game, owner))}"
