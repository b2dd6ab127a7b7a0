"""The national's shares: one for every two of the corporations that it absorbs, and its price."""

from collections.abc import Sequence

from convert18.kit import (
    POOL,
    Cell,
    Certificate,
    Corporation,
    Player,
    State,
    certificates,
    market,
    operators,
    presidency,
)
from convert18.rules.families.g_1856 import short_presidency
from convert18.rules.families.g_1856.national import national

_PERCENT_FOR_ONE = 20
_FIRST_ISSUE, _BOTH_ISSUES = 10, 20  # Shares.


def exchange_shares(game: State, absorbed: Sequence[Corporation], players: Sequence[Player]) -> None:
    """Players are served in order while shares last. Their odd shares are exchanged with the market's."""
    corporation = national(game)
    handed_in = {
        holder: sum(certificates.percent_held(game, holder, each) for each in absorbed) for holder in (*players, POOL)
    }
    handed_in[POOL] += sum(handed_in[player] % _PERCENT_FOR_ONE for player in players)
    due, left = {}, _BOTH_ISSUES
    for holder, percent in handed_in.items():
        due[holder] = min(percent // _PERCENT_FOR_ONE, left)
        left -= due[holder]
    if sum(due.values()) > _FIRST_ISSUE:
        _double_the_shares(game, corporation)

    market.set_par(game, corporation, _price(game, absorbed))
    operators.amend(game, corporation, capitalization="none")
    game.started |= {corporation}
    game.floated |= {corporation}
    game.note("{} is formed at a price of {:$}", corporation, game.price[corporation].price)

    president = max(players, key=due.__getitem__)
    office, *ordinary = certificates.held(game, corporation, corporation)
    for holder, count in due.items():
        certs = [office] if holder is president else []
        certs += [ordinary.pop() for _ in range(min(count - 2 * len(certs), len(ordinary)))]
        certificates.hand_over(game, certs[::-1] if holder is POOL else certs, corporation, holder)
        if count:
            game.note("{} gets {}% of {}", holder, count * game.charter[corporation].share_percent, corporation)
    presidency.appoint(game, corporation, president)
    if due[president] == 1:
        short_presidency.withhold_half(game, president)


def _double_the_shares(game: State, corporation: Corporation) -> None:
    """Each is then 5%, and half a certificate. The site numbers the second issue from 20."""
    unit = 100 // _BOTH_ISSUES
    office, *ordinary = certificates.held(game, corporation, corporation)
    numbers = (*(cert.number for cert in ordinary), *range(_BOTH_ISSUES, _BOTH_ISSUES + _FIRST_ISSUE))
    halves = (Certificate(corporation, number, unit, weight=0.5) for number in numbers)
    certificates.set_held(game, corporation, corporation, (office._replace(percent=2 * unit), *halves))
    operators.amend(game, corporation, share_percent=unit, president_percent=2 * unit)


def _price(game: State, absorbed: Sequence[Corporation]) -> Cell:
    """The average, without the lowest of three or more, to the nearest cell of the top row from the highest par up."""
    prices = sorted(game.price[each].price for each in absorbed)[len(absorbed) > 2 :]
    average = sum(prices) // len(prices) // 5 * 5
    least = game.rules.market.par_cells[0].price
    cells = (cell for cell in game.rules.market.rows[0] if cell and cell.price >= least)
    return min(cells, key=lambda cell: (abs(cell.price - average), -cell.price))
