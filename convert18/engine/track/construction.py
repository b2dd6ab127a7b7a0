"""What laying a tile costs and earns, and how many an operator may lay in a turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from convert18.engine import board, money, ownership
from convert18.engine.board.graph import Hex, LaidTile
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import BANK, Entity
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities
from convert18.engine.privates.ability import Ability
from convert18.engine.state import State
from convert18.engine.variables import TurnVar
from convert18.title.tile import Border

__all__ = [
    "LAID_HEXES",
    "LAYS_USED",
    "UPGRADES_MADE",
    "after_lay",
    "border_cost",
    "borders_crossed",
    "cost_depends_on_rotation",
    "is_upgrade",
    "next_lay",
    "pay_tile_income",
    "settle_border",
    "terrain_cost",
    "tile_lays",
    "total_cost",
]

LAYS_USED = TurnVar(0)  # How many of this turn's lays are used up.
UPGRADES_MADE = TurnVar(0)  # In this turn.
LAID_HEXES = TurnVar[tuple[Hex, ...]](())  # Where tiles have been laid in this turn.


class TileLay(NamedTuple):
    """One of the lays in a turn. `lay` and `upgrade` may also be "not_if_upgraded"."""

    lay: bool | str = False
    upgrade: bool | str = False
    cost: int = 0
    upgrade_cost: int | None = None
    cannot_reuse_same_hex: bool = False


class Work(NamedTuple):
    """A tile that is to be laid, by an operator or by a company on a payer's behalf."""

    layer: Entity
    payer: Entity
    old: LaidTile
    tile: Tile
    fee: int = 0  # For the lay itself, whatever the terrain.
    aids: Sequence[Ability] = ()  # The layer's abilities that cover it.


@rule
def tile_lays(game: State, entity: Entity) -> Sequence[TileLay]:
    """The tile lays of an entity's turn."""
    return game.rules.tile_lays


@rule
def next_lay(game: State, entity: Entity) -> TileLay | None:
    """The next tile lay of this turn, if one is left."""
    lays, used = tile_lays(game, entity), LAYS_USED[game]
    if used >= len(lays):
        return None
    lay = lays[used]
    if UPGRADES_MADE[game]:
        return lay._replace(lay=lay.lay is True, upgrade=lay.upgrade is True)
    return lay


@rule
def is_upgrade(game: State, laid: LaidTile, tile: Tile) -> bool:
    """Whether laying a tile counts as an upgrade."""
    return laid.tile.color != "white"


@rule
def total_cost(game: State, work: Work) -> int:
    """All that a tile lay costs: its fee, terrain and borders, less discounts."""
    fee, discount, free = work.fee, 0, False
    for ability in work.aids:
        fee += ability.cost
        discount += ability.discount
        free = free or bool(ability.free or ability.free_tile_lay)
    if free:
        return fee
    cost = terrain_cost(game, work) + fee - discount
    for border in borders_crossed(game, work.old.hex, work.tile):
        cost += border_cost(game, work, border)
    return max(0, cost - sum([ability.discount for ability in _discounts(game, work) if not ability.terrain]))


@rule
def terrain_cost(game: State, work: Work) -> int:
    """What the terrain under a tile lay costs."""
    old = work.old.tile
    if not old.cost:
        return 0
    covering = (
        ability
        for ability in _discounts(game, work)
        if (old.terrain == (ability.terrain,) if ability.exact_match else ability.terrain in old.terrain)
    )
    return max(0, old.cost - sum(ability.discount for ability in covering))


@rule
def border_cost(game: State, work: Work, border: Border) -> int:
    """What it costs to cross a border."""
    discounts = (each.discount for each in _discounts(game, work) if each.terrain and each.terrain == border.type)
    return max(0, (border.cost or 0) - next(discounts, 0))


def _discounts(game: State, work: Work) -> list[Ability]:
    holder = ownership.corporation_behind(game, work.layer) or work.layer
    return [
        ability
        for ability in abilities.available_to(game, holder)
        if ability.kind == "tile_discount" and (ability.anywhere or work.old.hex.id in ability.hexes)
    ]


@rule
def borders_crossed(game: State, hex: Hex, tile: Tile) -> list[Border]:
    """The borders that a tile pays for: those with a cost over which it would complete a connection."""
    return [
        border
        for border in game.borders.get(hex, ())
        if border.cost is not None and border.edge in tile.exits
        if (beyond := game.neighbors[hex][border.edge]) and (border.edge + 3) % 6 in game.laid[beyond].tile.exits
    ]


def settle_border(game: State, hex: Hex, edge: int) -> None:
    """Take away a border that has been paid for. Its far side stays until track from there meets it."""
    beyond = hex.adjacent[edge]
    if beyond and (edge + 3) % 6 in game.laid[beyond].tile.exits:
        board.remove_border(game, hex, edge)
    else:
        game.borders[hex] = tuple(border for border in game.borders[hex] if border.edge != edge)


@rule
def after_lay(game: State, work: Work) -> None:
    """When a tile has been laid and paid for."""


@rule
def pay_tile_income(game: State, work: Work, terrain: Sequence[str | None]) -> None:
    """Pay the companies that earn from building."""
    for company in game.companies:
        if not abilities.has(game, company, "tile_income"):
            continue
        for ability in abilities.usable(game, company, "tile_income"):
            owner, kind = game.owner[company], ability.terrain
            income = ability.income * (terrain.count(kind) if kind else 1)
            if owner and income and not (kind and ability.owner_only and owner not in (work.layer, work.payer)):
                money.pay(game, BANK, income, owner)
                game.note("{} earns {:$} from {} for the tile", owner, income, company)


@rule
def cost_depends_on_rotation(game: State, hex: Hex) -> bool:
    """Whether listing must price each rotation of a tile. A title whose costs look at exits says so here."""
    return hex in game.borders
