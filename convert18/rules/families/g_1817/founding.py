"""Starting a corporation: the auction, its size, and paying the bid with cash and private companies."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Assign,
    Bid,
    Bundle,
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
    Rulebook,
    StandingBid,
    State,
    Step,
    StockTurnStep,
    TurnVar,
    abilities,
    as_operator,
    auction,
    certificates,
    companies,
    events,
    market,
    money,
    operators,
    override,
    rule,
    stations,
    stock_turn,
    trading,
)
from convert18.mechanics import places
from convert18.mechanics.auctions import ON_THE_BLOCK, OpenAuction
from convert18.rules.families.g_1817 import charters

LEAST_BID = 100
_MOST_BID = 400

_FOUNDING = TurnVar[Corporation | None](None)  # It has been won, and its president is setting it up.
_SIZED = TurnVar(False)


def founding_rules(book: Rulebook) -> None:
    book.set(home_token_timing="bid")
    book.replace(stations.home_choices, open_cities)


def open_cities(game: State, corporation: Operator) -> Sequence[Hex]:
    """The hexes on which a corporation could have its home."""
    free = (city for city, slots in game.slots.items() if None in slots)
    return places.hexes_with_room(game, corporation, free)


# The auction


def means(game: State, bidder: Entity) -> int:
    """Cash, and companies at face value."""
    return game.cash[bidder] + sum([game.terms[company].value for company in game.privates[bidder]])


def is_at_limit(game: State, bidder: Entity) -> bool:
    return certificates.certificate_count(game, bidder) >= certificates.certificate_limit(game, bidder)


@rule
def bidding_power(game: State, bidder: Entity, lot: Entity | None) -> int:
    """The most that a player may bid for a corporation or, with none named, for any."""
    most = means(game, bidder)
    return 0 if most < LEAST_BID or is_at_limit(game, bidder) else min(most, _MOST_BID)


@rule
def least_raise(game: State) -> int:
    """By how much a bid for a corporation must beat the last."""
    return game.settings.min_bid_increment


@rule
def is_payable(game: State, bidder: Entity, amount: int) -> bool:
    """Companies count at face value and give no change, so some amounts cannot be made."""
    totals = _totals(game.terms[company].value for company in game.privates[bidder])
    return any(total <= amount <= total + game.cash[bidder] for total in totals)


def _totals(values: Iterable[int]) -> list[int]:
    """What each selection of the values adds up to, lowest first."""
    totals = {0}
    for value in values:
        totals |= {total + value for total in totals}
    return sorted(totals)


def _payable_spans(game: State, bidder: Entity, prices: range) -> list[tuple[int, int]]:
    """The unbroken runs of prices that a bidder could pay."""
    in_cash = range(prices.start, min(prices.stop, game.cash[bidder] + 1), prices.step)
    spans = [(in_cash[0], in_cash[-1])] if in_cash else []
    for price in prices[len(in_cash) :]:
        if is_payable(game, bidder, price):
            continues = spans and spans[-1][1] == price - prices.step
            spans.append((spans.pop()[0] if continues else price, price))
    return spans


@rule
def ask_for_home(game: State, corporation: Corporation, bid: Bid) -> None:
    """The player who opens an auction chooses the corporation's home."""
    stations.place_home_token(game, corporation)
    if not all(pending.hexes for pending in stations.PENDING[game]):
        raise IllegalAction("no city has room for another home station")


class FoundingAuction(OpenAuction):
    """The bidding within a stock turn, whose step hands its bids on to this one."""

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return [corporation for corporation in game.corporations if corporation not in game.started]

    @override
    def min_bid(self, game: State, lot: Entity) -> int:
        best = auction.highest_bid(game, lot)
        return best.price + least_raise(game) if best else LEAST_BID

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return bidding_power(game, bidder, lot)

    @override
    def bid_step(self, game: State) -> int:
        return least_raise(game) if game.settings.must_bid_increment_multiple else 1

    @override
    def bid_objection(self, game: State, bid: Bid) -> str | None:
        objection = super().bid_objection(game, bid)
        if objection is None and not is_payable(game, bid.entity, bid.price):
            return f"no companies and cash of {bid.entity} add up to {money.as_text(game, bid.price)}"
        return objection

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        lots = [lot] if (lot := ON_THE_BLOCK[game]) else self.auctionable(game, bidder)
        bid = next(self.bid_range(game, bidder, lots[0]), None) if lots else None  # All are on the same terms.
        if bid and (lot or stations.home_choices(game, as_operator(bid.lot))):
            spans = _payable_spans(game, bidder, bid.prices)
            for each in lots:
                assert isinstance(each, Corporation)
                yield from (
                    Bid(bidder, least, None, each, max_price=most, price_step=bid.price_step) for least, most in spans
                )

    @override
    def open_with(self, game: State, bid: Bid) -> None:
        assert bid.corporation
        stock_turn.TRADES[game] = ()
        ask_for_home(game, bid.corporation, bid)
        super().open_with(game, bid)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Corporation)
        found(game, lot, winner)


@rule
def found(game: State, corporation: Corporation, winner: StandingBid) -> None:
    """The winner of an auction takes the presidency, and begins to set the corporation up."""
    game.tell(events.AuctionWon(winner.bidder, corporation, winner.price))
    cell = starting_cell(game, winner.price)
    market.set_par(game, corporation, cell)
    trading.buy(game, winner.bidder, Bundle.of(corporation, certificates.held(game, corporation, corporation)[0]), 0)
    operators.after_par(game, corporation)
    stock_turn.TRADES[game] += (Par(winner.bidder, corporation, cell),)
    _FOUNDING[game] = corporation
    fund(game, corporation, winner)
    if len(game.phase.extras["corporation_sizes"]) == 1:
        set_size(game, corporation, sizes(game, corporation)[0])
        _open_if_ready(game, corporation)


@rule
def starting_cell(game: State, bid: int) -> Cell:
    """The share price that a winning bid gives."""
    return game.rules.market.at_most(bid // 2)


@rule
def fund(game: State, corporation: Corporation, winner: StandingBid) -> None:
    """The whole bid is paid in cash, and the corporation then buys companies to cover any overdraft."""
    money.force_payment(game, winner.bidder, winner.price, corporation)


# Setting up


@rule
def sizes(game: State, corporation: Corporation) -> Sequence[int]:
    """The numbers of shares with which a corporation may start."""
    allowed: Sequence[int] = game.phase.extras["corporation_sizes"]
    return allowed


@rule
def set_size(game: State, corporation: Corporation, size: int) -> None:
    """A new corporation's number of shares has been settled."""
    if size != charters.size(game, corporation):
        charters.grow(game, corporation, size)
    _SIZED[game] = True


@rule
def subsidiaries(game: State, corporation: Corporation) -> Sequence[Company]:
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


@rule
def use_on_founding(game: State, company: Company, corporation: Corporation) -> None:
    """A company has gone into a new corporation."""
    for ability in abilities.usable(game, company, "additional_token"):
        stations.add_token(game, corporation)
        abilities.use(game, ability)


@rule
def open_for_business(game: State, corporation: Corporation) -> None:
    """The president has finished setting a corporation up, which ends the turn of the player who began the auction."""
    _FOUNDING[game], _SIZED[game] = None, False
    game.note("{} starts with {:$}", corporation, game.cash[corporation])
    charters.buy_first_tokens(game, corporation)
    game.round.step(StockTurnStep).finish(game)


def _open_if_ready(game: State, corporation: Corporation) -> None:
    if not subsidiaries(game, corporation):
        open_for_business(game, corporation)


class SetUpStep(Step):
    """The new president chooses a size, and then the companies that go towards the bid."""

    task = "set the new corporation up"

    def corporation(self, game: State) -> Corporation:
        corporation = _FOUNDING[game]
        assert corporation
        return corporation

    @override
    def is_active(self, game: State) -> bool:
        return _FOUNDING[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[self.corporation(game)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        if not _SIZED[game]:
            return (Choose,)
        return (Assign,) if game.cash[entity] < 0 else (Assign, Pass)

    def list_choose(self, game: State, president: Entity) -> list[Choose]:
        return [Choose(president, size) for size in sizes(game, self.corporation(game))]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = self.corporation(game)
        allowed = sizes(game, corporation)
        if type(action.choice) is not int or action.choice not in allowed:
            raise IllegalAction(f"{corporation} may start with {' or '.join(map(str, allowed))} shares")
        set_size(game, corporation, action.choice)
        _open_if_ready(game, corporation)

    def list_assign(self, game: State, president: Entity) -> list[Assign]:
        return [Assign(president, company) for company in subsidiaries(game, self.corporation(game))]

    def on_assign(self, game: State, action: Assign) -> None:
        corporation, company = self.corporation(game), action.target
        if not isinstance(company, Company) or company not in subsidiaries(game, corporation):
            raise IllegalAction(f"{company} cannot go towards the bid for {corporation}")
        value = game.terms[company].value
        companies.give(game, company, corporation)
        money.force_payment(game, corporation, value, action.entity)
        game.note("{} goes into {} for {:$}", company, corporation, value)
        use_on_founding(game, company, corporation)
        _open_if_ready(game, corporation)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        open_for_business(game, self.corporation(game))
