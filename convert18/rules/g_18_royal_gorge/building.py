"""The gorge's three hexes change together, the springs can become a city, and a first turn has no second station."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Player,
    Rulebook,
    State,
    Tile,
    TokenStep,
    TrackStep,
    Work,
    board,
    companies,
    company_track,
    construction,
    phases,
    turns,
    upgrades,
)
from convert18.rules.g_18_royal_gorge import dealing

_SPRINGS, _STEEL_DEPOT = "B2", "B3"
_BARRED_UPGRADES = "G18RoyalGorge::Game#legal_tile_rotation?"


def add_to(book: Rulebook) -> None:
    book.keep_standard("Token", "SpecialTrack")
    book.round("operating").only_if(TokenStep, lambda game, operator: operator in game.last_run)
    book.replace(upgrades.named_upgrades, _gorge_upgrades)
    book.adjust(upgrades.phase_allows, _gorge_tiles_stay_there)
    book.after(construction.after_lay, _complete_the_gorge)
    book.forbid(LayTile, _lay_objection)

    book.adjust(company_track.lay_abilities, _only_in_the_owners_turn)
    book.adjust(company_track.may_replace, _city_of_the_same_color)
    book.adjust(company_track.rotation_objection, _city_lies_as_printed)
    book.after(construction.after_lay, lambda game, work: _value_the_springs(game))
    book.after(phases.begin, lambda game, phase: _value_the_springs(game))
    book.after(companies.sell_to_operator, _springs_pay_no_corporation)


def gorge(game: State) -> list[Hex]:
    return [game.rules.hexes[hex] for hex in game.rules.constants["ROYAL_GORGE_HEXES_TO_TILES"]]


def rebuild_gorge(game: State, color: str) -> None:
    """Lay that colour's tile on each hex that lacks it."""
    for hex in gorge(game):
        for name in game.rules.constants["ROYAL_GORGE_HEXES_TO_TILES"][hex.id]:
            tile, old = game.rules.tiles[name], game.laid[hex]
            if tile.color == color != old.tile.color:
                board.exchange_with_supply(game, tile, 0, old)
                board.lay(game, hex, tile, 0)
    game.note("The whole gorge is now {}", color)


def _gorge_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """Only the treaty makes it green."""
    tiles = game.rules.constants["ROYAL_GORGE_HEXES_TO_TILES"].get(laid.hex.id)
    return None if tiles is None else tuple(tiles[1:]) if laid.tile.color == "green" else ()


def _gorge_tiles_stay_there(game: State, tile: Tile, hex: Hex, layer: Entity, allowed: bool) -> bool:
    return allowed and game.rules.constants["ROYAL_GORGE_TILES_TO_HEXES"].get(tile.name, hex.id) == hex.id


def _lay_objection(game: State, action: LayTile) -> str | None:
    if [game.laid[action.hex].tile.name, action.tile.name] in game.rules.constants[_BARRED_UPGRADES]:
        return "the city may not lose a slot"
    is_last = construction.LAYS_USED[game] == len(game.settings.tile_lays) - 1
    if is_last and action.entity.id == _STEEL_DEPOT and isinstance(turns.waiting_step(game), TrackStep):
        return "18xx.games could not go on if a company took the turn's last lay"
    return None


def _complete_the_gorge(game: State, work: Work) -> None:
    if work.old.hex in gorge(game):
        rebuild_gorge(game, work.tile.color)


def _only_in_the_owners_turn(game: State, company: Company, usual: Sequence[Ability]) -> Sequence[Ability]:
    return usual if game.owner[company] is game.operator else ()


def _city_of_the_same_color(
    game: State, company: Entity, laid: LaidTile, tile: Tile, special: bool, usual: bool
) -> bool:
    return tile.color == laid.tile.color if company.id == _SPRINGS else usual


def _city_lies_as_printed(
    game: State, company: Entity, laid: LaidTile, tile: Tile, usual: str | None, objection: str | None
) -> str | None:
    if company.id != _SPRINGS:
        return objection
    return "the springs lie only as printed" if tile.rotation else None


def _value_the_springs(game: State) -> None:
    constants = game.rules.constants
    if isinstance(dealing.owner_of(game, _SPRINGS), Player) and "brown" in game.phase.tiles:
        if not board.tile_on(game, constants["SULPHUR_SPRINGS_HEX"]).preprinted:
            companies.amend(game, dealing.company(game, _SPRINGS), revenue=constants["SULPHUR_SPRINGS_BROWN_REVENUE"])


def _springs_pay_no_corporation(game: State, company: Company, buyer: Entity, price: int) -> None:
    if company.id == _SPRINGS:
        companies.amend(game, company, revenue=0)
