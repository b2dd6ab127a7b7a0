"""Who takes part in line rounds and in the parts of a company round."""

from collections.abc import Sequence

from convert18.kit import Entity, GameVar, OperatingRound, Operator, State, operators, override
from convert18.rules.g_1840 import lines

_COMPANY_ORDER = GameVar[tuple[Operator, ...]](())  # By the share prices with which the company round began.


def fix_company_order(game: State) -> None:
    _COMPANY_ORDER[game] = tuple(each for each in operators.operating_order(game) if each in game.price)


def companies_in_order(game: State) -> list[Operator]:
    return [each for each in _COMPANY_ORDER[game] if lines.is_tram_company(game, each)]


class LineRound(OperatingRound):
    title = "Line round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return lines.by_number([line for _, owned in lines.LINES.items(game) for line in owned])


class CompanyRound(OperatingRound):
    title, label = "Company round", "CR"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return sorted(_COMPANY_ORDER[game], key=lambda each: lines.is_stadtbahn(game, each))


class TramRound(OperatingRound):
    title = label = "Tram purchases"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return companies_in_order(game)
