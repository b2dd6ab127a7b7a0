"""Subsidies: tiles dealt to cities, which go to the corporations that start there in the first stock round."""

from dataclasses import replace
from typing import Any

from convert18.kit import Company, Corporation, GameTable, Hex, Rulebook, State, abilities, chance, companies
from convert18.title import entities as printed

BOOMTOWN, FREE_STATION, PLUS_TEN, PLUS_TEN_OR_TWENTY, RESOURCE = "S8", "S9", "S10", "S11", "S16"
UNCLAIMED = GameTable[Hex, Company | None](None)
# The resource subsidy stands in for each resource of which one of these companies is out of the game.
_STANDS_IN_FOR = {"ore": ("P24",), "oil": ("P12",), "coal": ("P18", "P28")}
_MINE_DISCOUNT = 15


def add_as_companies(book: Rulebook) -> None:
    def card(subsidy: dict[str, Any]) -> printed.Company:
        powers = [{**ability, "when": [ability["when"]]} for ability in subsidy["abilities"]]
        fields = {"sym": subsidy["id"], "name": subsidy["name"], "value": subsidy["value"], "abilities": powers}
        return printed.Company.from_json(fields)

    cards = map(card, book.setup.constants["SUBSIDIES"])
    book.setup = replace(book.setup, companies=(*book.setup.companies, *cards))


def _subsidies(game: State) -> list[Company]:
    return [game.rules.companies[subsidy["id"]] for subsidy in game.rules.constants["SUBSIDIES"]]


def set_aside(game: State) -> None:
    subsidies = _subsidies(game)
    game.companies = tuple(company for company in game.companies if company not in subsidies)


def deal(game: State) -> None:
    constants = game.rules.constants
    for name, subsidy in zip(constants["SUBSIDIZED_HEXES"], chance.shuffled(game, _subsidies(game)), strict=False):
        UNCLAIMED[game, game.rules.hexes[name]] = subsidy
        game.note("{} offers: {}", game.rules.hexes[name], subsidy)
    absent = {company.id for company in game.closed}
    resources = [resource for resource, symbols in _STANDS_IN_FOR.items() if not absent.isdisjoint(symbols)]
    ability = abilities.amend(
        game,
        game.abilities[game.rules.companies[RESOURCE]][0],
        hexes=tuple(name for resource in resources for name in constants[f"{resource.upper()}_HEXES"]),
        tiles=tuple(constants["RESOURCE_LABELS"][resource] for resource in resources),
    )
    abilities.amend(game, ability, discount=_MINE_DISCOUNT)


def cash_on(game: State, hex: Hex) -> int:
    subsidy = UNCLAIMED[game, hex]
    return game.terms[subsidy].value if subsidy else 0


def claim(game: State, corporation: Corporation, home: Hex) -> None:
    if subsidy := UNCLAIMED[game, home]:
        UNCLAIMED[game, home] = None
        game.companies += (subsidy,)
        companies.give(game, subsidy, corporation)
        game.note("{} receives: {}", corporation, subsidy)
        if subsidy.id == BOOMTOWN:
            upgrade, expiry = game.abilities[subsidy]
            abilities.amend(game, upgrade, hexes=(home.id,))
            abilities.amend(game, expiry, corporation=corporation.id)


def blanks_of(game: State, corporation: Corporation) -> list[Company]:
    """The tile of a corporation whose home offered nothing."""
    return [company for company in game.privates[corporation] if company.id in game.rules.constants["NO_SUBSIDIES"]]
