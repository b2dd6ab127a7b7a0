"""The opening for two: an open draft, with operating rounds between its passes until every company is sold."""

from convert18.kit import Pass, Round, Rulebook, State, opening, override, schedule, standard
from convert18.mechanics import draft

_DRAFT_TURN = 0


def rules(book: Rulebook) -> None:
    book.use_steps(Draft2pDistribution=DraftStep)
    book.after(opening.set_up, _start_before_first_turn)
    book.replace(draft.may_pass, lambda game: any(game.privates[player] for player in game.players))
    book.replace(schedule.reorder_players, _keep_seats_while_drafting)
    book.replace(schedule.begin_usual_round, _alternate_with_the_draft)


class DraftStep(draft.OpenDraftStep):
    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if len(draft.DECK[game]) == 1:
            self.refuse_last_company(game)
        else:
            super().on_pass(game, action)


def _start_before_first_turn(game: State) -> None:
    game.turn = _DRAFT_TURN


def _keep_seats_while_drafting(game: State) -> None:
    if game.turn != _DRAFT_TURN:
        standard(schedule.reorder_players)(game)


def _alternate_with_the_draft(game: State, last: Round) -> None:
    if game.turn != _DRAFT_TURN or (last.kind == "operating" and game.round_number < game.set_length):
        standard(schedule.begin_usual_round)(game, last)
    elif last.kind == "operating":
        schedule.begin_round(game, "initial", 1)
    elif draft.DECK[game]:
        schedule.begin_round(game, "operating", 1)
    else:
        game.turn += 1
        schedule.begin_round(game, "stock", 1)
