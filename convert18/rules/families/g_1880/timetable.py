"""Operating rounds follow each other to the end. A stock round breaks in whenever the last train of a kind goes."""

from convert18.kit import (
    Action,
    Entity,
    GameVar,
    OperatingRound,
    Operator,
    Round,
    Rulebook,
    State,
    Train,
    TurnVar,
    ending,
    flow,
    operating_round,
    operators,
    progress,
    schedule,
    standard,
    stations,
    turns,
)

_LAST_ROUNDS = 3

TRAIN_MARKER = GameVar[Operator | None](None)  # The last to buy a new train. The game ends after one of its turns.
FINAL_ROUND = GameVar[int | None](None)
INTERRUPTED_ROUND = GameVar[int | None](None)  # The latest.
_SOLD_OUT = GameVar[frozenset[str]](frozenset())
_HAS_DECIDED = TurnVar(False)
_RESUMES_WITH = TurnVar[Entity | None](None)


def add_to(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    book.replace(schedule.begin_usual_round, _operate_for_ever)
    book.after(progress.train_enters_play, _call_stock_round)
    book.before(flow.before_action, _note_decision)
    book.round("stock").on_end(_settle_priority)
    book.before(schedule.resume_round, _admit_new_corporations)
    book.on_event("signal_end_game", _signal_end)
    book.end_when("final_train", lambda game: FINAL_ROUND[game] is not None)
    book.replace(ending.is_due, lambda game, due: False)
    book.after(operating_round.end_operating, _end_after_marked_turn)


def calls_stock_round(game: State, train: Train) -> bool:
    """Whether the last of its kind is followed by a stock round."""
    return train.symbol not in game.rules.constants["TRAINS_NOT_TRIGGERING_SR"]


def _operate_for_ever(game: State, last: Round) -> None:
    if last.kind == "operating":
        schedule.begin_round(game, "operating", game.round_number + 1)
    else:
        standard(schedule.begin_usual_round)(game, last)


def _call_stock_round(game: State, train: Train, buyer: Operator | None) -> None:
    if train.symbol not in (game.upcoming[0].symbol, *_SOLD_OUT[game]) and calls_stock_round(game, train):
        _SOLD_OUT[game] |= {train.symbol}
        INTERRUPTED_ROUND[game] = game.round_number
        game.turn += 1
        game.note("The {} trains are sold out, so a stock round begins", train.symbol)
        schedule.interrupt(game, "stock")


def _note_decision(game: State, action: Action) -> None:
    _HAS_DECIDED[game] = True


def pass_over_the_idle(game: State) -> None:
    """If a turn with no decision calls the stock round, the site first moves on to an operator that has one.

    Those between lose their turns, and do not even withhold.
    """
    if game.interruption and not _HAS_DECIDED[game]:
        trial = game.copy()
        while turns.later(trial) and not any(step.is_active(trial) and step.waits(trial) for step in game.round.steps):
            turns.advance(trial)
            turns.begin_turn(trial)
            _RESUMES_WITH[game] = turns.current(trial)


def _settle_priority(game: State) -> None:
    if game.suspended:
        schedule.reorder_players(game)


def _admit_new_corporations(game: State) -> None:
    """Those whose slots come later still operate in this round."""
    order = operators.operating_order(game)
    turns.reorder(game, order, turns.current(game))
    if following := _RESUMES_WITH[game]:
        turns.give_turn_to(game, game.order[game.order.index(following) - 1])
        turns.end_turn(game)
    for operator in order:
        stations.place_home_token(game, operator)


def _signal_end(game: State) -> None:
    FINAL_ROUND[game] = game.round_number + _LAST_ROUNDS


def _end_after_marked_turn(game: State, operator: Operator) -> None:
    if game.round_number == FINAL_ROUND[game] and operator is TRAIN_MARKER[game]:
        ending.end_game(game, "final_train")
