"""The game runs by the clock: the second phase, rusting and the end all come with set operating rounds."""

from convert18.kit import (
    BANK,
    GameVar,
    Operator,
    Rulebook,
    RunRoutes,
    State,
    as_operator,
    depot,
    money,
    phases,
    schedule,
    trains,
)
from convert18.mechanics import company_prices

_LAST_ROUND, _LAST_TURN = 10, 5
_RUSTS_AFTER_TURN = {2: "2+", 3: "3+", 4: "4+"}

_ROUNDS_BEGUN = GameVar(0)


def add_to(book: Rulebook) -> None:
    extra_rounds = int(book.has_option("or_11"))
    book.before(schedule.begin_round, _count_round)
    book.adjust(schedule.set_length, lambda game, usual: usual + extra_rounds * (game.turn == _LAST_TURN))
    book.end_when("fixed_round", lambda game: _ROUNDS_BEGUN[game] == _LAST_ROUND + extra_rounds)
    book.after(schedule.after_operating_set, _scrap_trains)
    company_prices.priced_between(book, lambda value: (value, value))
    if not book.has_option("allow_buy_rusting"):
        book.after_taking(RunRoutes, _keep_doomed_trains)


def next_phase(game: State) -> None:
    phases.begin(game, game.rules.phases[game.phase.index + 1])


def _count_round(game: State, name: str, number: int) -> None:
    if name == "operating":
        _ROUNDS_BEGUN[game] += 1
        if _ROUNDS_BEGUN[game] == 2:
            company_prices.reprice(game, company_prices.within_half)
            next_phase(game)


def _scrap_trains(game: State) -> None:
    symbol = _RUSTS_AFTER_TURN.get(game.turn - 1)
    for train, owner in list(game.train_owner.items()):
        if train.symbol == symbol:
            if isinstance(owner, Operator):
                salvage = trains.model(game, train).extras["salvage"]
                money.pay(game, BANK, salvage, owner)
                game.note("{} scraps a {} train for {:$}", owner, symbol, salvage)
            depot.rust(game, train)


def _keep_doomed_trains(game: State, action: RunRoutes) -> None:
    """Trains that are about to be scrapped cannot be sold on once their owner has run."""
    if action.routes and game.round_number == 2:
        owned, symbol = game.trains[as_operator(action.entity)], _RUSTS_AFTER_TURN.get(game.turn)
        game.unbuyable |= {train for train in owned if train.symbol == symbol}
