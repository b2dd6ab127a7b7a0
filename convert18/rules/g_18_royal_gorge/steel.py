"""Each tile takes a cube from the steel market. In one turn, all the cubes of a colour come from one column."""

from collections.abc import Iterator
from typing import NamedTuple

from convert18.kit import (
    BANK,
    Action,
    Choose,
    Entity,
    GameTable,
    LaidTile,
    LayTile,
    Offers,
    Rulebook,
    State,
    Tile,
    TrackStep,
    TurnVar,
    Work,
    money,
    override,
    refuse_if,
    snapshot,
    turns,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_royal_gorge import metals


class Source(NamedTuple):
    """Where the next cube of a colour comes from: at a chosen price, or else the column's lowest."""

    color: str
    column: str
    price: int | None = None
    is_fixed: bool = False  # A cube has been taken from this column.


SOLD = GameTable[str, tuple[int, ...]](())  # The prices of the cubes that have gone from each column.
_SOURCES = TurnVar[tuple[Source, ...]](())

_MARKET, _TOP_PRICE = "G18RoyalGorge::Game#init_available_steel", "G18RoyalGorge::Step::Track::MAX_STEEL_COST"


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=SteelTrackStep)
    show_figures(book, _show_market)
    book.adjust(snapshot.move_words, _word_the_cube)


def _columns(game: State, color: str) -> dict[str, list[int]]:
    """The prices that are left in each, cheapest first. The top price never runs out."""
    top = game.rules.constants[_TOP_PRICE]
    return {
        column: [*sorted(set(prices).difference(SOLD[game, column])), top]
        for column, prices in game.rules.constants[_MARKET][0][color].items()
    }


def _source(game: State, color: str) -> Source:
    if chosen := next((each for each in reversed(_SOURCES[game]) if each.color == color), None):
        return chosen
    columns = _columns(game, color)
    return Source(color, min(columns, key=lambda column: columns[column][0]))


def _price(game: State, source: Source) -> int:
    left = _columns(game, source.color)[source.column]
    return next(price for price in left if price >= (source.price or 0))


class SteelTrackStep(TrackStep):
    """A choice names a column and a price, such as "B-10". Paying more than is needed feeds the steel dividend."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = tuple(super().offers(game, entity))
        return (*usual, Choose) if usual else ()

    @override
    def plan(self, game: State, layer: Entity, payer: Entity, laid: LaidTile, tile: Tile, fee: int) -> Work:
        return super().plan(game, layer, payer, laid, tile, fee + _price(game, _source(game, tile.color)))

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        source, mill = _source(game, action.tile.color), metals.named(game, metals.STEEL)
        price = _price(game, source)
        super().on_lay_tile(game, action)
        SOLD[game, source.column] += (price,)
        _SOURCES[game] += (source._replace(is_fixed=True),)
        if price:
            money.pay(game, BANK, price, mill)
            game.note("{:$} of that is for steel, and goes to {}", price, mill)

    def sources(self, game: State) -> Iterator[Source]:
        for color in game.phase.tiles:
            now = _source(game, color)
            for column, prices in _columns(game, color).items():
                if color != "gray" and (column == now.column or not now.is_fixed or game.trusting):
                    yield from (Source(color, column, price, now.is_fixed) for price in prices)

    def list_choose(self, game: State, operator: Entity) -> list[Choose]:
        changes = (each for each in self.sources(game) if each != _source(game, each.color))
        return [Choose(operator, f"{each.column}-{each.price}") for each in changes]

    def on_choose(self, game: State, action: Choose) -> None:
        named = [each for each in self.sources(game) if f"{each.column}-{each.price}" == action.choice]
        refuse_if(None if named else "that cube has gone, or is not in the column that this turn's steel comes from")
        _SOURCES[game] += (source := named[0],)
        game.note("{} will take steel from column {} at {:$}", action.entity, source.column, source.price)


def _word_the_cube(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and isinstance(turns.waiting_step(game), SteelTrackStep):
        column, price = str(action.choice).split("-")
        return "choose steel", f"column {column}", money.as_text(game, int(price))
    return usual


def _show_market(game: State) -> Figures:
    for color in game.phase.tiles:
        cheapest = ", ".join(f"{column} {left[0]}" for column, left in _columns(game, color).items())
        yield metals.named(game, metals.STEEL), f"{color.capitalize()} steel", cheapest
