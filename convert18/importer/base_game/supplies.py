"""Tiles and trains come in batches of like copies, which are counted first and made only if they are needed."""

from typing import NamedTuple

from convert18.importer.base_game import pieces
from convert18.importer.base_game.game import Game
from convert18.importer.base_game.recipes import Card
from convert18.ruby.limits import reserve
from convert18.ruby.values import Keywords, Symbol, Value, symbol, truthy
from convert18.title.frozen import UNLIMITED

_PIECE_SIZE = 16
_NAME, _NUM = symbol("name"), symbol("num")


class Batch(NamedTuple):
    fields: pieces.Fields
    size: int

    def copies(self, game: Game, kind: pieces.Kind) -> list[Value]:
        """Numbered from 0."""
        reserve(self.size * _PIECE_SIZE)
        cls = game.class_of(kind)
        return [pieces.make(cls, self.fields | {"index": index}) for index in range(self.size)]


def tile_batch(game: Game, name: Value, amount: Value) -> Batch:
    """`amount` is a count, or a hash that also describes a tile of the title's own."""
    name = name.name if isinstance(name, Symbol) else game.checked(name, str, "a tile's name")
    custom = amount if isinstance(amount, dict) else {"count": amount}
    count = custom.get("count")
    fields = {"name": name, "unlimited": count == UNLIMITED, "hidden": truthy(custom.get("hidden"))}
    if custom is amount:
        fields |= {"color": custom.get("color"), "code": custom.get("code")}
        fields["extra"] = {key: value for key, value in custom.items() if key != "count" and key not in fields}
    return Batch(fields, 1 if count == UNLIMITED else game.counted(count, f"the count of tile {name}", near=name))


def _manifest(game: Game) -> list[tuple[Value, Value]]:
    amounts = game.call("game_tiles")
    return [] if amounts == [] else list(game.checked(amounts, dict, "the tiles").items())


def tile_batches(game: Game) -> list[Batch]:
    return [tile_batch(game, *line) for line in _manifest(game)]


def tiles(game: Game) -> list[Value]:
    """Every copy. The title has a say in how each batch is made."""
    return [tile for line in _manifest(game) for tile in game.call("init_tile", *line)]


def trains_printed(card: Card) -> Value:
    """How many a card asks for. Of an endless train there are at first only those that its events name."""
    if card.get(_NUM) != UNLIMITED:
        return card.get(_NUM)
    return max((event.get("when") or 1 for event in card.get(symbol("events")) or ()), default=1)


def _counted_train(game: Game, card: Card, stated_number_wins: bool) -> tuple[Card, int]:
    name = card.get(_NAME)
    size = None if stated_number_wins and card.get(_NUM) is not None else game.call("num_trains", card)
    size = trains_printed(card) if size is None else size
    if size is None or card.get(symbol(UNLIMITED)) is True:
        game.notes.setdefault("unlimited_as_on_the_pages", []).append(name)
        card = card | {_NUM: UNLIMITED}
        size = trains_printed(card)
    return card, game.counted(size, f"the number of {name} trains", near=name)


def _trains(game: Game, card: Card, size: int) -> list[Value]:
    def made(index: int) -> Value:
        return game.new(pieces.TRAIN, Keywords(card | {symbol("index"): index}))

    if size and not game.class_of(pieces.TRAIN).spans:
        return Batch(made(0).given, size).copies(game, pieces.TRAIN)
    # A class that the title wrote may treat each copy differently.
    reserve(size * _PIECE_SIZE)
    return list(map(made, range(size)))


def depot(game: Game, *, stated_number_wins: bool = False) -> Value:
    """Older engines ask `num_trains` only about a train with no `num`, so their titles give nil for the others."""
    counted = (_counted_train(game, card, stated_number_wins) for card in game.hashes("game_trains", "the trains"))
    return game.new(pieces.DEPOT, [train for card, size in counted for train in _trains(game, card, size)], game)
