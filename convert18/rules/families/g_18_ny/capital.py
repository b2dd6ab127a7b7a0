"""Raising capital: a major needs ever more shares sold to float, and after the capitalization round floats with all."""

from collections.abc import Callable, Sequence

from convert18.kit import (
    BANK,
    Bundle,
    Entity,
    GameVar,
    IssueStep,
    Rulebook,
    SellShares,
    State,
    TurnRound,
    certificates,
    ending,
    money,
    operators,
    override,
    trading,
)
from convert18.mechanics import treasury_shares
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_18_ny import central

_FLOAT_PERCENTS = (30, 40, 50, 60)

_ROUND_IS_DUE = GameVar(False)
_IN_FULL = GameVar(False)  # Whether a new major is capitalized in full.


def capital_rules(book: Rulebook) -> None:
    for percent in _FLOAT_PERCENTS:
        book.on_event(f"float_{percent}", _float_at(percent))
    at_once = book.has_option("immediate_capitalization_round")

    def is_due(game: State) -> bool:
        return _ROUND_IS_DUE[game] and (at_once or game.round_number == game.set_length)

    book.on_event("capitalization_round", _call_round_at_once if at_once else _call_round)
    book.add_round("capitalization", CapitalizationRound([LastIssueStep()]), after="operating", when=is_due)
    book.round("capitalization").on_end(_note_round_played)
    book.replace(ending.closes_operations, lambda game: game.round.name == "operating")
    book.after(trading.buy, _capitalize_in_full)


def _float_at(percent: int) -> Callable[[State], None]:
    def amend(game: State) -> None:
        for major in game.corporations:
            if major not in game.floated and not is_minor(game, major):
                operators.amend(game, major, float_percent=percent)

    return amend


def _call_round(game: State) -> None:
    _ROUND_IS_DUE[game] = _IN_FULL[game] = True


def _call_round_at_once(game: State) -> None:
    """Majors that have yet to operate issue all that they can now."""
    _call_round(game)
    for major in game.corporations:
        if major in game.floated and major not in game.last_run and (bundles := trading.issuable(game, major)):
            trading.sell(game, bundles[-1])


def _note_round_played(game: State) -> None:
    _ROUND_IS_DUE[game] = False


def _capitalize_in_full(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    major = bundle.corporation
    is_new = major not in game.last_run and not is_minor(game, major) and not central.is_formed(game, major)
    if _IN_FULL[game] and is_new and certificates.percent_held(game, major, major) == 100 - _FLOAT_PERCENTS[-1]:
        game.note("{} returns {:$} to the bank, to be capitalized in full", major, game.cash[major])
        money.surrender_cash(game, major, BANK)
        treasury_shares.capitalize_fully(game, major, game.charter[major].total_shares)


class CapitalizationRound(TurnRound):
    kind = "operating"
    title = "Capitalization round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return operators.operating_order(game)


class LastIssueStep(IssueStep):
    """An issue that leaves the share price where it is."""

    task = "issue shares"
    kinds = (SellShares,)
