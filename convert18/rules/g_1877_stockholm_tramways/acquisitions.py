"""A corporation absorbs a connected one, if its president has the majority of the players' shares in the two."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    BuyShares,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    Player,
    State,
    Step,
    TurnVar,
    certificates,
    closing,
    depot,
    issues,
    market,
    money,
    override,
    reach,
    stations,
    trading,
    turns,
)

_AT_HALF_PRICE = TurnVar(False)  # The president may now buy shares of the merged corporation.


def dissolve(game: State, corporation: Corporation) -> None:
    """Take a corporation out of the game. Its shareholders get nothing."""
    if corporation in game.started:
        game.note("{} leaves the game", corporation)
        stations.delete_reservations(game, corporation)
    for token in game.tokens[corporation]:
        stations.lift(game, token)
    money.surrender_cash(game, corporation)
    closing.withdraw(game, corporation)
    game.closed |= {corporation}


def _joint_stake(game: State, holder: Entity, first: Corporation, second: Corporation) -> int:
    return certificates.percent_held(game, holder, first) + certificates.percent_held(game, holder, second)


def _can_absorb(game: State, buyer: Corporation, target: Corporation) -> bool:
    president, hexes = (
        game.owner[buyer],
        {city.hex for each in (buyer, target) for city in stations.cities_of(game, each)},
    )
    assert president
    has_majority = 2 * _joint_stake(game, president, buyer, target) > 200 - _joint_stake(game, POOL, buyer, target)
    return has_majority and target in game.last_run and len(hexes) <= len(game.tokens[buyer])


def _exchange_shares(game: State, buyer: Corporation, target: Corporation) -> bool:
    """Two old shares make one new. Say whether the president could afford to round an odd one up."""
    president, charter = game.owner[buyer], game.charter[buyer]
    assert isinstance(president, Player)
    due = {each: _joint_stake(game, each, buyer, target) // 2 for each in turns.clockwise_from(game, president)}
    for player in due:
        certificates.hand_over(game, certificates.held(game, player, buyer), player, POOL)
    if due[president] >= charter.president_percent:
        certificates.hand_over(
            game, [cert for cert in certificates.held(game, POOL, buyer) if cert.president], POOL, president
        )
    for player, percent in due.items():
        while certificates.percent_held(game, player, buyer) + charter.share_percent <= percent:
            certificates.hand_over(game, certificates.held(game, POOL, buyer)[:1], POOL, player)

    half_price, president_kept_up = game.price[buyer].price // 2, True
    for player in (player for player, percent in due.items() if percent % charter.share_percent):
        if game.cash[player] >= half_price and certificates.held(game, POOL, buyer):
            game.note("{} pays {:$} to round an odd share up", player, half_price)
            money.pay(game, player, half_price)
            certificates.hand_over(game, certificates.held(game, POOL, buyer)[:1], POOL, player)
        else:
            game.note("{} receives {:$} for an odd share", player, half_price)
            money.pay(game, BANK, half_price, player)
            president_kept_up &= player is not president
    return president_kept_up


def _take_assets(game: State, buyer: Corporation, target: Corporation) -> None:
    money.surrender_cash(game, target, buyer)
    game.has_run = game.has_run.difference(game.trains[target])
    for train in game.trains[target]:
        depot.give(game, train, buyer)
    for old in game.tokens[target]:
        city, new = game.placed.get(old), stations.next_token(game, buyer)
        if city and new and all(own.hex is not city.hex for own in stations.cities_of(game, buyer)):
            stations.substitute(game, old, new)


class AcquireStep(Step):
    task = "acquire a corporation"

    def __init__(self, within_reach: Callable[[State], Sequence[Entity]], **options: Any) -> None:
        """`within_reach` gives the part of the operating order from which this step may acquire."""
        super().__init__(**options)
        self.within_reach = within_reach

    def buyer(self, game: State) -> Corporation:
        buyer = turns.current(game)
        assert isinstance(buyer, Corporation)
        return buyer

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[self.buyer(game)] if _AT_HALF_PRICE[game] else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (BuyShares, Pass) if _AT_HALF_PRICE[game] else (Merge, Pass)

    @override
    def finish(self, game: State) -> None:
        _AT_HALF_PRICE[game] = False
        super().finish(game)

    def list_merge(self, game: State, buyer: Corporation) -> Iterator[Merge]:
        if buyer in game.last_run:
            cities = (stop for stop in reach.of(game, buyer).stops if stop.is_city)
            met = {token.owner for city in cities for token in game.slots[city] if token}
            for target in self.within_reach(game):
                if isinstance(target, Corporation) and target in met and _can_absorb(game, buyer, target):
                    yield Merge(buyer, target)

    def on_merge(self, game: State, action: Merge) -> None:
        buyer, target = self.buyer(game), action.corporation
        if target is None or Merge(buyer, target) not in self.list_merge(game, buyer):
            raise IllegalAction(f"{buyer} cannot acquire {target or 'that'} now")
        low, high = sorted(game.price[each].price for each in (buyer, target))
        closing.announce_merger(game, buyer, target)
        market.put_marker(game, buyer, game.rules.market.at_most(low + high // 2))
        game.note("{}'s share price becomes {:$}", buyer, game.price[buyer].price)
        _AT_HALF_PRICE[game] = _exchange_shares(game, buyer, target)
        _take_assets(game, buyer, target)
        dissolve(game, target)
        if max(certificates.player_stakes(game, buyer).values()) < game.charter[buyer].president_percent:
            dissolve(game, buyer)
            self.finish(game)
        elif not _AT_HALF_PRICE[game]:
            self.finish(game)

    def list_buy_shares(self, game: State, president: Entity) -> list[BuyShares]:
        buyer = self.buyer(game)
        return [
            BuyShares(president, share)
            for share in certificates.one_of_each_size(game, POOL, buyer)
            if not share.presidents_cert and game.cash[president] >= game.price[buyer].price // 2
            if not trading.gain_objection(game, president, share, False)
        ]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        president, buyer = action.entity, self.buyer(game)
        share = issues.one_of(game, action.shares, [each.shares for each in self.list_buy_shares(game, president)])
        trading.buy(game, president, share, certificates.price_of(game, share) // 2)
        at_limit = certificates.percent_held(game, president, buyer) >= game.charter[buyer].max_ownership_percent
        if at_limit or game.cash[president] < game.price[buyer].price // 2:
            self.finish(game)
