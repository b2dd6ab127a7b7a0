"""The opening for two: an open draft, with operating rounds between its passes until every company is sold."""

from convert18.kit import Pass, Rulebook, State, opening, override, schedule, standard
from convert18.mechanics import draft

_DRAFT_TURN = 0


def rules(book: Rulebook) -> None:
    book.use_steps(Draft2pDistribution=DraftStep)
    book.after(opening.set_up, _start_before_first_turn)
    book.replace(schedule.next_round, _next_round)


class DraftStep(draft.OpenDraftStep):
    @override
    def may_pass(self, game: State) -> bool:
        return any(game.privates[player] for player in game.players)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if len(draft.DECK[game]) == 1:
            self.refuse_last_company(game)
        else:
            super().on_pass(game, action)


def _start_before_first_turn(game: State) -> None:
    game.turn = _DRAFT_TURN


def _next_round(game: State) -> None:
    if game.turn != _DRAFT_TURN:
        standard(schedule.next_round)(game)
    elif game.round.kind == "operating" and game.round_number < game.set_length:
        schedule.begin_round(game, "operating", game.round_number + 1)
    elif game.round.kind == "operating":
        schedule.begin_round(game, "initial", 1)
    elif draft.DECK[game]:
        schedule.begin_round(game, "operating", 1)
    else:
        game.turn += 1
        schedule.begin_round(game, "stock", 1)
