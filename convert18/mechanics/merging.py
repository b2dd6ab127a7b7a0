"""One operator absorbing another: who is connected to whom, handing everything over, and the merger round."""

from collections.abc import Sequence

from convert18.kit import (
    CirclingRound,
    Corporation,
    Entity,
    Operator,
    State,
    TurnRound,
    certificates,
    closing,
    companies,
    depot,
    markers,
    market,
    money,
    override,
    reach,
    stations,
    turns,
)
from convert18.mechanics import token_merging
from convert18.mechanics.dividends import is_minor

__all__ = [
    "CirclingRound",
    "MinorMergerRound",
    "absorb",
    "connected_operators",
    "free_majors",
    "hand_over_assets",
    "hand_over_stations",
    "retire",
    "take_place_in_order",
]


class MinorMergerRound(TurnRound):
    """Each corporation that is a minor has a turn, dearest first."""

    title = "Merger round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        minors = (each for each in game.corporations if each in game.floated and is_minor(game, each))
        return market.by_share_price(game, minors)


def take_place_in_order(game: State, major: Corporation, minors: Sequence[Operator]) -> None:
    """The major takes over the turn of the minor that is acting, and the other minors lose theirs."""
    acting = turns.current(game)
    order = [major if each is acting else each for each in game.order if each is acting or each not in minors]
    turns.reorder(game, order, major)


def free_majors(game: State) -> list[Corporation]:
    """The majors that minors could become."""
    return [each for each in game.corporations if each not in game.floated and not is_minor(game, each)]


def connected_operators(game: State, operator: Operator, *, or_same_hex: bool = False) -> list[Operator]:
    """The others with a station in a city that an operator reaches or, if asked, on a hex where it has one."""
    cities = [stop for stop in reach.of(game, operator).stops if stop.is_city]
    if or_same_hex:
        cities += [city for own in stations.cities_of(game, operator) for city in own.laid.cities]
    owners = {token.owner: None for city in cities for token in game.slots[city] if token}
    return [other for other in owners if other is not operator]


def hand_over_stations(game: State, giver: Operator, taker: Operator) -> None:
    """Each station is replaced by the taker's next token, or by a new one if it has none left."""
    for token in token_merging.placed_tokens(game, [giver]):
        token_merging.exchange(game, token, stations.next_token(game, taker) or stations.add_token(game, taker))


def hand_over_assets(game: State, giver: Operator, taker: Operator) -> None:
    """Cash, companies, trains and markers change hands, whatever the taker's limits."""
    money.surrender_cash(game, giver, taker)
    for company in game.privates[giver]:
        companies.give(game, company, taker)
    depot.hand_over_all(game, giver, taker)
    for marker in game.markers.pop(giver, ()):
        markers.mark(game, taker, marker)


def retire(game: State, operator: Operator) -> None:
    """Take an operator that has handed everything over out of the game. The turn stays where it is."""
    for token in token_merging.placed_tokens(game, [operator]):
        stations.lift(game, token)
    stations.delete_reservations(game, operator)
    closing.withdraw(game, operator)
    game.closed |= {operator}
    certificates.update_certificate_limit(game)
    turns.reconsider(game)


def absorb(game: State, survivor: Operator, absorbed: Operator) -> None:
    """A whole merger but for the shares: the survivor takes all stations and assets, and the other leaves the game."""
    closing.announce_merger(game, survivor, absorbed)
    hand_over_stations(game, absorbed, survivor)
    hand_over_assets(game, absorbed, survivor)
    retire(game, absorbed)
