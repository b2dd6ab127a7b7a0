"""The scenario for the table: which corporations take part, and which of them wait for the second stock round."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from convert18.kit import Corporation, GameVar, Par, Rulebook, State, chance, closing, opening, stations
from convert18.mechanics import receivership
from convert18.title import entities, entries
from convert18.title.setup import Setup

FIRST_CORPORATION = "LNWR"

_SECOND_TIER = GameVar[frozenset[Corporation]](frozenset())


def add_to(book: Rulebook) -> None:
    if "corporations" in book.setup.unknown | book.setup.partial:
        book.setup = _with_all_candidates(book.setup)
    book.after(opening.prepare, _draw_corporations)
    book.forbid(Par, _tier_objection)
    receivership.show_status(book, "not before the second stock round", _must_wait)


def scenario(setup: Setup) -> Mapping[str, Any]:
    name = str(setup.players)
    if setup.players == 2:
        name += "EW" if "two_player_ew" in setup.optional_rules else "NS"
    elif setup.players == 4:
        name += "Alt" if "four_player_alt" in setup.optional_rules else "Std"
    chosen: Mapping[str, Any] = setup.constants["SCENARIOS"][name]
    return chosen


def _with_all_candidates(setup: Setup) -> Setup:
    candidates = {*scenario(setup)["corporations"], *scenario(setup)["corporation-extra"]}
    lowest_par = min(cell.price for cell in setup.market.par_cells)
    cards = tuple(
        entities.Corporation.from_json(entries.entry("corporation", card), setup.rules["CAPITALIZATION"], lowest_par)
        for card in setup.constants["CORPORATIONS"]
        if card["sym"] in candidates
    )
    return replace(setup, corporations=cards, unknown=setup.unknown - {"corporations"})


def _draw_corporations(game: State) -> None:
    """One of the scenario's extra corporations takes part. All have their home stations from the start."""
    chosen = scenario(game.rules.setup)
    for symbol in chance.shuffled(game, chosen["corporation-extra"])[1:]:
        stations.delete_reservations(game, game.rules.corporations[symbol])
        closing.withdraw(game, game.rules.corporations[symbol])
    drawn = [each for each in chance.shuffled(game, game.corporations) if each.id != FIRST_CORPORATION]
    _SECOND_TIER[game] = frozenset(drawn[: chosen["tier2-corps"]])
    for corporation in game.corporations:
        stations.place_home_token(game, corporation)


def _must_wait(game: State, corporation: Corporation) -> bool:
    return game.turn == 1 and corporation in _SECOND_TIER[game]


def _tier_objection(game: State, action: Par) -> str | None:
    if _must_wait(game, action.corporation) and not game.trusting:
        return f"{action.corporation} cannot be started before the second stock round"
    return None
