"""One operating round follows another. Minor nationals go first, and then all else by share price."""

from convert18.kit import (
    Cell,
    Entity,
    OperatingRound,
    Operator,
    Round,
    RoundTable,
    Rulebook,
    State,
    as_operator,
    closing,
    faults,
    market,
    operators,
    presidency,
    progress,
    schedule,
    standard,
    turns,
)
from convert18.rules.g_1866 import regions, turn_tokens

_PLACED_BY = RoundTable[Entity, Cell | None](None)  # The share price by which each got its place in this round.
_LAST_ROUND_OF_LOCALS = 2


class NumberedRound(OperatingRound):
    label = "OR"


def add_to(book: Rulebook) -> None:
    book.round("operating").on_begin(_note_prices)
    book.replace(operators.operating_order, _operating_order)
    book.replace(operators.reorder_remaining_operators, _sort_the_rest)
    book.replace(schedule.wrap_up, _wrap_up)
    book.replace(schedule.begin_usual_round, _next_round)
    book.adjust(presidency.seats_apart, _tokens_apart)


def _operating_order(game: State) -> list[Operator]:
    floated = [each for each in game.corporations if each in game.floated]
    minors = [each for each in floated if regions.kind(game, each) == regions.MINOR]
    others = [*(each for each in floated if each not in minors), *turn_tokens.IN_PLAY[game]]
    return [*minors, *market.by_share_price(game, others)]


def _note_prices(game: State) -> None:
    for operator in map(as_operator, game.order[game.position :]):
        if regions.kind(game, operator) != regions.MINOR:
            _PLACED_BY[game, operator] = game.price[operator]


def _sort_the_rest(game: State) -> None:
    rest = market.by_share_price(game, map(as_operator, turns.later(game)))
    if len(rest) > 1:
        if not game.closed.isdisjoint(rest):
            faults.SITE_FAULT[game] = "it cannot sort the operating order while a closed corporation waits in it"
        turns.reorder(game, (*game.order[: game.position + 1], *rest), turns.current(game))
        for operator in rest:
            _PLACED_BY[game, operator] = game.price.get(operator)


def admit_newcomers(game: State) -> None:
    """What has just started operates in this round if play has yet to come to its price. Germany and Italy never do."""
    current, order = turns.current(game), list(game.order)
    unions = (game.rules.constants["GERMANY_NATIONAL"], game.rules.constants["ITALY_NATIONAL"])
    for newcomer in _operating_order(game):
        if newcomer in order:
            continue
        if newcomer.id in unions:
            ahead = [regions.kind(game, each) == regions.MINOR for each in order]
        else:
            cell = game.price[newcomer]
            placed = (_PLACED_BY[game, each] for each in order)
            ahead = [not other or (-other.price, other.row) <= (-cell.price, cell.row) for other in placed]
            _PLACED_BY[game, newcomer] = cell
        order.insert([*ahead, False].index(False), newcomer)
    turns.reorder(game, order, current)


def _wrap_up(game: State) -> None:
    if game.round.kind == "operating" and game.turn == _LAST_ROUND_OF_LOCALS:
        while game.upcoming[0].symbol == game.rules.constants["LOCAL_TRAIN"]:
            progress.export(game)
    if turn_tokens.SOLD[game]:
        standard(closing.close_worthless)(game)  # The site looks for them whenever anything leaves the market.


def _next_round(game: State, last: Round) -> None:
    game.turn += last.kind == "operating"
    schedule.begin_round(game, "operating", 1)


def _tokens_apart(game: State, president: Entity | None, rival: Entity, by_seat: int) -> int:
    """A tie for a presidency goes to whoever has the next stock turn."""
    earlier = turns.earlier(game) if game.position > 1 else ()  # The site overlooks a lone earlier turn.
    owners = [game.owner[each] for each in (*turns.later(game), *earlier) if turn_tokens.is_token(game, each)]
    if president is None or rival not in owners:
        return by_seat
    return 1 + len(set(owners[: owners.index(rival)]) - {president})
