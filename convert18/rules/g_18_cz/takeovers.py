"""Takeovers: after its run a corporation may buy a smaller one whole, and then converts or scraps its trains."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Corporation,
    DiscardTrain,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    TurnVar,
    as_operator,
    certificates,
    closing,
    depot,
    money,
    override,
    rule,
    stations,
    trains,
    turns,
)
from convert18.mechanics import company_prices, merging, moves, token_merging, train_export
from convert18.mechanics.moves.stock import BuyCorporation
from convert18.mechanics.moves.trains import SwapTrain
from convert18.rules.g_18_cz import fleets, sizes

_STATION_PRICE = 100  # Of each token that a corporation has left after a takeover.

INHERITED = TurnVar[tuple[Train, ...]](())  # The trains that came with a takeover, and may yet be converted.


def takeover_rules(book: Rulebook) -> None:
    moves.use(book, BuyCorporation, SwapTrain)
    book.use_steps(
        BuyCorporation=_TakeoverStep, UpgradeOrDiscardTrain=_ConvertStep, ReduceTokens=token_merging.ReduceTokensStep
    )
    book.after(token_merging.pool_tokens, _complete)


@rule
def targets(game: State, buyer: Operator) -> list[Corporation]:
    """The corporations that one could take over, money aside."""
    return [each for each in game.corporations if each in game.floated and sizes.of(game, each) < sizes.of(game, buyer)]


def _complete(game: State, buyer: Operator, bought: Sequence[Operator]) -> None:
    for token in stations.unplaced(game, buyer):
        stations.reprice(game, token, _STATION_PRICE)
    turns.reconsider(game)
    closing.close(game, bought[0])


class _TakeoverStep(Step):
    """The players are paid for each share: from half its price to one and a half times that."""

    task = "buy a corporation"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyCorporation, Pass) if entity is self.actor(game) and targets(game, as_operator(entity)) else ()

    def list_buy_corporation(self, game: State, buyer: Operator) -> Iterator[BuyCorporation]:
        for target in targets(game, buyer):
            least, most = company_prices.within_half(game.price[target].price)
            shares = sum(certificates.shares_held(game, player, target) for player in game.players)
            if least <= (most := min(most, game.cash[buyer] // shares)):
                yield BuyCorporation(buyer, least, target, max_price=most)

    def on_buy_corporation(self, game: State, action: BuyCorporation) -> None:
        buyer, target = as_operator(action.entity), action.corporation
        if target is None or target not in targets(game, buyer):
            raise IllegalAction(f"{buyer} can buy only {' or '.join(map(str, targets(game, buyer)))}")
        least, most = company_prices.within_half(game.price[target].price)
        if not least <= action.price <= most:
            raise IllegalAction(f"a share costs from {money.as_text(game, least)} to {money.as_text(game, most)}")
        for player in game.players:
            if amount := action.price * certificates.shares_held(game, player, target):
                money.pay(game, buyer, amount, player)
                game.note("{} pays {} {:$} for their shares of {}", buyer, player, amount, target)
        closing.announce_merger(game, buyer, target)
        INHERITED[game] = game.trains[target]
        merging.hand_over_assets(game, target, buyer)
        train_export.notice_limits(game)
        token_merging.lift_duplicates(game, buyer, [target])
        token_merging.merge_tokens(game, buyer, [target])


class _ConvertStep(Step):
    """A train is turned to the buyer's size for the difference in price. Within the limit, it may stay as it is."""

    task = "convert or scrap the trains that it has taken over"

    @override
    def is_active(self, game: State) -> bool:
        return bool(INHERITED[game])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (SwapTrain, DiscardTrain, *(() if trains.must_discard(game, as_operator(entity)) else (Pass,)))

    def list_swap_train(self, game: State, owner: Entity) -> Iterator[SwapTrain]:
        return self.workable(game, (SwapTrain(owner, train) for train in INHERITED[game]))

    def list_discard_train(self, game: State, owner: Entity) -> list[DiscardTrain]:
        return [DiscardTrain(owner, train) for train in INHERITED[game]]

    def on_swap_train(self, game: State, action: SwapTrain) -> None:
        owner, train = as_operator(action.entity), action.train
        self._settle(game, train)
        old, new = trains.model(game, train), fleets.side_for(game, train, owner)
        if new is None or fleets.has_rusted(game, new) or train not in game.trains[owner]:
            raise IllegalAction(f"train {train} cannot be converted")
        price = max(new.price - old.price, 0)
        money.pay(game, owner, price)
        game.note("{} converts a {} train to a {} for {:$}", owner, old.name, new.name, price)
        game.train_models[train] = new
        fleets.rust_older(game, train, owner)

    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        self._settle(game, action.train)
        game.note("{} scraps a {} train", action.entity, trains.model(game, action.train).name)
        depot.rust(game, action.train)

    def _settle(self, game: State, train: Train) -> None:
        if train not in INHERITED[game]:
            raise IllegalAction(f"train {train} did not come with the takeover")
        INHERITED[game] = tuple(other for other in INHERITED[game] if other is not train)

    @override
    def finish(self, game: State) -> None:
        INHERITED[game] = ()
