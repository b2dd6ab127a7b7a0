"""Upstream's less common standard steps, with which a title that has no rule code may still build its rounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Bidding,
    Company,
    CompanyStep,
    Corporation,
    Entity,
    Offers,
    Pass,
    RemoveToken,
    Round,
    Rulebook,
    StandingBid,
    State,
    Step,
    abilities,
    auction,
    companies,
    events,
    faults,
    money,
    override,
    stations,
    turns,
)
from convert18.mechanics import draft, moves
from convert18.mechanics.auctions import SelectionAuctionStep
from convert18.mechanics.corporate_holdings import CorporateBuyStep, CorporateSellStep
from convert18.mechanics.free_companies import AcquireCompanyStep
from convert18.mechanics.moves.companies import AcquireCompany
from convert18.mechanics.special_steps import SpecialBuyStep, SpecialChooseStep

__all__ = ["DraftRound", "NominationAuctionStep", "ReturnTokenStep", "add_actions"]


class DraftRound(Round):
    """The order may run to and fro (`snake_order`), or start one seat later each time round (`rotating_order`)."""

    title = "Draft round"

    @override
    def advance(self, game: State) -> None:
        if self.options.get("rotating_order") and not turns.later(game):
            turns.reorder(game, (*game.order[1:], game.order[0]), game.order[0])
            if not self.options.get("reverse_order"):
                game.players = (*game.players[1:], game.players[0])  # The site turns the seats along with the order.
        if self.options.get("snake_order"):
            draft.snake(game)
        else:
            super().advance(game)


class OneEachDraftStep(Step):
    """The players buy companies at face value until each has one. The rest leave the game."""

    task = "choose a company"

    def is_over(self, game: State) -> bool:
        return all(game.privates[player] for player in game.players)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid,) if entity is self.actor(game) and not self.is_over(game) else ()

    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        unsold = (company for company in game.companies if game.owner[company] is None)
        return [
            Bid(player, game.terms[each].value, each) for each in unsold if game.terms[each].value <= game.cash[player]
        ]

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.company is None or bid not in self.list_bid(game, bid.entity):
            raise IllegalAction(f"{bid.lot} is not on offer at that price")
        _sell_bare(game, bid.company, bid.entity, bid.price)
        turns.advance(game)
        if self.is_over(game):
            game.companies = tuple(company for company in game.companies if game.owner[company])
            turns.give_turn_to(game, None)


def _sell_bare(game: State, company: Company, player: Entity, price: int) -> None:
    """On the site, no shares come with a company that is sold in these steps."""
    money.pay(game, player, price)
    companies.give(game, company, player)
    game.tell(events.CompanyBought(player, company, BANK, price))


class NominationAuctionStep(Bidding):
    """Each player in turn may put any company up for auction, until all have gone or everyone has passed."""

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = tuple(auction.opening_lots(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return min(auction.BIDS[game], key=lambda bid: bid.price).bidder if auction.BIDS[game] else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_open = auction.LOTS[game] and not turns.everyone_passed(game)
        return (Bid, Pass) if is_open and entity is self.actor(game) else ()

    def open_lots(self, game: State) -> list[Company]:
        return [lot for lot in auction.LOTS[game] if not auction.BIDS[game] or auction.BIDS[game][0].lot is lot]

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        for lot in self.open_lots(game):
            for bid in self.bid_range(game, bidder, lot):
                # With no rival, the site waits for the one bidder to drop out, and then fails.
                richest = max(game.cash[rival] for rival in game.order if rival is not bidder)
                if auction.BIDS[game] or bid.price < richest:
                    yield (
                        bid
                        if auction.BIDS[game]
                        else Bid(
                            bidder,
                            bid.price,
                            lot,
                            max_price=min(bid.prices[-1], richest - 1),
                            price_step=bid.price_step,
                        )
                    )

    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot not in self.open_lots(game):
            raise IllegalAction(f"{bid.lot} is not up for auction")
        opens = not auction.BIDS[game]
        turns.withdraw_pass(game, bid.entity)
        self.place_bid(game, bid)
        if opens:  # The others hold token bids, which set the order in which they are asked.
            seats = (*turns.later(game), *turns.earlier(game))
            rivals = [rival for rival in seats if game.cash[rival] > bid.price]
            auction.BIDS[game] += tuple(
                StandingBid(rival, bid.lot, place - len(rivals)) for place, rival in enumerate(rivals)
            )
            self.settle(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        if auction.BIDS[game]:
            auction.withdraw_bid(game, action.entity, auction.BIDS[game][0].lot)
            self.settle(game)
        else:
            turns.note_pass(game, action.entity)
            turns.advance(game)

    def settle(self, game: State) -> None:
        if len(auction.BIDS[game]) == 1:
            ((winner, lot, price),) = auction.BIDS[game]
            assert isinstance(lot, Company)
            auction.BIDS[game], auction.LOTS[game] = (
                (),
                tuple(other for other in auction.LOTS[game] if other is not lot),
            )
            _sell_bare(game, lot, winner, price)
            turns.advance(game)


class ReturnTokenStep(CompanyStep):
    """A company takes one of its corporation's stations off the map. The dearest token is the one that comes back."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken,) if isinstance(entity, Company) and abilities.usable(game, entity, "return_token") else ()

    def list_remove_token(self, game: State, company: Entity) -> list[RemoveToken]:
        owner = game.owner[company]
        cities = stations.cities_of(game, owner) if isinstance(owner, Corporation) else []
        return [
            RemoveToken(company, city, slot)
            for city in (cities if len(cities) > 1 else ())
            for slot, token in enumerate(game.slots[city])
            if token and token.owner is owner
        ]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        if action not in self.list_remove_token(game, action.entity):
            raise IllegalAction("that is not a station that its corporation can give up")
        chosen = game.slots[action.city][action.slot]
        assert chosen
        last = [token for token in game.tokens[chosen.owner] if token in game.placed][-1]
        city = game.placed[last]
        stations.lift(game, chosen)
        game.note("{} takes back its station on {}", chosen.owner, action.city.hex)
        if last is not chosen:
            stations.lift(game, last)
            stations.put(game, chosen, city)
        ability = abilities.usable(game, action.entity, "return_token")[0]
        if ability.reimburse and not last.price:
            faults.SITE_FAULT[game] = "it cannot refund a station that cost nothing"
        elif ability.reimburse:
            game.note("{} is refunded {:$} for the station", chosen.owner, last.price)
            money.pay(game, BANK, last.price, chosen.owner)
        abilities.use(game, ability)


STANDBY: Mapping[str, Callable[..., Round | Step]] = {
    "Round::Draft": DraftRound,
    "Step::AcquireCompany": AcquireCompanyStep,
    "Step::ConcessionAuction": NominationAuctionStep,
    "Step::CorporateBuyShares": CorporateBuyStep,
    "Step::CorporateSellShares": CorporateSellStep,
    "Step::ReturnToken": ReturnTokenStep,
    "Step::SelectionAuction": SelectionAuctionStep,
    "Step::SimpleDraft": OneEachDraftStep,
    "Step::SpecialBuy": SpecialBuyStep,
    "Step::SpecialChoose": SpecialChooseStep,
}


def add_actions(book: Rulebook) -> None:
    """For a title with no rules module, add the kinds of action that its steps take beyond the standard ones."""
    if book.has_step("AcquireCompany"):
        moves.use(book, AcquireCompany)
