"""Concessions, the rights to start the historical corporations: two ways to auction them, and how they lapse."""

from collections.abc import Iterator
from itertools import product
from random import Random

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Company,
    Corporation,
    Entity,
    Offers,
    Player,
    RoundTable,
    Rulebook,
    StandingBid,
    State,
    WaterfallAuctionStep,
    auction,
    companies,
    events,
    money,
    override,
    presidency,
    schedule,
    secrecy,
    standard,
    stock_round,
    turns,
)
from convert18.mechanics import merging, moves
from convert18.mechanics.moves.companies import BlindBid
from convert18.mechanics.standard_steps import NominationAuctionStep
from convert18.rules.g_1841 import control

_LEAST_BID = 20
_SEALED = RoundTable[Entity, tuple[int, ...]](())


def _forget_sealed_bids(game: State, viewer: Player, random: Random) -> None:
    for player, bids in _SEALED.items(game):
        if player is not viewer:
            _SEALED[game, player] = tuple(random.choice((0, _LEAST_BID)) for _ in bids)


secrecy.hide(_SEALED, deal=_forget_sealed_bids, moves=(BlindBid,))


def auctioned_and_traded(book: Rulebook) -> None:
    book.use_steps(ConcessionAuction=ConcessionAuctionStep, BlindAuction=BlindAuctionStep)
    if book.has_option("version_1"):
        moves.use(book, BlindBid)
    book.round("initial").on_end(_bank_takes_unsold)
    book.replace(schedule.reorder_players, _settle_priority)
    book.replace(companies.pay_revenues, lambda game: None)
    book.after(stock_round.end_stock_round, _pay_and_lapse)
    book.on_event("close_companies", _abolish)


def corporation_of(game: State, concession: Company) -> Corporation | None:
    return game.rules.corporations.get(concession.id)


def _bank_takes_unsold(game: State) -> None:
    for company in game.companies:
        if game.owner[company] is None:
            companies.give(game, company, BANK)


def _settle_priority(game: State) -> None:
    """After the open auction the poorest player leads, or among equals the one with the earliest concession."""

    def rank(player: Player) -> tuple[int, int]:
        return game.cash[player], min(map(game.companies.index, game.privates[player]), default=-1)

    if game.round.kind == "stock":
        standard(schedule.reorder_players)(game)
        return
    if "version_1" not in game.rules.setup.optional_rules:
        game.players = tuple(sorted(game.players, key=rank))
    game.tell(events.PriorityTaken(game.players[0]))


def _pay_and_lapse(game: State) -> None:
    standard(companies.pay_revenues)(game)
    for company in game.companies:
        corporation, owner = corporation_of(game, company), game.owner[company]
        if corporation and corporation not in game.started and isinstance(owner, Player):
            game.note("{} has not used {}, which returns to the bank", owner, company)
            companies.give(game, company, BANK)


def _abolish(game: State) -> None:
    """The largest holder of each historical corporation now presides, and those not yet started never will be."""
    for company in game.companies:
        if corporation := corporation_of(game, company):
            if corporation in game.started:
                presidency.settle_presidency(game, Bundle(corporation, POOL, (), 0), POOL)
            else:
                control.note_closure(game, corporation)
                merging.retire(game, corporation)
        companies.close(game, company)


class ConcessionAuctionStep(NominationAuctionStep):
    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return _LEAST_BID


class BlindAuctionStep(WaterfallAuctionStep):
    """Everyone bids in secret for all the concessions at once. Those who tie for one then bid for it in the open."""

    @override
    def actor(self, game: State) -> Entity | None:
        rivals = [
            (bid.price, game.players.index(bid.bidder))
            for bid in self.contested(game)
            if isinstance(bid.bidder, Player)
        ]
        return game.players[min(rivals)[1]] if rivals else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if auction.LOTS[game] and not auction.BIDS[game]:
            return (BlindBid,) if entity is self.actor(game) else ()
        return super().offers(game, entity)

    def list_blind_bid(self, game: State, player: Entity) -> Iterator[BlindBid]:
        """Each choice of concessions at the least bid stands for all higher bids on them."""
        choices = product((0, _LEAST_BID), repeat=len(auction.LOTS[game]))
        return (BlindBid(player, bids) for bids in choices if sum(bids) <= game.cash[player])

    def on_blind_bid(self, game: State, action: BlindBid) -> None:
        player, bids = action.entity, action.bids
        if len(bids) != len(auction.LOTS[game]):
            raise IllegalAction(f"there must be one bid for each of the {len(auction.LOTS[game])} concessions")
        if any(bid and bid < _LEAST_BID for bid in bids):
            raise IllegalAction(f"a bid is either nothing or at least {money.as_text(game, _LEAST_BID)}")
        if sum(bids) > game.cash[player]:
            raise IllegalAction(f"the bids come to more than {player} has")
        _SEALED[game, player] = bids
        game.note("{} hands in sealed bids", player)
        turns.advance(game)
        if len(_SEALED.items(game)) == len(game.players):
            self.open_bids(game)

    def open_bids(self, game: State) -> None:
        sealed = dict(_SEALED.items(game))
        _SEALED.clear(game)
        for number, lot in enumerate(auction.LOTS[game]):
            bids = [StandingBid(player, lot, prices[number]) for player, prices in sealed.items() if prices[number]]
            for bid in bids:
                game.tell(events.BidPlaced(*bid))
            best = [bid for bid in bids if bid.price == max(each.price for each in bids)]
            if len(best) == 1:
                self.award(game, best[0].bidder, lot, best[0].price)
            else:
                auction.BIDS[game] += tuple(best)
        auction.LOTS[game] = tuple(lot for lot in auction.LOTS[game] if auction.bids_on(game, lot))
        game.players = tuple(sorted(game.players, key=lambda player: (sum(sealed[player]), sealed[player])))[::-1]
