"""The bid boxes: what fills them, and what becomes of it when the stock round ends."""

from collections.abc import Iterable, Sequence

from convert18.kit import (
    BANK,
    Bid,
    Bundle,
    Company,
    Entity,
    GameVar,
    Rulebook,
    StandingBid,
    State,
    certificates,
    chance,
    closing,
    companies,
    depot,
    ending,
    events,
    market,
    money,
    progress,
    rule,
    standard,
    stock_round,
    trading,
)
from convert18.mechanics import bid_boxes, player_debts
from convert18.rules.families.g_1822.cards import is_concession, is_minor_card, is_private, minor_of, phase_number
from convert18.rules.families.g_1822.fleet import LOCAL

MINOR_BOXES = GameVar[tuple[Company, ...]](())  # A box that a major empties stays so until the next stock round.
ANYTHING_SOLD = GameVar(False)  # Whether anyone has yet bid or bought.
_BID_IS_CAPITAL_FROM_PHASE = 3


def bidding_rules(book: Rulebook) -> None:
    constants = book.setup.constants
    cubes = constants["BIDDING_TOKENS"][str(book.players)]
    bid_boxes.bid_with_cubes(book, cubes, constants["BIDDING_TOKENS_PER_ACTION"])
    player_debts.repaid_in_stock_turns(book)


def three_stacks(book: Rulebook) -> None:
    """Minors, concessions and private companies each have boxes of their own."""
    book.replace(bid_boxes.lots, lambda game: [*minor_lots(game), *concession_lots(game), *private_lots(game)])
    for name in ("initial", "stock"):
        book.round(name).on_begin(refill_minor_boxes)
    book.after_taking(Bid, _note_bid)
    book.replace(stock_round.end_stock_round, _end_stock_round)


def shuffle_stacks(game: State, on_top: Iterable[str | None]) -> None:
    """Shuffle each stack, but for some cards that always come first."""
    first = set(on_top)
    cards = sorted(chance.shuffled(game, game.companies), key=lambda card: card.id not in first)
    kinds = (is_minor_card, is_concession, is_private)
    game.companies = tuple(card for is_of_kind in kinds for card in cards if is_of_kind(game, card))


def starting_cards(game: State) -> list[str | None]:
    """The cards that lie in the first box of each stack."""
    return [game.rules.constants[f"BIDDING_BOX_START_{kind}"] for kind in ("MINOR", "CONCESSION", "PRIVATE")]


def unsold(game: State) -> list[Company]:
    """The cards in the boxes and the stacks, in the order in which they come up."""
    owner, closed = game.owner, game.closed
    return [card for card in game.companies if owner[card] is None and card not in closed]


def _top(game: State, kind: str) -> list[Company]:
    constants = game.rules.constants
    prefix = constants[f"COMPANY_{kind}_PREFIX"]
    return [card for card in unsold(game) if card.id[0] == prefix][: constants[f"BIDDING_BOX_{kind}_COUNT"]]


@rule
def refill_minor_boxes(game: State) -> None:
    """Move the minors up, and fill the empty boxes from the stack."""
    MINOR_BOXES[game] = tuple(_top(game, "MINOR"))


@rule
def minor_lots(game: State) -> Sequence[Company]:
    """The minors that can be bid for, or later acquired from the bank."""
    return [card for card in MINOR_BOXES[game] if card not in game.closed]


def concession_lots(game: State) -> list[Company]:
    return _top(game, "CONCESSION")


@rule
def private_lots(game: State) -> Sequence[Company]:
    """The private companies that can be bid for."""
    return _top(game, "PRIVATE")


def _note_bid(game: State, bid: Bid) -> None:
    ANYTHING_SOLD[game] = True


def _end_stock_round(game: State) -> None:
    if game.rules.constants["GAME_END_ON_NOTHING_SOLD_IN_SR1"] and not ANYTHING_SOLD[game]:
        ending.end_game(game, "dnf")
        return
    minors, bids = minor_lots(game), bid_boxes.leading_bids(game)
    sell_lots(game)
    settle_unsold_minors(game, [card for card in minors if card not in bids], minors[0] if minors else None)
    refill_minor_boxes(game)
    player_debts.add_interest(game)
    standard(stock_round.end_stock_round)(game)


def sell_lots(game: State) -> None:
    """Each lot goes to its highest bidder. The dearest minor starts first, and so operates first among its equals."""
    leading = bid_boxes.leading_bids(game)
    won = [(card, leading[card]) for card in bid_boxes.lots(game) if card in leading]
    for card, bid in won:
        if not is_minor_card(game, card):
            _pay_for(game, bid)
            award(game, card, bid.bidder)
    for card, bid in sorted(won, key=lambda sale: -sale[1].price):
        if is_minor_card(game, card):
            _pay_for(game, bid)
            start_minor(game, card, bid.bidder, bid.price)


def _pay_for(game: State, bid: StandingBid) -> None:
    money.pay(game, bid.bidder, bid.price)
    game.tell(events.AuctionWon(bid.bidder, bid.lot, bid.price))


@rule
def award(game: State, card: Company, player: Entity) -> None:
    """A player gets a concession or a private company that they have paid for."""
    companies.give(game, card, player)


@rule
def start_minor(game: State, card: Company, player: Entity, bid: int) -> None:
    """A minor is priced at half of the bid. At first its capital is twice its price, and later the whole bid."""
    minor, phase = minor_of(game, card), phase_number(game)
    most = game.rules.constants["MINOR_START_PAR_PRICE"] if phase == 1 else bid // 2
    cell = next(cell for cell in game.rules.market.par_cells if cell.price <= most)
    capital = bid if phase >= _BID_IS_CAPITAL_FROM_PHASE else 2 * cell.price
    companies.remove_from_game(game, card)
    market.set_par(game, minor, cell)
    game.started |= {minor}
    game.tell(events.Started(player, minor, cell.price))
    trading.transfer(game, Bundle.of(minor, *certificates.held(game, minor, minor)), player)
    money.pay(game, BANK, capital, minor)
    game.tell(events.Floated(minor, capital))


@rule
def settle_unsold_minors(game: State, cards: Sequence[Company], in_first_box: Company | None) -> None:
    """Each takes an L train out of the depot. The one in the first box closes, and takes one more train of any kind."""
    for _ in cards:
        if game.upcoming and game.upcoming[0].symbol == LOCAL:
            game.tell(events.TrainExported(LOCAL))
            depot.remove(game, game.upcoming[0])
    if in_first_box and in_first_box in cards:
        if game.upcoming:
            progress.export(game)
        discard_minor(game, in_first_box)


def discard_minor(game: State, card: Company) -> None:
    """Take a minor that was never started out of the game."""
    companies.remove_from_game(game, card)
    closing.close(game, minor_of(game, card))
