"""Extra tile lays: a system's second, those of two corporations, and that of the Erie & Kalamazoo."""

from collections.abc import Sequence

from convert18.kit import (
    BuyCompany,
    Company,
    Entity,
    LayTile,
    Rulebook,
    State,
    TileLay,
    Work,
    company_track,
    construction,
    turns,
)
from convert18.mechanics.sale_track import TrackOnSaleStep
from convert18.rules.g_1828 import systems

_EXTRA_YELLOW = TileLay(lay="not_if_upgraded", cost=40, cannot_reuse_same_hex=True)


def track_rules(book: Rulebook) -> None:
    book.keep_standard("Track")
    book.use_steps(SpecialTrack=TrackOnSaleStep)
    book.adjust(construction.tile_lays, _tile_lays)
    book.forbid(LayTile, _no_extra_lay_after_upgrade)
    book.forbid(BuyCompany, _one_company_at_a_time)
    book.after(construction.after_lay, _no_upgrade_after_extra_lay)


def _tile_lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    parts = systems.HALVES[game, entity] or (entity,)
    builders = [part for part in parts if part.id in game.rules.constants["EXTRA_TILE_LAY_CORPS"]]
    return [*usual] * len(parts) + [_EXTRA_YELLOW] * len(builders)


def _no_extra_lay_after_upgrade(game: State, lay: LayTile) -> str | None:
    if isinstance(lay.entity, Company) and construction.UPGRADES_MADE[game]:
        if not company_track.lay_abilities(game, lay.entity)[0].hexes:
            return f"{lay.entity} cannot lay its tile in a turn with an upgrade"
    return None


def _no_upgrade_after_extra_lay(game: State, work: Work) -> None:
    construction.UPGRADES_MADE[game] += any(not ability.hexes for ability in work.aids)


def _one_company_at_a_time(game: State, purchase: BuyCompany) -> str | None:
    waiting = turns.acting(game)
    return f"{waiting} must first build, or decline to" if isinstance(waiting, Company) and not game.trusting else None
