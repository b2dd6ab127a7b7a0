"""1877: Venezuela. 1817 with no private companies, where a new corporation is half sold and can buy trains at once."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    DEPOT,
    POOL,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Purpose,
    Rulebook,
    StandingBid,
    State,
    Train,
    as_operator,
    board,
    buying,
    certificates,
    chance,
    depot,
    ending,
    money,
    opening,
    override,
    turns,
)
from convert18.rules.families.g_1817 import charters, family_rules, founding, sequence, stock
from convert18.rules.families.g_1817.cash_crisis import last_president
from convert18.title.tile import Label

FINGERPRINT = "2b514720bd21edb9"

_MINE_LABEL = "⛏️"
_MINES = 2


def rules(book: Rulebook) -> None:
    family_rules(book)
    sequence.skip_private_auction(book)
    book.replace(founding.fund, _sell_half)
    book.after(founding.open_for_business, _give_president_a_turn)
    book.round("stock").replace(stock.StockStep, _StockStep)
    book.adjust(money.budget, _first_trains_cost_cash)
    book.adjust(buying.may_buy, _first_trains_are_new)
    book.replace(stock.is_open_to_shorts, lambda game, corporation: True)
    book.on_event("signal_end_game", _play_one_more_set)
    book.after(opening.set_up, _leave_out_mines if book.has_option("no_mines") else _place_mines)
    if not book.has_option("cross_train"):
        book.after(depot.sell, _bar_resale)


def _place_mines(game: State) -> None:
    for name in chance.shuffled(game, game.rules.constants["MINE_HEXES"])[:_MINES]:
        laid = board.tile_on(game, name)
        board.redraw(game, laid.hex, (*laid.tile.design.parts, Label(_MINE_LABEL)))


def _leave_out_mines(game: State) -> None:
    game.supply |= {name: () for name, tile in game.rules.tiles.items() if tile.label == _MINE_LABEL}


def _bar_resale(game: State, train: Train, buyer: Operator, price: int) -> None:
    game.unbuyable |= {train}


def _play_one_more_set(game: State) -> None:
    """In a stock round, that is the set which follows it."""
    ending.check(game)
    if game.round.kind == "stock":
        game.final_turn = game.turn


def _sell_half(game: State, corporation: Corporation, winner: StandingBid) -> None:
    """The bank takes the bid, pays half price for every share, and puts all but the president's in the market."""
    money.pay(game, winner.bidder, winner.price)
    money.pay(game, BANK, game.price[corporation].price * charters.size(game, corporation) // 2, corporation)
    certificates.hand_over(game, certificates.held(game, corporation, corporation), corporation, POOL)


def _give_president_a_turn(game: State, corporation: Corporation) -> None:
    president = last_president(game, corporation)
    turns.withdraw_pass(game, president)
    turns.give_turn_to(game, president)
    turns.begin_turn(game)


def _first_trains_cost_cash(game: State, buyer: Entity, purpose: Purpose, usual: int) -> int:
    return game.cash[buyer] if purpose == "train" and game.round.kind == "stock" else usual


def _first_trains_are_new(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
    return usual and (game.round.kind != "stock" or game.train_owner[train] is DEPOT)


class _StockStep(stock.StockStep):
    """A corporation that has not yet operated may buy trains."""

    first_trains = BuyTrainStep()

    @override
    def corporate_choices(self, game: State, corporation: Corporation) -> Offers:
        yield from super().corporate_choices(game, corporation)
        if corporation not in game.last_run and self.first_trains.can_buy(game, corporation):
            yield BuyTrain

    def list_buy_train(self, game: State, corporation: Corporation) -> Iterator[BuyTrain]:
        return self.first_trains.list_buy_train(game, corporation)

    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        self.first_trains.buy(game, as_operator(action.entity), action)
        stock.CORPORATE_ACTION[game] = action
