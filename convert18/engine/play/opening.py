"""Setting a game up: the pieces as printed, then the players and the title's own preparations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from convert18.engine import board, chance, events, journal, money
from convert18.engine.board import stations
from convert18.engine.board.graph import Hex
from convert18.engine.board.tiles import tile_at
from convert18.engine.entities import BANK, DEPOT, POOL, Charter, Company, Corporation, Entity, Operator, Player, Terms
from convert18.engine.hooks import rule
from convert18.engine.play import closing, flow, schedule, standard_events
from convert18.engine.privates import abilities
from convert18.engine.privates.ability import Ability
from convert18.engine.rounds import Round
from convert18.engine.state import State
from convert18.engine.stock import certificates, gifts
from convert18.engine.stock.certificates import Certificate
from convert18.errors import RulebookError
from convert18.title import entities as printed
from convert18.title.tile import FutureLabel

if TYPE_CHECKING:
    from convert18.engine.ruleset import Ruleset

__all__ = ["add_company", "home_reservers", "make_corporation", "prepare", "set_up"]


class _Preparation(Round):
    kind = "setup"


def new_game(rules: Ruleset, players: Sequence[Player], seed: int | float, *, trusting: bool = False) -> State:
    game = rules.printed.copy()
    game.trusting, game.players = trusting, tuple(players)
    chance.start(game, seed)
    for player in players:
        game.owner[player], game.privates[player], game.cash[player] = player, (), 0
        money.pay(game, BANK, rules.setup.money.starting_cash, player)
    certificates.update_certificate_limit(game)
    standard_events.hold_back_majors(game)
    if rules.setup.phases:
        game.tell(events.PhaseBegan(game.phase.name))
    prepare(game)
    gifts.draw_gift_shares(game)
    set_up(game)
    schedule.first_round(game)
    if game.interruption or game.round.is_over(game):
        flow.play_on(game)
    journal.close_chapter(game)
    return game


@rule
def prepare(game: State) -> None:
    """A title's set-up, before the shares that come with companies are drawn."""


@rule
def set_up(game: State) -> None:
    """A title's set-up, just before the first round."""


def unboxed(rules: Ruleset) -> State:
    setup = rules.setup
    game = State(rules, rules.settings, rules.hooks, rules.phases[0], _Preparation(()))
    game.set_length = game.phase.operating_rounds
    game.cash[BANK] = setup.money.bank or 0
    game.privates[BANK] = game.privates[POOL] = ()
    for company in setup.companies:
        add_company(game, rules.companies[company.sym], company)
    for minor in setup.minors:
        add_operator(game, rules.minors[minor.sym], minor)
    for corporation in setup.corporations:
        add_corporation(game, rules.corporations[corporation.sym], corporation)
    game.minors, game.corporations = tuple(rules.minors.values()), tuple(rules.corporations.values())
    game.upcoming = tuple(rules.trains.values())
    game.train_owner = dict.fromkeys(game.upcoming, DEPOT)
    game.supply = {
        name: tuple(range(1 if supply.count is None else supply.count)) for name, supply in setup.tiles.items()
    }
    _print_map(game)
    _reserve_cities(game)
    return game


def _add_entity(game: State, entity: Entity, printed_abilities: Sequence[printed.Ability]) -> None:
    game.owner[entity] = None
    game.abilities[entity] = tuple(Ability.from_printed(entity, each) for each in printed_abilities)


def add_company(game: State, company: Company, card: printed.Company) -> None:
    """Bring a private company into the game, with no owner."""
    _add_entity(game, company, card.abilities)
    game.terms[company] = Terms(card.value, card.revenue, card.discount, card.min_price, card.max_price)
    game.companies += (company,)


def add_operator(game: State, operator: Operator, card: printed.Operator) -> None:
    """Give an operator its charter and tokens. The caller lists it in `game.minors`, or nowhere."""
    _add_entity(game, operator, card.abilities)
    game.cash[operator], game.privates[operator], game.trains[operator] = 0, (), ()
    game.tokens[operator] = tuple(stations.Token(operator, price) for price in card.tokens)
    game.charter[operator] = Charter(card.type, card.coordinates, tuple(city for _, city in card.homes))


def add_corporation(game: State, corporation: Corporation, card: printed.Corporation) -> None:
    add_operator(game, corporation, card)
    unit = card.shares[1] if len(card.shares) > 1 else card.shares[0] // 2
    copied: dict[str, Any] = {
        name: getattr(card, name) for name in Charter._fields if name != "homes" and hasattr(card, name)
    }
    copied["min_price"] = card.min_price or 0
    copied |= {
        "share_percent": unit,
        "president_percent": card.shares[0],
        "price_multiplier": unit // card.price_percent,
    }
    game.charter[corporation] = game.charter[corporation]._replace(**copied)
    game.certs[corporation], game.percent[corporation] = {}, {}
    certs = (Certificate(corporation, number, percent, number == 0) for number, percent in enumerate(card.shares))
    certificates.set_held(game, corporation, corporation, certs)


def make_corporation(game: State, card: printed.Corporation) -> Corporation:
    """Bring a corporation that the title does not list into play, not yet started, with no home reserved.

    Its card is usually one of `game.rules.setup.corporations`, changed with `dataclasses.replace`.
    """
    if any(isinstance(each, Corporation) and each.id == card.sym for each in game.owner):
        raise RulebookError(f"there is already a corporation {card.sym}")
    corporation = Corporation(card.sym, card.name)
    add_corporation(game, corporation, card)
    game.corporations += (corporation,)
    closing.MADE_IN_PLAY[game, corporation] = closing.Origin.of(game, corporation, card)
    return corporation


def _print_map(game: State) -> None:
    for each in game.rules.setup.hexes:
        hex, design = game.rules.hexes[each.id], each.tile
        game.laid[hex] = hex.with_tile(tile_at(design, 0), each.tile_index, preprinted=True)
        if design.icons:
            game.icons[hex] = design.icons
        if design.borders:
            game.borders[hex] = design.borders
        for label in design.parts_of(FutureLabel):
            game.future_labels[hex] = label
    for hex, laid in game.laid.items():
        game.neighbors[hex] = tuple(
            beyond if beyond and _may_lead_to(game, hex, edge, beyond) else None
            for edge, beyond in enumerate(hex.adjacent)
        )
        game.slots |= {city: (None,) * city.printed.slots for city in laid.cities}


def _may_lead_to(game: State, hex: Hex, edge: int, beyond: Hex) -> bool:
    tile = game.laid[beyond].tile
    if tile.color in game.settings.impassable_hex_colors and (edge + 3) % 6 not in tile.exits:
        return False
    return not board.is_impassable(game, hex, edge)


def _reserve_cities(game: State) -> None:
    hexes = game.rules.hexes
    for operator in home_reservers(game):
        charter = game.charter[operator]
        for home, city in zip(charter.homes, charter.home_cities, strict=True):
            if home in hexes:
                stations.reserve(game, hexes[home], operator, city)
    for holder in (*game.corporations, *game.companies):
        for ability in abilities.usable(game, holder, "reservation"):
            if ability.hex in hexes:
                stations.reserve(game, hexes[ability.hex], holder, ability.city, ability.slot)


@rule
def home_reservers(game: State) -> Sequence[Operator]:
    """Whose home cities are held for them."""
    return game.corporations
