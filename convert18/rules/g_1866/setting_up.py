"""What is drawn before play: the order of the lots and the seats, the corporations in play, and the capitals' tiles."""

from dataclasses import replace
from functools import partial

from convert18.kit import (
    Corporation,
    Operator,
    Rulebook,
    State,
    Token,
    board,
    chance,
    closing,
    companies,
    depot,
    opening,
    stations,
    tiles,
    trains,
)
from convert18.mechanics import reserved_shares
from convert18.rules.g_1866 import regions, turn_tokens
from convert18.title import tile as printed

_FERRIES = {"green_ferries": "FERRY_GREEN_HEX", "brown_ferries": "FERRY_BROWN_HEX"}
_NATIONAL_TRAIN = "INF"
_STATE_SHARE = 5  # The number of the half of a national that is never sold.


def add_to(book: Rulebook) -> None:
    book.replace(
        opening.home_reservers, lambda game: [c for c in game.corporations if not regions.is_national(game, c)]
    )
    book.replace(opening.prepare, _prepare)
    book.after(opening.set_up, _equip_nationals)
    for event, hexes in _FERRIES.items():
        book.on_event(event, partial(_open_ferries, hexes))


def _prepare(game: State) -> None:
    game.companies = tuple(chance.shuffled(game, game.companies))
    game.players = tuple(chance.shuffled(game, game.players))
    _deal_token_cards(game)
    _draw_corporations(game)
    _draw_capitals(game)
    for hexes in _FERRIES.values():
        for name in game.rules.constants[hexes]:
            stations.put(game, Token(Operator("Closed")), board.tile_on(game, name).cities[0])


def _deal_token_cards(game: State) -> None:
    cards = sorted((each for each in game.companies if turn_tokens.is_card(game, each)), key=lambda card: card.id)
    for card, player in zip(cards, game.players, strict=False):
        companies.give(game, card, player)
    for card in cards[len(game.players) :]:
        companies.remove_from_game(game, card)


def _draw_corporations(game: State) -> None:
    """One from each great power, and then others. All have their home stations, even those that are left out."""
    scenario = regions.scenario(game)
    drawn = chance.shuffled(game, [each for each in game.corporations if regions.is_public(game, each)])
    firsts = [next(each for each in drawn if each.id in ids) for ids in scenario["region_corporations"].values()]
    ranked = [*firsts, *(each for each in drawn if each not in firsts)]
    for corporation in ranked:
        place_homes(game, corporation)
    for corporation in ranked[scenario["corporation_count"] :]:
        game.note("{} is not in this game", corporation)
        closing.withdraw(game, corporation)
    for placeholder in [each for each in game.corporations if not regions.kind(game, each)]:
        closing.withdraw(game, placeholder)  # It only keeps one of London's cities empty.


def place_homes(game: State, corporation: Corporation) -> None:
    for home, token in zip(game.charter[corporation].homes, game.tokens[corporation], strict=False):
        stations.place(game, token, board.tile_on(game, home).cities[0])


def _draw_capitals(game: State) -> None:
    constants = game.rules.constants
    for name, label in zip(chance.shuffled(game, constants["C_TILE_HEX"]), constants["C_TILE_LABEL"], strict=True):
        laid = board.tile_on(game, name)
        parts = (replace(part, text=label) if type(part) is printed.Label else part for part in laid.tile.design.parts)
        board.redraw(game, laid.hex, tuple(parts))


def _equip_nationals(game: State) -> None:
    for number, name in enumerate(regions.scenario(game)["national_corporations"]):
        national, train = game.rules.corporations[name], game.rules.trains[f"{_NATIONAL_TRAIN}-{number}"]
        depot.give(game, train, national)
        game.unbuyable |= {train}
        trains.amend(game, train, extras={**train.front.extras, "local": True})
        if regions.kind(game, national) == regions.MAJOR:
            reserved_shares.reserve(game, national, [_STATE_SHARE])


def _open_ferries(hexes: str, game: State) -> None:
    for name in game.rules.constants[hexes]:
        laid = board.tile_on(game, name)
        for token in stations.tokens_in(game, laid.cities[0]):
            stations.lift(game, token)
        design = printed.Tile.from_code(name, laid.tile.color, game.rules.constants[f"FERRY_TILE_{name}"])
        board.replace_tile(game, laid.hex.with_tile(tiles.tile_at(design, 0), 0))
