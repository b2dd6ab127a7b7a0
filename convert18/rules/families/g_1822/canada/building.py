"""Track: the great cities and mountain passes, the companies that build there, and the lay that a minor brings."""

from convert18.errors import UnplayableTitle
from convert18.kit import (
    Company,
    Corporation,
    Entity,
    LaidTile,
    LayTile,
    Operator,
    Pass,
    Rulebook,
    State,
    Tile,
    TrackStep,
    TurnVar,
    Work,
    abilities,
    companies,
    construction,
    override,
    upgrades,
)
from convert18.mechanics import shut_out
from convert18.rules.families.g_1822 import acquisitions, company_lays, track
from convert18.rules.families.g_1822.canada.earnings import SAWMILL
from convert18.rules.families.g_1822.company_lays import LayTerms

_ROTATIONS = "G1822CA::Game#legal_tile_rotation? case"
_HAS_BONUS_LAY = TurnVar(False)


def track_rules(book: Rulebook) -> None:
    constants = book.setup.constants
    if _ROTATIONS not in constants:
        raise UnplayableTitle("its file was written by an older release and lacks tiles' rotations, so import it again")
    track.town_gives_way(book, constants["G1822CA::Game#upgrades_to?"][0])
    book.adjust(upgrades.named_upgrades, _plain_track_over_the_passes)
    book.adjust(
        track.siting_objection, lambda game, laid, tile, other: other or _great_city_objection(game, laid, tile)
    )

    city_builders = constants["COMPANIES_BIG_CITY_UPGRADES"]
    town_removers = constants["G1822CA::Game#must_remove_town?"][0]
    remove_town = company_lays.REMOVE_TOWN._replace(is_usable=_before_any_lay, suits=_has_a_town_to_spare)
    company_lays.grant(book, city_builders, LayTerms(is_extra=True, any_colour=True))
    company_lays.grant(book, [constants["COMPANY_LSR"]], company_lays.EXTRA_TILES)
    company_lays.grant(book, constants["MOUNTAIN_PASS_HEXES_TO_COMPANIES"].values(), LayTerms(_before_any_lay))
    company_lays.grant(book, town_removers, remove_town)
    company_lays.grant(book, [constants["COMPANY_BER"]], company_lays.EARLY_UPGRADE._replace(is_usable=_before_any_lay))
    book.after_taking(LayTile, _use_up_the_second_lay)
    book.after(construction.after_lay, _retire_builders)

    book.round("operating").replace("Track", OwnTrackStep)
    book.use_steps(AcquisitionTrack=BonusTrackStep)
    book.after(acquisitions.acquire, _grant_bonus_lay)
    book.after(acquisitions.acquire, lambda game, major, minor, shares, choice: shut_out.look_again(game))


def _plain_track_over_the_passes(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
    constants = game.rules.constants
    is_bare_pass = laid.preprinted and laid.hex.id in constants["MOUNTAIN_PASS_HEXES"]
    return tuple(constants["MOUNTAIN_PASS_TILES"]) if is_bare_pass else usual


def _great_city_objection(game: State, laid: LaidTile, tile: Tile) -> str | None:
    constants = game.rules.constants
    if constants["BIG_CITY_ILLEGAL_TILE_UPGRADES"].get(laid.tile.name) == tile.name:
        return f"it does not keep the cities of tile {laid.tile.name}"
    rotations = constants[_ROTATIONS].get(tile.name)
    return "that tile cannot be turned so" if rotations and tile.rotation not in rotations else None


def _before_any_lay(game: State, company: Company) -> bool:
    return not construction.LAYS_USED[game]


def _has_a_town_to_spare(game: State, laid: LaidTile) -> bool:
    return company_lays.REMOVE_TOWN.suits(game, laid) and laid.hex is not SAWMILL[game]


def _use_up_the_second_lay(game: State, action: LayTile) -> None:
    if action.entity.id in game.rules.constants["COMPANIES_CONSUME_TILE_LAY"]:
        construction.LAYS_USED[game] += 1


def _retire_builders(game: State, work: Work) -> None:
    """A company that builds on one hex loses its ability when nothing is left to do there, whoever did it."""
    table = {"yellow": "MOUNTAIN_PASS_HEXES_TO_COMPANIES", "gray": "BIG_CITY_HEXES_TO_COMPANIES"}.get(work.tile.color)
    company = game.rules.companies.get(game.rules.constants[table].get(work.old.hex.id)) if table else None
    for ability in game.abilities[company] if company else ():
        abilities.remove(game, ability)


def _end_tile_grant(game: State, operator: Entity) -> None:
    """The grant's tiles are laid in one turn, so it closes if the operator stops with some of them left."""
    for company in game.privates[operator]:
        if company.id == game.rules.constants["COMPANY_LSR"] and any(each.uses for each in game.abilities[company]):
            companies.close(game, company)


class OwnTrackStep(TrackStep):
    @override
    def on_pass(self, game: State, action: Pass) -> None:
        super().on_pass(game, action)
        _end_tile_grant(game, action.entity)


def _grant_bonus_lay(game: State, major: Corporation, minor: Corporation, shares: int, token_choice: str) -> None:
    _HAS_BONUS_LAY[game] = True
    construction.LAYS_USED[game] = construction.UPGRADES_MADE[game] = 0


class BonusTrackStep(TrackStep):
    """A major that has just acquired a minor may lay or upgrade one more tile, with no help from its companies."""

    window = None

    @override
    def can_lay(self, game: State, operator: Operator) -> bool:
        return _HAS_BONUS_LAY[game]

    @override
    def is_spent(self, game: State, operator: Operator) -> bool:
        return True
