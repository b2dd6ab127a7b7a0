"""A system: how it is formed from the assets of two corporations, and how it differs from one."""

from dataclasses import replace

from convert18.kit import (
    Cell,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Rulebook,
    State,
    Train,
    certificates,
    closing,
    companies,
    depot,
    market,
    money,
    opening,
    operators,
    payouts,
    standard,
    stations,
    stock_round,
)
from convert18.mechanics import reserved_shares, token_merging
from convert18.rules.g_1828 import coal, homes

HALVES = GameTable[Entity, tuple[Corporation, ...]](())  # For each system, what it was made of.
SHELL = GameTable[Train, Corporation | None](None)  # The half whose train each of a system's trains is.


def system_rules(book: Rulebook) -> None:
    book.adjust(operators.has_sold_enough, _has_sold_enough)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.adjust(payouts.treasury_stake, lambda game, corporation, usual: usual + _donated(game, corporation))
    book.replace(stations.place_home_token, _place_both_homes)
    book.after(companies.close_on, _close_companies_of_halves)


def form(game: State, first: Corporation, second: Corporation) -> Corporation:
    """It has all their assets, but none of its shares is handed out yet."""
    card = next(each for each in game.rules.setup.corporations if each.sym == first.id)
    system = opening.make_corporation(
        game,
        replace(
            card,
            sym=f"{first}-{second}",
            name=f"{first.name} system",
            tokens=(),
            abilities=(),
            always_market_price=True,
        ),
    )
    HALVES[game, system] = first, second
    for half in (first, second):
        _take_assets(game, half, system)
    _give_up_doubled_stations(game, system)
    market.set_par(game, system, _share_price(game, game.price[first], game.price[second]))
    game.started |= {system}
    game.note("{} has a share price of {:$}", system, game.price[system].price)
    return system


def _take_assets(game: State, half: Corporation, system: Corporation) -> None:
    closing.announce_merger(game, system, half)
    money.surrender_cash(game, half, system)
    for old in game.tokens[half]:
        new = stations.add_token(game, system, old.price)
        if old in game.placed:
            token_merging.exchange(game, old, new)
    game.tokens[half] = ()
    for company in game.privates[half]:
        companies.give(game, company, system)
    coal.hand_over(game, half, system)
    for train in game.trains[half]:
        SHELL[game, train] = half
        depot.give(game, train, system)
        companies.close_on(game, system, "bought_train")


def _give_up_doubled_stations(game: State, system: Corporation) -> None:
    """Of two in one city, the dearer goes back on the charter."""
    game.tokens[system] = tuple(sorted(game.tokens[system], key=lambda token: (token not in game.placed, token.price)))
    seen = []
    for token in token_merging.placed_tokens(game, [system]):
        if (city := game.placed[token]) in seen:
            stations.lift(game, token)
            homes.block(game, city)
        seen.append(city)


def _share_price(game: State, *cells: Cell) -> Cell:
    """The higher price and half the lower: in the leftmost of their columns or, past its top, along the top row."""
    low, high = sorted(cell.price for cell in cells)
    most, column, grid = high + low // 2, min(cell.column for cell in cells), game.rules.market
    stack = [cell for row in range(len(grid.rows)) if (cell := grid.at(row, column))]
    return grid.at_most(most) if stack[0].price < most else next(cell for cell in stack if cell.price <= most)


def _donated(game: State, corporation: Corporation) -> int:
    return sum([cert.percent for cert in reserved_shares.reserved(game, corporation)])


def _has_sold_enough(game: State, corporation: Corporation, usual: bool) -> bool:
    if not HALVES[game, corporation]:
        return usual
    return 100 - reserved_shares.percent_for_sale(game, corporation) >= game.charter[corporation].float_percent


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return sum(certificates.player_stakes(game, corporation).values()) + _donated(game, corporation) == 100


def _place_both_homes(game: State, system: Operator) -> None:
    """A system of corporations that had not operated starts on both their homes."""
    if not HALVES[game, system]:
        standard(stations.place_home_token)(game, system)
    elif not stations.cities_of(game, system):
        for half, token in zip(HALVES[game, system], game.tokens[system], strict=False):
            city, *others = homes.held_cities(game, half)
            stations.release_reservation(game, city, half)
            if half in (holders := game.reserved.get(city.hex, ())):
                game.reserved[city.hex] = tuple(system if each is half else each for each in holders)
            if others and city.laid.tile.paths:
                stations.ask_for_city(game, system, token, [city.hex])
            else:
                stations.place(game, token, city)


def _close_companies_of_halves(game: State, operator: Entity, occasion: str) -> None:
    for half in HALVES[game, operator]:
        companies.close_on(game, half, occasion)
