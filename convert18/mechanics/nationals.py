"""Corporations that no player starts: the rules set their price, and form them from smaller railways.

A title gives out the shares with `reserved_shares.award`, and moves the stations with `token_merging.exchange`.
"""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Cell,
    Corporation,
    Entity,
    Operator,
    State,
    TurnRound,
    certificates,
    closing,
    depot,
    events,
    market,
    money,
    operators,
    override,
    presidency,
)

__all__ = ["NationalizationRound", "elect_president", "float_with", "front_runner", "open_at", "take_over"]


class NationalizationRound(TurnRound):
    """Each operator has a turn, in operating order. The site counts it among the operating rounds."""

    kind = "operating"
    title = "Nationalization round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return operators.operating_order(game)


def open_at(game: State, corporation: Corporation, cell: Cell) -> None:
    """Put a corporation's shares on sale, with no president."""
    market.set_par(game, corporation, cell)
    game.started |= {corporation}


def float_with(game: State, operator: Operator, capital: int) -> None:
    """Float an operator with capital from the bank, however little of it is sold."""
    game.started |= {operator}
    game.floated |= {operator}
    game.tell(events.Floated(operator, capital))
    money.pay(game, BANK, capital, operator)


def take_over(game: State, national: Operator, absorbed: Operator) -> None:
    """Tell of a merger, and hand over the cash and the trains. The caller then closes what has been absorbed."""
    closing.announce_merger(game, national, absorbed)
    money.surrender_cash(game, absorbed, national)
    depot.hand_over_all(game, absorbed, national)


def front_runner(game: State, national: Corporation, precedence: Sequence[Entity | None]) -> Entity | None:
    """The largest holder, if they hold enough to preside. A tie goes by `precedence`, and then by the order of play."""
    ranked, stakes = [*precedence, *game.players], certificates.player_stakes(game, national)
    able = [holder for holder, stake in stakes.items() if stake >= game.charter[national].president_percent]
    return min(able, key=lambda holder: (-stakes[holder], ranked.index(holder)), default=None)


def elect_president(game: State, national: Corporation, precedence: Sequence[Entity | None]) -> Entity | None:
    """The `front_runner`, if there is one, presides and gets the president's certificate."""
    president = front_runner(game, national, precedence)
    if president and president is not game.owner[national]:
        presidency.appoint(game, national, president)
    office = certificates.locate(game, national, 0)
    if president and office and office[0] is not president:
        presidency.swap_presidents_cert(game, national, office[0], president)
    return president
