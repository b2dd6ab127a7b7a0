"""1849: Kingdom of the Two Sicilies: the rules of 1849 on the mainland, where the earthquake strikes Avezzano."""

from convert18.kit import Rulebook, State, board, tiles
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_1849 import family_rules
from convert18.title.tile import Tile

FINGERPRINT = "acafe18d68ea077d"


def rules(book: Rulebook) -> None:
    family_rules(book, tables="NEW_")
    book.on_event("earthquake", _earthquake)


def _earthquake(game: State) -> None:
    avezzano = hex_named(game, "Avezzano")
    ruins = Tile.from_code(avezzano.id, "gray", game.rules.constants["AVZ_CODE"])
    board.replace_tile(game, avezzano.with_tile(tiles.tile_at(ruins, 0), 0))
    game.note("An earthquake cuts {} off from Rome", avezzano)
