"""Corporations of 2, 5 and 10 shares: their stations, growing, taking one another over, and starting afresh."""

from collections.abc import Sequence

from convert18.kit import (
    Corporation,
    Entity,
    Operator,
    State,
    closing,
    companies,
    depot,
    money,
    operators,
    presumed_routes,
    rule,
    stations,
)
from convert18.mechanics import conversion, loans, token_merging

TOKEN_PRICE = 50
_TOKENS_BY_SIZE = {2: 1, 5: 2, 10: 4}
_HOLDING_LIMIT = 60  # Once there is more than the president's certificate.


def size(game: State, corporation: Operator) -> int:
    return game.charter[corporation].total_shares


def run_by(game: State, president: Entity) -> list[Corporation]:
    owner = game.owner
    return [corporation for corporation in game.corporations if owner[corporation] is president]


def owns(game: State, owner: Entity, symbol: str) -> bool:
    """Whether an entity owns the private company with a symbol."""
    return game.rules.companies.get(symbol) in game.privates[owner]


def grow(game: State, corporation: Corporation, shares: int) -> None:
    conversion.grow(game, corporation, shares)
    operators.amend(game, corporation, max_ownership_percent=_HOLDING_LIMIT)


def tokens_lacking(game: State, corporation: Corporation) -> int:
    """How many tokens a new corporation has yet to buy. The one that comes with the train station is extra."""
    if corporation in game.last_run:
        return 0
    extra = owns(game, corporation, game.rules.constants["TRAIN_STATION_PRIVATE_NAME"])
    return _TOKENS_BY_SIZE[size(game, corporation)] + extra - len(game.tokens[corporation])


@rule
def buy_tokens(game: State, corporation: Corporation, count: int, cost: int) -> None:
    """Pay for new tokens."""
    money.pay(game, corporation, cost)
    for _ in range(count):
        stations.add_token(game, corporation)
    game.note("{} pays {:$} for tokens and now has {}", corporation, cost, len(game.tokens[corporation]))


def buy_first_tokens(game: State, corporation: Corporation) -> None:
    """A new corporation buys its tokens as soon as it can afford them all."""
    count = tokens_lacking(game, corporation)
    if 0 < count * TOKEN_PRICE <= game.cash[corporation]:
        buy_tokens(game, corporation, count, count * TOKEN_PRICE)


@rule
def take_assets(game: State, survivor: Corporation, other: Corporation) -> None:
    """Take over cash, companies, loans, trains and tokens."""
    money.surrender_cash(game, other, survivor)
    for company in game.privates[other]:
        companies.give(game, company, survivor)
    loans.transfer(game, other, survivor)
    depot.hand_over_all(game, other, survivor)
    token_merging.lift_duplicates(game, survivor, [other])
    token_merging.merge_tokens(game, survivor, [other])


def retire(game: State, corporation: Corporation) -> None:
    """Make a corporation ready to start again. Stations that its successor must yet choose among stay for now."""
    tokens = game.tokens[corporation]
    closing.reset(game, corporation)
    presumed_routes.PRESUMED_ROUTE[game] -= {corporation}
    if corporation in token_merging.REDUCING[game]:
        game.tokens[corporation] = tokens


def retire_absorbed(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    """The stations that stayed for the survivor's choice can now go."""
    for other in others:
        if isinstance(other, Corporation) and other not in game.started:
            retire(game, other)
