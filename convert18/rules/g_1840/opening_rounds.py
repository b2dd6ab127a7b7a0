"""The auction of the private companies, and the choice of seats that follows it."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Choose,
    Company,
    Entity,
    Offers,
    Pass,
    Round,
    RoundTable,
    StandingBid,
    State,
    Step,
    auction,
    companies,
    override,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, OPENER, SelectionAuctionStep

_SEATS = RoundTable[Entity, int | None](None)


class CompanyAuctionStep(SelectionAuctionStep):
    """The players put companies up in turn. One whose auction ends with a bid, and not with a pass, chooses again."""

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = tuple(sorted(game.companies, key=lambda company: game.terms[company].value))

    @override
    def open_auction(self, game: State, lot: Entity) -> None:
        turns.clear_passes(game)
        super().open_auction(game, lot)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        was_bidding = ON_THE_BLOCK[game]
        super().on_pass(game, action)
        if was_bidding and not ON_THE_BLOCK[game]:
            turns.advance(game)

    @override
    def next_selector(self, game: State) -> None:
        turns.advance(game)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Company)
        auction.LOTS[game] = tuple(other for other in auction.LOTS[game] if other is not lot)
        self.hand_over(game, lot, winner)
        if OPENER[game]:
            turns.give_turn_to(game, OPENER[game])

    @override
    def all_passed(self, game: State) -> None:
        """The cheapest company is marked down until the next player must take it. Once it is sold, the others pay."""
        turns.clear_passes(game)
        cheapest = min(game.companies, key=lambda company: game.terms[company].value)
        if game.owner[cheapest]:
            companies.pay_revenues(game)
        else:
            auction.mark_down(game, cheapest)
            if game.terms[cheapest].min_bid <= 0:
                turns.advance(game)
                self.award(game, cheapest, StandingBid(turns.current(game), cheapest, 0))
        turns.advance(game)


class SeatingRound(Round):
    title = label = "Choice of seats"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return sorted(game.players, key=game.cash.__getitem__)


class ChooseSeatStep(Step):
    """The poorest chooses first, and the richest gets the place that is left."""

    task = "choose a place in the first stock round"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def free_seats(self, game: State) -> list[int]:
        taken = dict(_SEATS.items(game)).values()
        return [seat for seat in range(len(game.players)) if seat not in taken]

    def list_choose(self, game: State, player: Entity) -> Iterator[Choose]:
        return (Choose(player, seat) for seat in self.free_seats(game))

    def on_choose(self, game: State, action: Choose) -> None:
        if type(action.choice) is not int or action.choice not in self.free_seats(game):
            raise IllegalAction(f"the free places, counted from 0, are {', '.join(map(str, self.free_seats(game)))}")
        self.seat(game, action.choice)
        turns.advance(game)
        if not turns.later(game):
            self.seat(game, *self.free_seats(game))
            game.players = tuple(sorted(game.players, key=lambda player: _SEATS[game, player] or 0))
            self.finish(game)

    def seat(self, game: State, seat: int) -> None:
        _SEATS[game, turns.current(game)] = seat
        game.note("{} takes place {}", turns.current(game), seat + 1)


def seat_words(game: State, action: Action, words: tuple[str, ...]) -> tuple[str, ...]:
    return ("choose a place", f"place {action.choice + 1}") if isinstance(action, Choose) else words
