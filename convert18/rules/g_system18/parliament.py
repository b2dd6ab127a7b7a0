"""Parliament sits before each stock round, and auctions the charters without which no corporation can start."""

from convert18.kit import (
    Company,
    Corporation,
    Entity,
    Round,
    Rulebook,
    State,
    companies,
    operators,
    override,
    schedule,
    standard,
)
from convert18.mechanics.auctions import OPENER
from convert18.rules.g_system18.auction import UpwardsAuctionStep


def rules(book: Rulebook) -> None:
    book.set(cert_limit_includes_privates=False)
    book.set_round("initial", Parliament([CharterAuctionStep()]))
    book.replace(schedule.wrap_up, _wrap_up)
    book.replace(schedule.begin_usual_round, _begin_usual_round)
    book.adjust(operators.can_start, _holds_charter)
    book.after(operators.after_par, lambda game, corporation: companies.close(game, _charter(game, corporation)))
    book.round("stock").on_end(_lapse)


class Parliament(Round):
    title = "Parliament round"
    label = "PR"


class CharterAuctionStep(UpwardsAuctionStep):
    """It goes on from whoever opened the last auction, until nobody opens another."""

    @override
    def reopen(self, game: State, after: Entity) -> None:
        super().reopen(game, OPENER[game] or after)

    @override
    def all_passed(self, game: State) -> None:
        self.finish(game)


def _wrap_up(game: State) -> None:
    """Parliament leaves the priority where it is."""
    if not isinstance(game.round, Parliament):
        standard(schedule.wrap_up)(game)


def _begin_usual_round(game: State, last: Round) -> None:
    if last.kind == "operating" and game.round_number >= game.set_length:
        game.turn += 1
        schedule.begin_round(game, "initial", 1)
    else:
        standard(schedule.begin_usual_round)(game, last)


def _charter(game: State, corporation: Corporation) -> Company:
    return game.rules.companies[corporation.id]


def _holds_charter(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and game.owner[_charter(game, corporation)] is founder


def _lapse(game: State) -> None:
    for player in game.players:
        for charter in game.privates[player]:
            companies.give(game, charter, None)
            game.note("{} has not used the {}, which lapses", player, charter)
