"""The order of rounds: bids for a premium, a draft, and an auction of concessions before each stock round."""

from collections.abc import Iterator, Sequence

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
    Round,
    RoundVar,
    Rulebook,
    State,
    Step,
    auction,
    companies,
    events,
    money,
    override,
    phases,
    schedule,
    turns,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.standard_steps import NominationAuctionStep
from convert18.rules.g_1873 import concessions, mines
from convert18.rules.g_1873.charters import in_receivership

PREMIUM = GameVar[int | None](None)  # The highest bid, and then what each purchase in the draft costs on top.
BIDDERS = RoundVar[tuple[Player, ...]](())  # Who is still in, next to speak first.
DROPPED_OUT = RoundVar[tuple[Player, ...]](())
DRAFT_BEGUN = RoundVar(False)


def premium_draft_and_concessions(book: Rulebook) -> None:
    book.set_round("initial", Round([PremiumStep()]))
    book.set_round("draft", DraftRound([DraftStep()]))
    book.set_round("concessions", Round([NominationAuctionStep()]))
    book.round("draft").on_end(close_unsold_mines)
    book.set(next_sr_player_order="most_cash")
    book.replace(auction.opening_lots, lots)
    book.replace(schedule.next_round, next_round)
    book.end_when("phase_five", lambda game: phases.has_reached(game, game.rules.constants["DIESEL_PURCHASE_ON"]))
    show_figures(book, _show_premium)


def next_round(game: State) -> None:
    if game.round.kind == "stock":
        settle_stock_round(game)
        schedule.begin_round(game, "operating", 1)
    elif game.round.kind != "operating":
        schedule.begin_round(game, "draft" if game.round.name == "initial" else "stock", 1)
    elif game.round_number < game.set_length:
        schedule.begin_round(game, "operating", game.round_number + 1)
    else:
        game.turn += 1
        schedule.begin_round(game, "concessions", 1)


def settle_stock_round(game: State) -> None:
    for player in game.players:
        for company in game.privates[player]:
            companies.give(game, company, None)
            game.note("{} forfeits {}", player, company)
    schedule.wrap_up(game)
    if game.phase.name == game.rules.constants["DIESEL_PRE_PHASE"]:
        phases.begin(game, game.rules.phases[game.phase.index + 1])


def lots(game: State) -> Sequence[Company]:
    """The concessions that have come due, and an option on each corporation in receivership."""
    due = (each for each in game.corporations if in_receivership(game, each) or concessions.is_on_offer(game, each))
    return [game.rules.companies[each.id] for each in due]


def _show_premium(game: State) -> Figures:
    if game.round.name in ("initial", "draft") and (premium := PREMIUM[game]) is not None:
        yield BANK, "Premium", money.as_text(game, premium)


class PremiumStep(Step):
    """The later that a player drops out, the earlier they draft."""

    task = "bid for the premium"

    @override
    def begin_round(self, game: State) -> None:
        BIDDERS[game] = game.players

    @override
    def actor(self, game: State) -> Entity | None:
        return next(iter(BIDDERS[game]), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if entity is self.actor(game) else ()

    def amounts(self, game: State, bidder: Entity) -> range:
        """The winner must buy something, so has to keep the price of the cheapest lot."""
        step, premium = game.rules.constants["G1873::Step::Premium::MIN_BID_RAISE"], PREMIUM[game]
        cheapest = min(game.terms[company].value for company in game.companies)
        return range(0 if premium is None else premium + step, game.cash[bidder] - cheapest + 1, step)

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        if amounts := self.amounts(game, bidder):
            yield Bid(bidder, amounts[0], max_price=amounts[-1], price_step=amounts.step)

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.price not in (amounts := self.amounts(game, bid.entity)):
            raise IllegalAction(f"a bid is from {amounts.start} to {amounts.stop - 1}, in steps of {amounts.step}")
        game.note("{} bids a premium of {:$}", bid.entity, bid.price)
        PREMIUM[game], BIDDERS[game] = bid.price, (*BIDDERS[game][1:], BIDDERS[game][0])
        self.settle(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        DROPPED_OUT[game] += BIDDERS[game][:1]
        BIDDERS[game] = BIDDERS[game][1:]
        self.settle(game)

    def settle(self, game: State) -> None:
        if len(BIDDERS[game]) <= (PREMIUM[game] is not None):
            game.players = (*BIDDERS[game], *reversed(DROPPED_OUT[game]))
            PREMIUM[game], BIDDERS[game] = PREMIUM[game] or 0, ()
            game.note("The premium is {:$}", PREMIUM[game])
            game.tell(events.PriorityTaken(game.players[0]))


class DraftRound(Round):
    title = "Draft round"


class DraftStep(Step):
    """The first player must buy. The premium falls whenever all have passed, and the draft ends if there is none."""

    task = "buy a mine or a concession"

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = (*(game.rules.companies[mine.id] for mine in game.minors), *lots(game))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not auction.LOTS[game] or turns.everyone_passed(game):
            return ()
        return (Bid, Pass) if DRAFT_BEGUN[game] else (Bid,)

    def list_bid(self, game: State, buyer: Entity) -> Iterator[Bid]:
        budget = game.cash[buyer] - (PREMIUM[game] or 0)
        return (Bid(buyer, value, lot) for lot in auction.LOTS[game] if (value := game.terms[lot].value) <= budget)

    def on_bid(self, game: State, bid: Bid) -> None:
        buyer, company = bid.entity, bid.company
        if company is None or company not in auction.LOTS[game]:
            raise IllegalAction(f"{bid.lot} is not in the draft")
        if bid.price != game.terms[company].value:
            raise IllegalAction(f"{company} costs {money.as_text(game, game.terms[company].value)} before the premium")
        price = bid.price + (PREMIUM[game] or 0)
        money.pay(game, buyer, price)
        game.tell(events.CompanyBought(buyer, company, BANK, price))
        auction.LOTS[game], DRAFT_BEGUN[game] = tuple(lot for lot in auction.LOTS[game] if lot is not company), True
        if mine := game.rules.minors.get(company.id):
            game.owner[mine] = buyer
            game.floated |= {mine}
            companies.remove_from_game(game, company)
        else:
            companies.give(game, company, buyer)
        turns.withdraw_pass(game, buyer)
        turns.advance(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
        turns.advance(game)
        if turns.everyone_passed(game) and (premium := PREMIUM[game]):
            PREMIUM[game] = premium - game.rules.constants["G1873::Step::Draft::PREMIUM_REDUCTION"]
            game.note("All have passed, and the premium falls to {:$}", PREMIUM[game])
            turns.clear_passes(game)


def close_unsold_mines(game: State) -> None:
    for company in auction.LOTS[game]:
        if mine := game.rules.minors.get(company.id):
            companies.remove_from_game(game, company)
            mines.close(game, mine)
