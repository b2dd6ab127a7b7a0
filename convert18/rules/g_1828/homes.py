"""Blocking tokens, which take the place of stations that are given up and of corporations that never start."""

from collections.abc import Sequence

from convert18.kit import (
    Entity,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Stop,
    Token,
    abilities,
    board,
    standard,
    stations,
    upgrades,
)

_BLOCKING = "blocking"


def blocking_tokens(book: Rulebook) -> None:
    book.on_event("remove_corporations", lambda game: None)  # It only warns of the next stock round.
    book.round("stock").on_begin(_remove_unstarted)
    book.set(token_placement_on_tile_lay_entity="owner")
    book.replace(upgrades.rehome_tokens, _blocks_stay_put)


def block(game: State, city: Stop) -> None:
    stations.put(game, Token(Operator("B"), 0, _BLOCKING), city)
    game.note("A blocking token goes on {}", city.hex)


def held_cities(game: State, corporation: Operator) -> Sequence[Stop]:
    """The city that is reserved as a home, or all on its hex if none is singled out."""
    cities = board.tile_on(game, game.charter[corporation].homes[0]).cities
    return [city for city in cities if corporation in game.reserved.get(city, ())] or cities


def _remove_unstarted(game: State) -> None:
    if game.phase is game.rules.phases[-1]:
        for corporation in game.corporations:
            if corporation not in game.started and not abilities.has(game, corporation, "unparrable"):
                game.note("{} can no longer start", corporation)
                abilities.grant(game, abilities.new(corporation, "unparrable"))
                for city in held_cities(game, corporation):
                    stations.release_reservation(game, city, corporation)
                    block(game, city)


def _blocks_stay_put(game: State, old: LaidTile, layer: Entity) -> None:
    if all(token.kind != _BLOCKING for city in game.laid[old.hex].cities for token in stations.tokens_in(game, city)):
        standard(upgrades.rehome_tokens)(game, old, layer)
