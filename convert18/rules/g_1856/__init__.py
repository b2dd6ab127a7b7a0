"""1856: corporations live on government loans, and those that cannot repay them merge into the CGR."""

from collections.abc import Sequence

from convert18.kit import (
    Action,
    Company,
    CompanyTokenStep,
    Corporation,
    Entity,
    LayTile,
    Operator,
    PlaceToken,
    RoundVar,
    Rulebook,
    State,
    TrackStep,
    TurnVar,
    Work,
    abilities,
    companies,
    construction,
    opening,
    turns,
)
from convert18.rules.families.g_1856 import family_rules, formation
from convert18.rules.families.g_1856.government_loans import HAS_PAID_INTEREST
from convert18.rules.g_1856.crossings import border_crossings
from convert18.title.tile import FutureLabel

FINGERPRINT = "16da000d8ecf2cd5"

_WATERLOO_COMPANY = "WSRC"
_WATERLOO_IS_USED = RoundVar(False)
_IS_PAST_TRACK = TurnVar(False)  # The site notices a skipped track step only at the next action.


def rules(book: Rulebook) -> None:
    destinations = "ALTERNATE_DESTINATIONS" if book.has_option("alternate_destinations") else "DESTINATIONS"
    family_rules(book, book.setup.constants[destinations], port_company="GLSC")
    border_crossings(book)
    book.after(formation.form, _limit_certificates_by_survivors)
    book.after(opening.set_up, _label_hamilton)

    book.keep_standard("SpecialToken", "SpecialTrack")
    book.round("operating").only_if(CompanyTokenStep, _is_between_track_and_interest).on_end(_close_waterloo)
    book.after(turns.before_skipping, _note_progress)
    book.after_taking(LayTile, _note_use)
    book.after_taking(PlaceToken, _note_use)
    book.after(construction.after_lay, _forfeit_waterloo_tile)


def _limit_certificates_by_survivors(game: State, absorbed: Sequence[Corporation]) -> None:
    limits = game.rules.constants["POST_NATIONALIZATION_CERT_LIMIT"]
    game.cert_limit = limits[str(len(game.corporations))][str(len(game.players))]


def _label_hamilton(game: State) -> None:
    game.future_labels[game.rules.hexes[game.rules.constants["HAMILTON_HEX"]]] = FutureLabel("H", "gray")


def _note_progress(game: State, action: Action) -> None:
    if game.operator:
        _IS_PAST_TRACK[game] = game.round.step(TrackStep) in game.done


def _is_between_track_and_interest(game: State, company: Entity) -> bool:
    is_operating = game.owner.get(company) is game.operator
    return is_operating and _IS_PAST_TRACK[game] and not HAS_PAID_INTEREST[game]


def _note_use(game: State, action: Action) -> None:
    if isinstance(action.entity, Company) and action.entity.id == _WATERLOO_COMPANY:
        _WATERLOO_IS_USED[game] = True


def _close_waterloo(game: State) -> None:
    """It lasts for the round in which it is used, so that its tile and its station may both be had."""
    if _WATERLOO_IS_USED[game]:
        companies.close(game, game.rules.companies[_WATERLOO_COMPANY])


def _forfeit_waterloo_tile(game: State, work: Work) -> None:
    if isinstance(work.layer, Operator):
        for ability in abilities.usable(game, game.rules.companies[_WATERLOO_COMPANY], "tile_lay"):
            if work.old.hex.id in ability.hexes:
                abilities.remove(game, ability)
