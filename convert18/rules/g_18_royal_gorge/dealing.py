"""Chance deals five private companies, and three railways to join the two that are always there."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from convert18.errors import UnplayableTitle
from convert18.kit import Company, Entity, Rulebook, State, board, chance, closing, opening, stations
from convert18.title import entities, entries
from convert18.title.setup import Setup
from convert18.title.tile import Label, Tile

_DEALT = {"YELLOW_COMPANIES": 2, "GREEN_COMPANIES": 2, "BROWN_COMPANIES": 1}
_RAILWAYS_DEALT = 3
_MOST_FOR_TWO_PLAYERS = 70


def add_to(book: Rulebook) -> None:
    """The title's file holds one outcome of the deal. Its constants hold every card."""
    setup = book.setup
    if "hexes" in setup.unknown:
        raise UnplayableTitle("its file was written by an older release and lacks the map, so import it again")
    homes = {hex: tile for kinds in setup.constants["HOME_TOWN_HEXES"].values() for hex, tile in _tiles(kinds["city"])}
    book.setup = replace(
        setup,
        companies=tuple(_company(card) for pile in _DEALT for card in setup.constants[pile]),
        corporations=_corporations(setup),
        hexes=tuple(replace(hex, tile=homes.get(hex.id, hex.tile)) for hex in setup.hexes),
    )
    book.after(opening.prepare, _deal)


def company(game: State, symbol: str) -> Company:
    return game.rules.companies[symbol]


def owner_of(game: State, symbol: str) -> Entity | None:
    """Nobody, for a company that was not dealt or has closed."""
    return game.owner[company(game, symbol)]


def _tiles(codes: Mapping[str, str]) -> Iterable[tuple[str, Tile]]:
    return ((hex, Tile.from_code(hex, "white", code)) for hex, code in codes.items())


def _company(card: Mapping[str, Any]) -> entities.Company:
    """The prison's hexes are printed as one text."""
    powers = [
        {**each, "hexes": each["hexes"].split()} if isinstance(each.get("hexes"), str) else each
        for each in card.get("abilities", ())
    ]
    return entities.Company.from_json(entries.entry("company", {**card, "abilities": powers}))


def _corporations(setup: Setup) -> tuple[entities.Corporation, ...]:
    constants, lowest_par = setup.constants, min(cell.price for cell in setup.market.par_cells)
    railways = [*constants["INCLUDED_CORPORATIONS"], *constants["MAYBE_CORPORATIONS"]]
    railways.sort(key=lambda card: constants["ESTABLISHED"][card["sym"]])
    limit = {"max_ownership_percent": _MOST_FOR_TWO_PLAYERS} if setup.players == 2 else {}
    cards = (
        entries.entry("corporation", {**card, **limit})
        for card in (*railways, *constants["METAL_CORPORATIONS"], constants["DEBT_CORPORATION"])
    )
    return tuple(entities.Corporation.from_json(card, setup.rules["CAPITALIZATION"], lowest_par) for card in cards)


def _deal(game: State) -> None:
    constants, dealt = game.rules.constants, list[Company]()
    for pile, count in _DEALT.items():
        cards = sorted(chance.shuffled(game, constants[pile])[:count], key=lambda card: card["value"])
        dealt += [company(game, card["sym"]) for card in cards]
    game.closed |= set(game.companies).difference(dealt)
    game.companies = tuple(dealt)

    for card in chance.shuffled(game, constants["MAYBE_CORPORATIONS"])[_RAILWAYS_DEALT:]:
        stations.delete_reservations(game, game.rules.corporations[card["sym"]])
        closing.withdraw(game, game.rules.corporations[card["sym"]])
        for hex, tile in _tiles(constants["HOME_TOWN_HEXES"].get(card["sym"], {}).get("town", {})):
            board.redraw(game, game.rules.hexes[hex], tile.parts)

    springs = board.tile_on(game, constants["SULPHUR_SPRINGS_HEX"])  # Its label counts only once it is a city.
    board.redraw(game, springs.hex, tuple(part for part in springs.tile.design.parts if not isinstance(part, Label)))
