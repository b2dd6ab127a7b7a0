"""Where everyone stands, in the few figures that tables, reports and the terminal show."""

from __future__ import annotations

from typing import NamedTuple

from convert18.engine import trains
from convert18.engine.entities import POOL, Corporation, Operator, Player
from convert18.engine.notation.snapshot import loan_count
from convert18.engine.play import ending
from convert18.engine.state import State
from convert18.engine.stock import certificates

_NO_LIMIT = 99  # Titles write this, or more, where they have none.


class PlayerStanding(NamedTuple):
    player: Player
    cash: int
    worth: int
    holdings: dict[str, int]
    """Percent, by corporation."""
    shares: int
    companies: list[str]


class OperatorStanding(NamedTuple):
    operator: Operator
    president: str
    cash: int
    price: int | None
    shares: int
    """How many the players hold."""
    market_percent: int
    trains: list[str]
    tokens_left: int
    loans: int
    companies: list[str]


def round_name(game: State) -> str:
    round = game.round
    if round.label:
        return f"{round.label} {game.turn}"
    if round.kind == "stock":
        return f"SR {game.turn}"
    if round.name == "initial":
        return round.title
    return f"{'OR' if round.kind == 'operating' else round.title} {game.turn}.{game.round_number}"


def players(game: State) -> list[PlayerStanding]:
    """In order of priority."""
    found = []
    for player in game.players:
        stakes = {each: percent for each in game.corporations if (percent := game.percent[each].get(player))}
        shares = sum(percent // game.charter[each].share_percent for each, percent in stakes.items())
        holdings = {each.id: percent for each, percent in stakes.items()}
        companies = [company.id for company in game.privates[player]]
        found.append(PlayerStanding(player, game.cash[player], ending.worth(game, player), holdings, shares, companies))
    return found


def operators(game: State) -> list[OperatorStanding]:
    """The minors that have an owner, and the corporations that have a price or operate without one."""
    in_play = [
        *(minor for minor in game.minors if game.owner[minor]),
        *(each for each in game.corporations if each in game.price or each in game.floated),
    ]
    return [_standing(game, operator) for operator in in_play]


def _standing(game: State, operator: Operator) -> OperatorStanding:
    owner, cell = game.owner[operator], game.price.get(operator)
    stakes = game.percent[operator] if isinstance(operator, Corporation) else {}
    return OperatorStanding(
        operator=operator,
        president=owner.name if isinstance(owner, Player) else "",
        cash=game.cash[operator],
        price=cell.price if cell else None,
        shares=sum(stakes.get(player, 0) for player in game.players) // game.charter[operator].share_percent,
        market_percent=stakes.get(POOL, 0),
        trains=[trains.model(game, train).name for train in game.trains[operator]],
        tokens_left=sum(token not in game.placed for token in game.tokens[operator]),
        loans=loan_count(game, operator),
        companies=[company.id for company in game.privates[operator]],
    )


def has_shares_to_show(game: State, corporation: Corporation) -> bool:
    """One that belongs to another corporation and has no price, such as a line in 1840, has shares only in name."""
    return corporation in game.price or not isinstance(game.owner[corporation], Operator)


def certificates_text(game: State, player: Player) -> str:
    """How many count against the limit, and that limit if there is one."""
    has_limit = game.rules.setup.money.cert_limit is not None
    limit = limit_text(certificates.certificate_limit(game, player)) if has_limit else ""
    return f"{certificates.certificate_count(game, player):g}{limit}"


def limit_text(limit: int) -> str:
    return f"/{limit}" if limit < _NO_LIMIT else ""


def holdings_text(holdings: dict[str, int]) -> str:
    return ", ".join(f"{name} {percent}%" for name, percent in holdings.items())
