"""Track: building regions in the first phases, extra lays, and the title's own upgrades of double towns."""

from collections.abc import Sequence

from convert18.kit import (
    Company,
    Corporation,
    Entity,
    GameVar,
    Hex,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TileLay,
    TrackStep,
    board,
    companies,
    construction,
    laying,
    operators,
    phases,
    schedule,
    upgrades,
)

_QUARRY_HEX, _QUARRY_PHASE = "E9", "5"
_QUARRY_COMPANY, _QUARRY_REVENUE = "R", 50
_DOUBLE_TOWN_UPGRADES = {"1": "88", "55": "88", "56": "87", "69": "204"}

_NEWLY_FLOATED = GameVar[frozenset[Entity]](frozenset())
_ONE_LAY = GameVar(False)
_REGIONS_OPEN = GameVar(False)


def track_rules(book: Rulebook) -> None:
    book.use_steps(Track=TrackStep)
    book.adjust(laying.hex_objection, _not_yet_open)
    book.replace(construction.tile_lays, _tile_lays)
    book.after(operators.float_corporation, _note_newcomer)
    book.after(schedule.after_operating_round, _forget_newcomers)
    book.on_event("only_one_yellow", _end_second_lay)
    book.on_event("yellow_tracks_not_restricted", _open_regions)
    book.replace(upgrades.named_upgrades, _named_upgrades)
    book.adjust(upgrades.restriction_objection, _double_towns_merge_freely)
    book.after(board.lay, _open_quarry)


def _tile_lays(game: State, entity: Entity) -> Sequence[TileLay]:
    name = "YELLOW_OR_UPGRADE" if _ONE_LAY[game] else "TWO_YELLOW"
    lays = game.rules.constants["TWO_YELLOW_OR_YELLOW_AND_UPGRADE" if entity in _NEWLY_FLOATED[game] else name]
    return [TileLay(**lay) for lay in lays]


def _note_newcomer(game: State, corporation: Corporation) -> None:
    _NEWLY_FLOATED[game] |= {corporation}


def _forget_newcomers(game: State) -> None:
    if game.turn:  # The rounds between the drafts do not count.
        _NEWLY_FLOATED[game] = frozenset()


def _end_second_lay(game: State) -> None:
    _ONE_LAY[game] = True


def _region(game: State, operator: Entity) -> str | None:
    """The name of the icon on the hexes where an operator may build at first."""
    return next(
        (card.extra.get("hex_color") for card in game.rules.setup.corporations if card.sym == operator.id), None
    )


def _open_regions(game: State) -> None:
    _REGIONS_OPEN[game] = True
    regions = {_region(game, corporation) for corporation in game.corporations}
    game.icons = {hex: tuple(icon for icon in icons if icon.name not in regions) for hex, icons in game.icons.items()}


def _named_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    if laid.tile.name in _DOUBLE_TOWN_UPGRADES:
        return (_DOUBLE_TOWN_UPGRADES[laid.tile.name],)
    return () if laid.tile.name in game.rules.constants["DOUBLE_SLOT_GREEN_CITIES"] else None


def _double_towns_merge_freely(
    game: State, laid: LaidTile, tile: Tile, operator: Operator, objection: str | None
) -> str | None:
    return None if laid.tile.name in _DOUBLE_TOWN_UPGRADES else objection


def _open_quarry(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    if hex.id == _QUARRY_HEX:
        companies.amend(game, game.rules.companies[_QUARRY_COMPANY], revenue=_QUARRY_REVENUE)


def _not_yet_open(game: State, layer: Entity, hex: Hex, objection: str | None) -> str | None:
    """Companies build where their cards say."""
    if isinstance(layer, Company):
        return objection
    if hex.id == _QUARRY_HEX and not phases.has_reached(game, _QUARRY_PHASE):
        return f"{hex.id} opens in phase {_QUARRY_PHASE}"
    region = _region(game, layer)
    if _REGIONS_OPEN[game] or region in [icon.name for icon in game.icons.get(hex, ())]:
        return objection
    return f"{layer} may build only on {region} hexes for now"
