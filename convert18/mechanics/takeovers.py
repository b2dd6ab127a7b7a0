"""One corporation takes another over: the shareholders get its cash, and the buyer its trains and some stations."""

from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Corporation,
    Entity,
    Offers,
    Pass,
    PlaceToken,
    RoundVar,
    State,
    Step,
    abilities,
    as_operator,
    certificates,
    closing,
    companies,
    depot,
    events,
    money,
    override,
    rule,
    stations,
    turns,
)
from convert18.mechanics import token_merging
from convert18.mechanics.corporate_holdings import holdings

__all__ = ["ReplaceStationsStep", "by_presidents", "dissolve", "most_stations", "take_assets", "take_over"]


class _Takeover(NamedTuple):
    target: Corporation
    buyer: Corporation
    stations_left: int


_IN_HAND = RoundVar[_Takeover | None](None)  # While its buyer chooses stations.


@rule
def most_stations(game: State, target: Corporation) -> int:
    """How many of a target's stations its buyer may replace."""
    return len(game.tokens[target])


@rule
def take_assets(game: State, target: Corporation, buyer: Corporation) -> None:
    """The buyer gets the target's companies and trains, and room for one train more."""
    abilities.grant(game, abilities.new(buyer, "train_limit", increase=1))
    for company in game.privates[target]:
        companies.give(game, company, buyer)
    for train in game.trains[target]:
        depot.give(game, train, buyer)


@rule
def dissolve(game: State, target: Corporation) -> None:
    """Close a target, once its buyer has all that it is to get."""
    closing.close(game, target)
    _IN_HAND[game] = None
    turns.reconsider(game)


def by_presidents(game: State) -> None:
    """Take over each corporation that another presides over, stopping at one whose stations must be chosen among."""
    for target in game.corporations:
        buyer = game.owner[target]
        if isinstance(buyer, Corporation) and _IN_HAND[game] is None:
            take_over(game, target, buyer)


def take_over(game: State, target: Corporation, buyer: Corporation) -> None:
    """Carry out a takeover. The round must have a `ReplaceStationsStep`."""
    closing.announce_merger(game, buyer, target)
    _share_out_cash(game, target, buyer)
    take_assets(game, target, buyer)
    served = {city.hex for city in stations.cities_of(game, buyer)}
    for token in token_merging.placed_tokens(game, [target]):
        if game.placed[token].hex in served:
            stations.lift(game, token)
    _go_on(game, _Takeover(target, buyer, most_stations(game, target)))


def _share_out_cash(game: State, target: Corporation, buyer: Corporation) -> None:
    """Its holdings are sold, and its cash is paid as a dividend. The buyer gets what is left."""
    for corporation in holdings(game, target):
        holding = Bundle.of(target, *certificates.held(game, target, corporation))
        price = certificates.price_of(game, holding)
        game.tell(events.SharesSold(target, corporation, holding.percent, price))
        money.pay(game, BANK, price, target)
        certificates.hand_over(game, holding.certs, target, POOL)
    per_share = game.cash[target] // game.charter[target].total_shares
    game.tell(events.ShareholdersPaid(target, per_share))
    for holder in game.percent[target]:
        if holder is not target:
            amount = per_share * certificates.shares_held(game, holder, target)
            money.pay(game, target, amount, BANK if holder is POOL else holder)
    money.surrender_cash(game, target, buyer)


def _go_on(game: State, takeover: _Takeover) -> None:
    _IN_HAND[game] = target, buyer, left = takeover
    turns.reconsider(game)
    if not (left and stations.cities_of(game, target) and stations.unplaced(game, buyer)):
        dissolve(game, target)


class ReplaceStationsStep(Step):
    """The buyer of a corporation replaces its stations, with its own dearest tokens first, and pays nothing."""

    task = "replace the stations of the corporation that it has taken over"

    @override
    def is_active(self, game: State) -> bool:
        return _IN_HAND[game] is not None

    def takeover(self, game: State) -> _Takeover:
        takeover = _IN_HAND[game]
        assert takeover
        return takeover

    @override
    def actor(self, game: State) -> Entity | None:
        return self.takeover(game).buyer

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken, Pass) if entity is self.actor(game) else ()

    def list_place_token(self, game: State, buyer: Entity) -> list[PlaceToken]:
        tokens = token_merging.placed_tokens(game, [self.takeover(game).target])
        places = ((game.placed[token], token) for token in tokens)
        return [PlaceToken(buyer, city, game.slots[city].index(token), as_operator(buyer)) for city, token in places]

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        target, buyer, left = self.takeover(game)
        old = next((token for token in stations.tokens_in(game, action.city) if token.owner is target), None)
        if old is None:
            raise IllegalAction(f"{target} has no station in that city on {action.city.hex.id}")
        token_merging.exchange(game, old, stations.unplaced(game, buyer)[-1])
        _go_on(game, _Takeover(target, buyer, left - 1))
        by_presidents(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        dissolve(game, self.takeover(game).target)
        by_presidents(game)
