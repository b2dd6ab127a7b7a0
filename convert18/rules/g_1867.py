"""1867: trains are exported, corporations choose their homes, and the national railway only blocks cities."""

from collections.abc import Sequence

from convert18.kit import (
    Ending,
    Hex,
    Operator,
    Rulebook,
    State,
    Token,
    board,
    ending,
    opening,
    progress,
    schedule,
    stations,
)
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_1867 import national, shared_rules, starting

FINGERPRINT = "a0c75dce18f5ffbf"


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.after(opening.set_up, _place_first_tokens)
    book.replace(stations.home_choices, _home_choices)
    book.replace(national.steps_for_each_loan, lambda game: 2)
    book.after(schedule.after_operating_round, _export_train)
    book.on_event("train_trade_allowed", lambda game: None)  # The last phase itself allows it.
    book.replace(ending.schedule, _schedule_last_set)


def _place_first_tokens(game: State) -> None:
    """Neutral tokens close Timmins and a part of Montreal until the green phase."""
    railway, constants = national.railway(game), game.rules.constants
    for hex in (constants["BONUS_REVENUE"], *constants["NATIONAL_RESERVATIONS"]):
        stations.put(game, Token(railway, 0, "neutral"), board.tile_on(game, hex).cities[-1])
    stations.put(game, game.tokens[railway][0], game.laid[hex_named(game, "Toronto")].cities[0])


def _home_choices(game: State, operator: Operator) -> Sequence[Hex]:
    """A minor needs an empty city. A major needs an empty hex, and one with no route if there is any."""
    hexes = starting.vacant_hexes(game, operator)
    if is_minor(game, operator):
        return hexes
    taken = {city.hex for token, city in game.placed.items() if token.kind == "normal"}
    empty = [hex for hex in hexes if hex not in taken]
    return starting.unconnected(game, empty) or empty


def _export_train(game: State) -> None:
    if "export_train" in game.phase.status:
        progress.export(game)
        national.nationalise_trainless(game)
        ending.check(game)


def _schedule_last_set(game: State, due: Ending) -> None:
    """A broken bank fixes the last set too, in case the last phase begins before it has ended the game."""
    game.final_turn = game.final_turn or game.turn + 1
