"""What private companies put on the map outside the rules of upgrading: cubes, ports, and tiles of their own."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Operator,
    Rulebook,
    State,
    Tile,
    abilities,
    as_operator,
    board,
    companies,
    construction,
    events,
    override,
    reach,
    rule,
)
from convert18.rules.families.g_1822 import company_lays, cubes
from convert18.rules.families.g_1822.cards import is_major


class Piece(NamedTuple):
    """A company's own tile, which costs nothing. `fits` is asked of it as it is turned, for the company's owner."""

    fits: Callable[[State, Operator, LaidTile, Tile], bool]
    on_laid: Callable[[State, Company, Hex], None] = lambda game, company, hex: None


def _is_at_a_landing(game: State, operator: Operator, laid: LaidTile, tile: Tile) -> bool:
    """A port lies on one of the long spikes that are printed in the water."""
    return laid.preprinted and any(path.terminal == 1 and path.edges == tile.exits for path in laid.tile.paths)


PORT = Piece(_is_at_a_landing)


def grant(book: Rulebook, company_ids: Collection[str], piece: Piece) -> None:
    book.adjust(piece_of, lambda game, company, other: piece if company.id in company_ids else other)


def grant_cubes(book: Rulebook, company_ids: Collection[str]) -> None:
    book.adjust(has_only_cubes, lambda game, company, other: other or company.id in company_ids)


@rule
def piece_of(game: State, company: Entity) -> Piece | None:
    """The terms on which a company lays a tile of its own."""
    return None


@rule
def has_only_cubes(game: State, company: Entity) -> bool:
    """Whether a company places builder cubes, and lays no tile."""
    return False


class PieceStep(company_lays.CompanyLayStep):
    """A company lays a tile, which may be its own, or places a cube. Extra tiles may be cubes as well."""

    @override
    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        assert isinstance(company, Company)
        operator, ability = as_operator(game.owner[company]), self.lay_abilities(game, company)[0]
        if piece := piece_of(game, company):
            yield from (
                LayTile(company, hex, tile, game.supply[name][0])
                for hex, laid in game.laid.items()
                if not ability.hexes or hex.id in ability.hexes
                for name in ability.tiles
                if game.supply.get(name)
                for tile in game.rules.tiles[name].rotations
                if piece.fits(game, operator, laid, tile)
            )
        elif has_only_cubes(game, company):
            yield from cubes.placements(game, company, reach.of(game, operator).edges)
        else:
            yield from super().list_lay_tile(game, company)
            if company_lays.terms_of(game, company).is_extra:
                yield from cubes.placements(game, company, self.open_edges(game, company))

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        company = action.entity
        assert isinstance(company, Company)
        operator, ability = as_operator(game.owner[company]), self.lay_abilities(game, company)[0]
        if piece := piece_of(game, company):
            _lay_piece(game, action, ability, piece)
            piece.on_laid(game, company, action.hex)
            companies.close_if_used_up(game, abilities.use(game, ability))
        elif has_only_cubes(game, company):
            if not cubes.is_cube(action.tile):
                raise IllegalAction(f"{company} only places builder cubes")
            cubes.place(game, operator, action.hex)
            companies.close_if_used_up(game, abilities.use(game, ability))
        elif cubes.is_cube(action.tile) and company_lays.terms_of(game, company).is_extra:
            cubes.place(game, operator, action.hex)
            for _ in range(1 if is_major(game, operator) else ability.count or 1):
                ability = abilities.use(game, ability)
            self.follow_up(game, ability)
        else:
            super().on_lay_tile(game, action)


def _lay_piece(game: State, action: LayTile, ability: Ability, piece: Piece) -> None:
    company, hex, tile = action.entity, action.hex, action.tile
    operator, laid = as_operator(game.owner[company]), game.laid[hex]
    if tile.name not in ability.tiles or (ability.hexes and hex.id not in ability.hexes):
        raise IllegalAction(f"{company} does not let tile {tile.name} be laid on {hex.id}")
    if not game.trusting and not piece.fits(game, operator, laid, tile):
        raise IllegalAction(f"{company} cannot lay its tile on {hex.id} now, or not that way round")
    board.exchange_with_supply(game, tile, action.copy, laid)
    board.lay(game, hex, tile, action.copy)
    for border in construction.borders_crossed(game, hex, tile):
        construction.settle_border(game, hex, border.edge)
    game.tell(events.TileLaid(company, operator, tile.name, hex.id, tile.rotation, 0))
