"""One stack for all the bid boxes. What nobody bids for soon leaves the game, which ends when the stack runs out."""

from collections.abc import Sequence

from convert18.kit import Company, Round, Rulebook, State, chance, companies, opening, schedule, standard, stock_round
from convert18.mechanics import bid_boxes, player_debts
from convert18.rules.families.g_1822 import boxes
from convert18.rules.families.g_1822.cards import is_concession, is_minor_card, is_private


def one_stack(book: Rulebook) -> None:
    count = book.setup.constants["BIDDING_BOX_MINOR_COUNT"]
    book.after(opening.set_up, lambda game: _shuffle(game, count))
    book.replace(bid_boxes.lots, lambda game: boxes.unsold(game)[:count])
    book.replace(boxes.minor_lots, lambda game: [card for card in bid_boxes.lots(game) if is_minor_card(game, card)])
    book.replace(stock_round.end_stock_round, _empty_boxes)
    book.end_when("bid_boxes", lambda game: len(bid_boxes.lots(game)) < count)


def two_stock_rounds(book: Rulebook) -> None:
    """The order of play, and debts, change only after the second."""

    def begin_next(game: State, last: Round) -> None:
        if last.kind == "stock" and not _is_second(game):
            schedule.begin_round(game, "stock", game.round_number + 1)
        else:
            standard(schedule.begin_usual_round)(game, last)

    def reorder(game: State) -> None:
        if _is_second(game):
            standard(schedule.reorder_players)(game)

    book.replace(schedule.begin_usual_round, begin_next)
    book.replace(schedule.reorder_players, reorder)


def _is_second(game: State) -> bool:
    return bool(game.round_number == game.rules.constants["STOCK_ROUND_COUNT"])


def _shuffle(game: State, box_count: int) -> None:
    """Only some of the private companies are used. A concession leads the boxes, and another the stack."""
    privates = chance.shuffled(game, [card for card in game.companies if is_private(game, card)])
    used = game.rules.constants["PRIVATES_IN_GAME"]
    for card in privates[used:]:
        game.note("{} is not in this game", card)
        companies.remove_from_game(game, card)
    others = [card for kind in (is_minor_card, is_concession) for card in game.companies if kind(game, card)]
    cards = _cut_at_a_concession(game, chance.shuffled(game, [*others, *privates[:used]]))
    game.companies = (*cards[:box_count], *_cut_at_a_concession(game, cards[box_count:]))


def _cut_at_a_concession(game: State, cards: Sequence[Company]) -> Sequence[Company]:
    cut = next(place for place, card in enumerate(cards) if is_concession(game, card))
    return [*cards[cut:], *cards[:cut]]


def _empty_boxes(game: State) -> None:
    """Minors with no bid close, as does a concession in the first box. With no bids at all, three more cards go."""
    lots, bids = bid_boxes.lots(game), bid_boxes.leading_bids(game)
    unwanted = [card for card in lots if card not in bids]
    minors = [card for card in unwanted if is_minor_card(game, card)]
    boxes.sell_lots(game)
    boxes.settle_unsold_minors(game, minors, lots[0] if lots else None)
    for card in minors:
        if card not in game.closed:
            _discard(game, card)
    if not bids:
        for card in bid_boxes.lots(game):
            _discard(game, card)
    elif lots[0] in unwanted and is_concession(game, lots[0]):
        _discard(game, lots[0])
    if _is_second(game):
        player_debts.add_interest(game)


def _discard(game: State, card: Company) -> None:
    game.note("{} leaves the game", card)
    if is_minor_card(game, card):
        boxes.discard_minor(game, card)
    else:
        companies.remove_from_game(game, card)
