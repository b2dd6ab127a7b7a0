"""Starting a corporation: the auction, its size, and paying the bid with cash and private companies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Assign,
    Bid,
    Cell,
    Choose,
    Company,
    Corporation,
    Entity,
    Hex,
    Offers,
    Operator,
    Par,
    Pass,
    StandingBid,
    State,
    TurnVar,
    abilities,
    as_operator,
    certificates,
    companies,
    market,
    money,
    operators,
    override,
    rule,
    stations,
    stock_turn,
    trading,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, StockTurnWithBids
from convert18.rules.families.g_1817 import charters

FOUNDING = TurnVar[Corporation | None](None)  # It has been won, and its president is setting it up.
_SIZED = TurnVar(False)


def open_cities(game: State, corporation: Operator) -> Sequence[Hex]:
    """The hexes on which a corporation could have its home."""
    free = (city for city, slots in game.slots.items() if None in slots)
    return list({city.hex: None for city in free if not stations.token_objection(game, city, corporation)})


@rule
def sizes(game: State, corporation: Corporation) -> Sequence[int]:
    """The numbers of shares with which a corporation may start."""
    allowed: Sequence[int] = game.phase.extras["corporation_sizes"]
    return allowed


@rule
def use_on_founding(game: State, company: Company, corporation: Corporation) -> None:
    """A company has gone into a new corporation."""
    for ability in abilities.usable(game, company, "additional_token"):
        stations.add_token(game, corporation)
        abilities.use(game, ability)


@rule
def open_for_business(game: State, corporation: Corporation) -> None:
    """The president has finished setting a corporation up."""
    game.note("{} starts with {:$}", corporation, game.cash[corporation])
    charters.buy_first_tokens(game, corporation)


def _totals(values: Iterable[int]) -> list[int]:
    """What each selection of the values adds up to, lowest first."""
    totals = {0}
    for value in values:
        totals |= {total + value for total in totals}
    return sorted(totals)


class FoundingStep(StockTurnWithBids):
    least_bid = 100
    most_bid = 400

    @override
    def actor(self, game: State) -> Entity | None:
        corporation = FOUNDING[game]
        return game.owner[corporation] if corporation else super().actor(game)

    def founding_kinds(self, game: State, president: Entity) -> Offers:
        if not _SIZED[game]:
            return (Choose,)
        return (Assign,) if game.cash[president] < 0 else (Assign, Pass)

    @override
    def can_start_any(self, game: State, player: Entity) -> bool:
        return False

    # The auction

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return self.least_bid

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return self.bidding_power(game, bidder)

    def bidding_power(self, game: State, bidder: Entity) -> int:
        means = self.means(game, bidder)
        return 0 if means < self.least_bid or self.is_at_limit(game, bidder) else min(means, self.most_bid)

    def means(self, game: State, bidder: Entity) -> int:
        return game.cash[bidder] + sum([game.terms[company].value for company in game.privates[bidder]])

    def is_at_limit(self, game: State, bidder: Entity) -> bool:
        return certificates.certificate_count(game, bidder) >= certificates.certificate_limit(game, bidder)

    @override
    def can_bid_any(self, game: State, player: Entity) -> bool:
        """The site waits for a player who could bid, even with nothing left to start."""
        return self.bidding_power(game, player) >= self.least_bid

    def payable(self, game: State, bidder: Entity, amount: int) -> bool:
        """Companies count at face value and give no change, so some amounts cannot be made."""
        totals = _totals(game.terms[company].value for company in game.privates[bidder])
        return any(total <= amount <= total + game.cash[bidder] for total in totals)

    @override
    def bid_objection(self, game: State, bid: Bid) -> str | None:
        objection = super().bid_objection(game, bid)
        if objection is None and not self.payable(game, bid.entity, bid.price):
            return f"no companies and cash of {bid.entity} add up to {money.as_text(game, bid.price)}"
        return objection

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        bids = list(super().list_bid(game, bidder))
        if not bids or not (ON_THE_BLOCK[game] or stations.home_choices(game, as_operator(bids[0].lot))):
            return
        spans = self.payable_spans(game, bidder, bids[0].prices)
        for bid in bids:
            yield from (replace(bid, price=least, max_price=most) for least, most in spans)

    def payable_spans(self, game: State, bidder: Entity, prices: range) -> list[tuple[int, int]]:
        """The unbroken runs of prices that a bidder could pay."""
        spans: list[tuple[int, int]] = []
        for price in prices:
            if price <= game.cash[bidder] or self.payable(game, bidder, price):
                continues = spans and spans[-1][1] == price - prices.step
                spans.append((spans.pop()[0] if continues else price, price))
        return spans

    @override
    def open_with(self, game: State, bid: Bid) -> None:
        assert bid.corporation
        stock_turn.TRADES[game] = ()
        stations.place_home_token(game, bid.corporation)
        if not all(pending.hexes for pending in stations.PENDING[game]):
            raise IllegalAction("no city has room for another home station")
        super().open_with(game, bid)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Corporation)
        game.note("{} wins {} with a bid of {:$}", winner.bidder, lot, winner.price)
        cell = self.starting_cell(game, winner.price)
        market.set_par(game, lot, cell)
        trading.buy(game, winner.bidder, self.founding_bundle(game, lot), 0)
        operators.after_par(game, lot)
        stock_turn.TRADES[game] += (Par(winner.bidder, lot, cell),)
        FOUNDING[game] = lot
        self.fund(game, lot, winner)
        if len(game.phase.extras["corporation_sizes"]) == 1:
            self.set_size(game, lot, sizes(game, lot)[0])

    def starting_cell(self, game: State, bid: int) -> Cell:
        return game.rules.market.at_most(bid // 2)

    def fund(self, game: State, corporation: Corporation, winner: StandingBid) -> None:
        """The whole bid is paid in cash, and the corporation then buys companies to cover any overdraft."""
        money.force_payment(game, winner.bidder, winner.price, corporation)

    # Setting up

    def list_choose(self, game: State, president: Entity) -> list[Choose]:
        return [Choose(president, size) for size in sizes(game, _founding(game))]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = _founding(game)
        allowed = sizes(game, corporation)
        if type(action.choice) is not int or action.choice not in allowed:
            raise IllegalAction(f"{corporation} may start with {' or '.join(map(str, allowed))} shares")
        self.set_size(game, corporation, action.choice)

    def set_size(self, game: State, corporation: Corporation, size: int) -> None:
        if size != charters.size(game, corporation):
            charters.grow(game, corporation, size)
        _SIZED[game] = True
        self.open_if_ready(game, corporation)

    def subsidiaries(self, game: State, corporation: Corporation) -> Sequence[Company]:
        """The president's companies that are part of a selection which clears the overdraft and can be paid for."""
        president = game.owner[corporation]
        assert president
        values = {company: game.terms[company].value for company in game.privates[president]}
        least, most = -game.cash[president], game.cash[corporation]
        return [
            company
            for company, value in values.items()
            if any(
                least <= value + total <= most
                for total in _totals(values[other] for other in values if other is not company)
            )
        ]

    def list_assign(self, game: State, president: Entity) -> list[Assign]:
        return [Assign(president, company) for company in self.subsidiaries(game, _founding(game))]

    def on_assign(self, game: State, action: Assign) -> None:
        corporation, company = _founding(game), action.target
        if not isinstance(company, Company) or company not in self.subsidiaries(game, corporation):
            raise IllegalAction(f"{company} cannot go towards the bid for {corporation}")
        value = game.terms[company].value
        companies.give(game, company, corporation)
        money.force_payment(game, corporation, value, action.entity)
        game.note("{} goes into {} for {:$}", company, corporation, value)
        use_on_founding(game, company, corporation)
        self.open_if_ready(game, corporation)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if corporation := FOUNDING[game]:
            self.open(game, corporation)
        else:
            super().on_pass(game, action)

    def open_if_ready(self, game: State, corporation: Corporation) -> None:
        if not self.subsidiaries(game, corporation):
            self.open(game, corporation)

    def open(self, game: State, corporation: Corporation) -> None:
        """This ends the turn of the player who began the auction."""
        FOUNDING[game], _SIZED[game] = None, False
        open_for_business(game, corporation)
        self.finish(game)


def _founding(game: State) -> Corporation:
    corporation = FOUNDING[game]
    assert corporation
    return corporation
