"""The sealed bids for the order in which companies are chosen, and choosing a new corporation's size."""

from collections.abc import Iterable
from random import Random

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Choose,
    Company,
    Corporation,
    Entity,
    Offers,
    Par,
    Player,
    RoundVar,
    State,
    Step,
    StockTurnStep,
    TurnVar,
    company_sales,
    money,
    override,
    secrecy,
    standard,
    turns,
)
from convert18.mechanics import conversion

_HIGHEST_BID = 10

_SEALED = RoundVar[tuple[int, ...]](())  # In seating order.
_UNSIZED = TurnVar[Corporation | None](None)


def _own_bid(game: State, viewer: Player) -> dict[str, object]:
    bids = dict(zip(game.order, _SEALED[game], strict=False))
    return {"own_bid": bids.get(viewer), "bids_made": len(bids)}


def _guess_bids(game: State, viewer: Player, random: Random) -> None:
    possible = range(0, _HIGHEST_BID + 1, game.settings.min_bid_increment)
    bids = zip(game.order, _SEALED[game], strict=False)
    _SEALED[game] = tuple(bid if player is viewer else random.choice(possible) for player, bid in bids)


secrecy.hide(
    _SEALED, deal=_guess_bids, shown=_own_bid, moves=(Bid,), when=lambda game: len(_SEALED[game]) < len(game.order)
)


class SealedBidStep(Step):
    """Everyone pays their bid, and then takes one company, highest bidder first. The cheapest brings priority."""

    task = "bid, or choose a company"

    def is_bidding(self, game: State) -> bool:
        return len(_SEALED[game]) < len(game.order)

    def unsold(self, game: State) -> list[Company]:
        return [company for company in game.companies if not game.owner[company]]

    @override
    def actor(self, game: State) -> Entity | None:
        if self.is_bidding(game):
            return game.order[len(_SEALED[game])]
        choosers = (player for player in game.order if not game.privates[player])
        return max(choosers, key=lambda player: _SEALED[game][game.order.index(player)], default=None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid,) if entity is self.actor(game) else ()

    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        if self.is_bidding(game):
            return [Bid(player, 0, max_price=_HIGHEST_BID, price_step=game.settings.min_bid_increment)]
        return [Bid(player, game.terms[company].min_bid, company) for company in self.unsold(game)]

    def on_bid(self, game: State, bid: Bid) -> None:
        if self.is_bidding(game):
            self.seal(game, bid)
        elif bid.company is None or bid.company not in self.unsold(game):
            raise IllegalAction(f"{bid.lot} is not for sale")
        else:
            company_sales.sell_to_player(game, bid.company, bid.entity, game.terms[bid.company].min_bid)
            if bid.company is min(game.companies, key=lambda company: game.terms[company].min_bid):
                turns.give_turn_to(game, bid.entity)

    def seal(self, game: State, bid: Bid) -> None:
        if not 0 <= bid.price <= _HIGHEST_BID:
            raise IllegalAction(f"a bid is from nothing to {money.as_text(game, _HIGHEST_BID)}")
        game.note("{} makes a sealed bid", bid.entity)
        _SEALED[game] += (bid.price,)
        if not self.is_bidding(game):
            for player, price in zip(game.order, _SEALED[game], strict=True):
                money.pay(game, player, price)
                game.note("{} pays a bid of {:$}", player, price)


class SizingStockStep(StockTurnStep):
    """In a phase with two sizes of corporation, its founder chooses."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if _UNSIZED[game]:
            return (Choose,) if entity is self.actor(game) else ()
        return super().offers(game, entity)

    @override
    def start(self, game: State, action: Par) -> None:
        super().start(game, action)
        if len(game.phase.extras["corporation_sizes"]) > 1:
            _UNSIZED[game] = action.corporation

    def list_choose(self, game: State, player: Entity) -> Iterable[Choose]:
        return [Choose(player, size) for size in game.phase.extras["corporation_sizes"]]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation, sizes = _UNSIZED[game], game.phase.extras["corporation_sizes"]
        assert corporation
        if action.choice not in sizes:
            raise IllegalAction(f"a corporation has {' or '.join(map(str, sizes))} shares")
        if action.choice != game.charter[corporation].total_shares:
            standard(conversion.convert)(game, corporation)  # The new shares bring no money.
        _UNSIZED[game] = None
        turns.end_turn(game)  # Not `finish`: on the site, a founder who had passed before still counts as passed.
