"""Mississippi: homes and destinations are dealt, the seats are auctioned, and new trains come with a warranty."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import Entity, Rulebook, State, companies, events, override, schedule, standard
from convert18.rules.g_system18.auction import ConsecutiveAuctionStep
from convert18.rules.g_system18.maps.mississippi import destinations, warranties
from convert18.rules.g_system18.older_files import require


def rules(book: Rulebook) -> None:
    require(book, "corporations")
    book.setup = replace(book.setup, game_end={**book.setup.game_end, "bank": "full_or"})
    book.end_when("bank", _bank_broke_before_diesels)
    book.use_steps(OrderAuction=SeatAuctionStep)
    book.replace(schedule.reorder_players, _take_seats)
    destinations.rules(book)
    warranties.rules(book)


def _bank_broke_before_diesels(game: State) -> bool:
    return game.bank_broken and game.phase is not game.rules.phases[-1]


class SeatAuctionStep(ConsecutiveAuctionStep):
    """A player who has a seat bids no more."""

    @override
    def seating(self, game: State) -> Sequence[Entity]:
        return [player for player in game.order if not game.privates[player]]


def _take_seats(game: State) -> None:
    if game.round.name != "initial":
        standard(schedule.reorder_players)(game)
        return
    seats = {game.owner[seat]: number for number, seat in enumerate(game.companies)}
    game.players = tuple(sorted(game.players, key=lambda player: seats.get(player, len(seats))))
    for seat in game.companies:
        companies.close(game, seat)
    game.tell(events.PriorityTaken(game.players[0]))
