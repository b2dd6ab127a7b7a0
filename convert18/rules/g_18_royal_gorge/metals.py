"""Three corporations run no trains. Steel and gold pay out what they take in; the third marks the price of debt."""

from convert18.kit import (
    BANK,
    POOL,
    Corporation,
    Operator,
    Player,
    Rulebook,
    State,
    certificates,
    events,
    market,
    money,
    opening,
    operators,
)
from convert18.rules.g_18_royal_gorge import dealing

STEEL, GOLD, DEBT = "CF&I", "VGC", "DEBT"
GOLD_MINER = "B4"

_BASE_TAKINGS = 50
_MINERS_SHARES = 2
_MOST_STEPS = 3


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _open)
    book.adjust(operators.operating_order, _railways_only)


def named(game: State, symbol: str) -> Corporation:
    return game.rules.corporations[symbol]


def fill_to(game: State, corporation: Corporation, amount: int) -> None:
    """The corporation's cash stands for a figure on a chart."""
    if added := amount - game.cash[corporation]:
        money.pay(game, BANK, added, corporation)
        game.note("{} gains {:$}", corporation, added)


def pay_out(game: State) -> None:
    for corporation in (named(game, STEEL), named(game, GOLD)):
        takings = game.cash[corporation]
        each = takings // 10
        game.tell(events.ShareholdersPaid(corporation, each))
        for player in game.players:
            money.pay(game, corporation, each * certificates.shares_held(game, player, corporation), player)
        miner = dealing.owner_of(game, GOLD_MINER)
        if corporation.id == GOLD and isinstance(miner, Player):
            money.pay(game, BANK, each * _MINERS_SHARES, miner)
            game.tell(events.CompanyPaid(miner, dealing.company(game, GOLD_MINER), each * _MINERS_SHARES))
        game.note("The other {:$} of {} goes to the bank", game.cash[corporation], corporation)
        money.surrender_cash(game, corporation)
        market.move(game, corporation, "right", min(takings // game.price[corporation].price, _MOST_STEPS))


def start_afresh(game: State) -> None:
    for symbol in (STEEL, GOLD):
        fill_to(game, named(game, symbol), _BASE_TAKINGS)


def _open(game: State) -> None:
    for symbol, kind in ((STEEL, "metal"), (GOLD, "metal"), (DEBT, "debt")):
        corporation = named(game, symbol)
        row, column = game.rules.constants[f"G18RoyalGorge::Game#init_{kind}_corp"][0]
        cell = game.rules.market.rows[row][column]
        assert cell
        market.set_par(game, corporation, cell)
        certificates.hand_over(game, certificates.in_ipo(game, corporation), corporation, POOL)
        game.started |= {corporation}
        game.floated |= {corporation}
        game.owner[corporation] = POOL if kind == "metal" else None
    start_afresh(game)
    fill_to(game, named(game, DEBT), game.price[named(game, DEBT)].price)


def _railways_only(game: State, order: list[Operator]) -> list[Operator]:
    return [each for each in order if game.charter[each].type == "rail"]
