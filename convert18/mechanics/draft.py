"""Drafts: the players take private companies in turn, at prices that nobody bids up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Company,
    Entity,
    GameVar,
    Offers,
    Pass,
    Player,
    RoundTable,
    RoundVar,
    State,
    Step,
    auction,
    chance,
    companies,
    company_sales,
    events,
    money,
    override,
    rule,
    secrecy,
    turns,
)

__all__ = [
    "DECK",
    "Draft",
    "HiddenDraftStep",
    "OpenDraftStep",
    "PricedDraftStep",
    "SnakeDraftStep",
    "close_undrafted",
    "ends_early",
    "is_blank",
    "may_pass",
    "shuffle",
    "shuffled_deck",
    "snake",
]

PRICE_CUT = 10  # Off the last company, each time that it is refused.
_MOST_DEALS = 1000

DECK = RoundVar[tuple[Company, ...]](())  # What nobody has taken yet.
_SHUFFLED = GameVar[tuple[Company, ...]](())
_PICKS = RoundTable[Entity, tuple[Company, ...]](())
_HEADING_BACK = RoundVar(False)


def shuffle(game: State) -> None:
    """Settle the order of the deck. Companies that leave the game afterwards drop out of it."""
    _SHUFFLED[game] = tuple(chance.shuffled(game, game.companies))


def shuffled_deck(game: State) -> tuple[Company, ...]:
    """The open companies, in the order in which they were shuffled."""
    return tuple(company for company in _SHUFFLED[game] if company not in game.closed)


@rule
def is_blank(game: State, company: Company) -> bool:
    """Whether a card is there only so that a player can take nothing, unseen."""
    return False


@rule
def ends_early(game: State) -> bool:
    """Whether an open draft is over although companies are left."""
    return False


@rule
def may_pass(game: State) -> bool:
    """Whether a player may take nothing. A hidden draft does not ask."""
    return True


def snake(game: State) -> None:
    """Move the turn on, to and fro along the order. At each end it stays once."""
    ahead = turns.earlier(game)[::-1] if _HEADING_BACK[game] else turns.later(game)
    if ahead:
        turns.give_turn_to(game, ahead[0])
    else:
        _HEADING_BACK[game] = not _HEADING_BACK[game]


class Draft(Step):
    """What all drafts share. The price in a `bid` is not read, since there is no choice of it."""

    task = "choose a company"

    def on_offer(self, game: State) -> Sequence[Company]:
        return DECK[game]

    def price(self, game: State, company: Company) -> int:
        return game.terms[company].min_bid

    def is_over(self, game: State) -> bool:
        return not DECK[game]

    def allows_pass(self, game: State) -> bool:
        return may_pass(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or self.is_over(game):
            return ()
        return (Bid, Pass) if self.allows_pass(game) else (Bid,)

    def list_bid(self, game: State, player: Entity) -> Iterable[Bid]:
        return self.workable(game, (Bid(player, self.price(game, each), each) for each in self.on_offer(game)))

    def list_pass(self, game: State, player: Entity) -> Iterator[Pass]:
        return self.workable(game, [Pass(player)])

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.company is None or bid.company not in self.on_offer(game):
            raise IllegalAction(f"{bid.lot} is not on offer")
        self.next_player(game)
        self.take(game, bid.entity, bid.company)

    def next_player(self, game: State) -> None:
        turns.advance(game)

    def take(self, game: State, player: Entity, company: Company) -> None:
        price = self.price(game, company)
        DECK[game] = tuple(other for other in DECK[game] if other is not company)
        if price < 0:
            money.pay(game, BANK, -price, player)
            game.note("{} is paid {:$} to take {}", player, -price, company)
        company_sales.sell_to_player(game, company, player, max(price, 0))

    def cut_price(self, game: State, company: Company, amount: int) -> None:
        auction.mark_down(game, company, amount)

    def refuse_last_company(self, game: State) -> None:
        """It gets cheaper. Once the cuts come to its face value, the next player must take it."""
        (company,) = DECK[game]
        self.cut_price(game, company, PRICE_CUT)
        self.next_player(game)
        if game.terms[company].min_bid == -game.rules.printed.terms[company].discount:
            self.take(game, turns.current(game), company)


class HiddenDraftStep(Draft):
    """Each player keeps one card of a hand and puts the rest under the deck. All pay at the end.

    The title calls `shuffle` at set-up.
    """

    @override
    def begin_round(self, game: State) -> None:
        DECK[game], _SHUFFLED[game] = shuffled_deck(game), ()

    def hand_size(self, game: State) -> int:
        return len(game.players) + 2

    @override
    def on_offer(self, game: State) -> Sequence[Company]:
        return DECK[game][: self.hand_size(game)]

    @override
    def is_over(self, game: State) -> bool:
        deck = DECK[game]
        return len(deck) < self.hand_size(game) and all(is_blank(game, card) for card in deck)

    @override
    def allows_pass(self, game: State) -> bool:
        return len(DECK[game]) == 1

    @override
    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        """A player who overspends could never settle up, so that is listed only where nothing else is."""
        spent = self.spent(game, player)
        bids = list(super().list_bid(game, player))
        return [bid for bid in bids if spent + bid.price <= game.cash[player]] or bids

    def spent(self, game: State, player: Entity) -> int:
        return sum(self.price(game, company) for company in _PICKS[game, player])

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        self.refuse_last_company(game)

    @override
    def take(self, game: State, player: Entity, company: Company) -> None:
        hand = self.on_offer(game)
        returned = [card for card in chance.shuffled(game, hand) if card is not company]
        DECK[game] = (*DECK[game][len(hand) :], *returned)
        _PICKS[game, player] += (company,)
        game.note("{} chooses a card", player)
        if self.is_over(game):
            turns.give_turn_to(game, None)
            self.settle_up(game)

    def settle_up(self, game: State) -> None:
        for player in game.order:
            for company in _PICKS[game, player]:
                if not is_blank(game, company):
                    company_sales.sell_to_player(game, company, player, self.price(game, company))

    def cards_seen(self, game: State, viewer: Player) -> Sequence[Company]:
        """The top of the deck: the hand of the player whose turn it is, or the last card, which lies face up."""
        return self.on_offer(game) if viewer is self.actor(game) or len(DECK[game]) == 1 else ()

    def deal_afresh(self, game: State, viewer: Player, random: Random) -> None:
        """Share out the unseen cards again, until everyone could pay for theirs and the draft still goes on."""
        seen = self.cards_seen(game, viewer)
        counts = {player: len(_PICKS[game, player]) for player in game.order if player is not viewer}
        unseen = [*DECK[game][len(seen) :], *(card for player in counts for card in _PICKS[game, player])]
        unseen.sort(key=lambda card: card.id)
        for _ in range(_MOST_DEALS):
            random.shuffle(unseen)
            cards = iter(unseen)
            for player, count in counts.items():
                _PICKS[game, player] = tuple(islice(cards, count))
            DECK[game] = (*seen, *cards)
            if not self.is_over(game) and all(self.spent(game, player) <= game.cash[player] for player in counts):
                return


def _is_hidden(game: State) -> bool:
    return any(isinstance(step, HiddenDraftStep) and not step.is_over(game) for step in game.round.steps)


def _shown(game: State, viewer: Player) -> dict[str, object]:
    return {
        "hand": tuple(game.round.step(HiddenDraftStep).cards_seen(game, viewer)),
        "deck_size": len(DECK[game]),
        "cards_taken": {player: len(_PICKS[game, player]) for player in game.order},
    }


def _deal_afresh(game: State, viewer: Player, random: Random) -> None:
    game.round.step(HiddenDraftStep).deal_afresh(game, viewer, random)


secrecy.hide(DECK, _PICKS, deal=_deal_afresh, shown=_shown, moves=(Bid,), when=_is_hidden)


class OpenDraftStep(Draft):
    """All that no player owns is on offer, until it has gone or everyone has passed."""

    @override
    def begin_round(self, game: State) -> None:
        unsold = (company for company in game.companies if not game.owner[company] and company not in game.closed)
        DECK[game] = tuple(sorted(unsold, key=lambda company: (self.price(game, company), company.name)))

    @override
    def is_over(self, game: State) -> bool:
        return not DECK[game] or turns.everyone_passed(game) or ends_early(game)

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        turns.withdraw_pass(game, bid.entity)
        super().on_bid(game, bid)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
        self.next_player(game)


class PricedDraftStep(OpenDraftStep):
    """An open draft whose bids must state the price, since the site charges whatever they state."""

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.company and bid.price != (price := self.price(game, bid.company)):
            raise IllegalAction(f"{bid.company} costs {money.as_text(game, price)}")
        super().on_bid(game, bid)


class SnakeDraftStep(OpenDraftStep):
    """An open draft that runs to and fro. The player at each end chooses twice, unless they pass."""

    @override
    def next_player(self, game: State) -> None:
        snake(game)

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        turns.clear_passes(game)
        super().on_bid(game, bid)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        super().on_pass(game, action)
        if self.actor(game) is action.entity:
            self.next_player(game)


def close_undrafted(game: State) -> None:
    """Close each company that nobody has taken."""
    for company in game.companies:
        if game.owner[company] is None and company not in game.closed:
            game.note("Nobody has taken {}, and it leaves the game", company)
            companies.close(game, company)
