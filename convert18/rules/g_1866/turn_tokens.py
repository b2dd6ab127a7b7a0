"""Stock turn tokens, and the par prices that they compete for with the corporations.

A token is a corporation of one share, which has a share price and a place in the operating order but is not listed.
"""

from dataclasses import replace

from convert18.kit import (
    BANK,
    Cell,
    Company,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    RoundVar,
    State,
    certificates,
    closing,
    market,
    money,
    opening,
)
from convert18.rules.g_1866 import regions

IN_PLAY = GameVar[tuple[Corporation, ...]](())
SOLD = RoundVar[tuple[Corporation, ...]](())
_BOUGHT = GameTable[Entity, int](0)

_TYPE = "stock_turn_corporation"
_ALLOWANCE = {3: 5, 4: 4, 5: 3, 6: 3}  # How many each player may buy in a game, by the number of players.


def is_token(game: State, entity: Entity) -> bool:
    return regions.kind(game, entity) == _TYPE


def is_card(game: State, company: Entity) -> bool:
    """Whether it is the company through which a player buys and sells tokens."""
    return isinstance(company, Company) and company.id.startswith(game.rules.constants["STOCK_TURN_TOKEN_PREFIX"])


def card_of(game: State, player: Entity) -> Company:
    return next(each for each in game.privates[player] if is_card(game, each))


def left_to_buy(game: State, player: Entity) -> int:
    return _ALLOWANCE[len(game.players)] - _BOUGHT[game, player]


def phase_cells(game: State) -> list[Cell]:
    """This phase's par prices, cheapest first and then from the bottom row up."""
    cells = game.rules.market.of_type(game.rules.constants["PHASE_PAR_TYPES"][game.phase.name])
    return sorted(cells, key=lambda cell: (cell.price, -cell.row))


def par_cells(game: State) -> list[Cell]:
    """Where a corporation may start: not with another."""
    taken = {cell for each, cell in game.price.items() if not is_token(game, each)}
    return [cell for cell in phase_cells(game) if cell not in taken]


def on_sale(game: State, player: Entity) -> dict[str, Cell]:
    """The empty cells in which a player could buy a token, by the names that game files give them."""
    if not left_to_buy(game, player):
        return {}
    taken, rows = set(game.price.values()), game.rules.constants["SHARE_PRICE_SUFFIX"]
    return {
        money.as_text(game, cell.price) + rows[cell.row]: cell
        for cell in phase_cells(game)
        if cell.price <= game.cash[player] and cell not in taken
    }


def buy(game: State, player: Entity, cell: Cell) -> None:
    _BOUGHT[game, player] += 1
    pattern = next(card for card in game.rules.setup.corporations if card.type == regions.MINOR)
    name = f"{card_of(game, player).id}.{_BOUGHT[game, player]}"
    listed = game.corporations
    token = opening.make_corporation(game, replace(pattern, sym=name, name=name, type=_TYPE, coordinates=()))
    game.corporations = listed
    market.set_par(game, token, cell)
    certificates.hand_over(game, certificates.in_ipo(game, token)[:1], token, player)
    game.owner[token] = player
    game.started |= {token}
    IN_PLAY[game] += (token,)
    money.pay(game, player, cell.price)
    game.note("{} buys the stock turn token {} for {:$}", player, token, cell.price)


def sell(game: State, token: Corporation) -> None:
    """Its owner keeps it until the end of its turn."""
    player, price = game.owner[token], game.price[token].price
    assert player
    money.pay(game, BANK, price, player)
    game.note("{} sells the stock turn token {} for {:$}", player, token, price)
    closing.withdraw(game, token)
    game.owner[token] = player
    IN_PLAY[game] = tuple(each for each in IN_PLAY[game] if each is not token)
    SOLD[game] += (token,)
