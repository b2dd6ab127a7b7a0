"""18MS: ten operating rounds on a timetable, rewards at Chattanooga and New Orleans, and no bankruptcy."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Bonus,
    CompanyTrackStep,
    Entity,
    GameVar,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    TileLay,
    TokenStep,
    TrackStep,
    Train,
    Work,
    as_operator,
    construction,
    money,
    reach,
    routes,
)
from convert18.mechanics import places
from convert18.rules.g_18_ms import private_companies, timetable, train_finance

FINGERPRINT = "a4c7038a5af2f6ae"

_CHATTANOOGA, _CHATTANOOGA_APPROACH, _CHATTANOOGA_REWARD = "Chattanooga", "B10", 50
_NEW_ORLEANS, _NEW_ORLEANS_REWARD = "New Orleans", 100
_NEW_ORLEANS_BONUS = 10

_CHATTANOOGA_REACHED = GameVar(False)
_NEW_ORLEANS_TRADERS = GameVar[frozenset[Operator]](frozenset())


def rules(book: Rulebook) -> None:
    book.use_steps(Track=TrackStep, SpecialTrack=CompanyTrackStep, Token=TokenStep)
    timetable.add_to(book)
    private_companies.add_to(book)
    train_finance.add_to(book)
    _give_first_turn_more_lays(book)
    book.after(construction.pay_tile_income, _reward_first_to_chattanooga)
    book.after_taking(PlaceToken, _reward_station_in_new_orleans)
    book.replace(routes.route_bonuses, _new_orleans_run)
    book.on_event("remove_tokens", _end_new_orleans_trade)


def _give_first_turn_more_lays(book: Rulebook) -> None:
    first_lays = tuple(TileLay(**lay) for lay in book.setup.constants["FIRST_OR_TILE_LAYS"])

    def lays(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
        return usual if entity in game.last_run else first_lays

    book.adjust(construction.tile_lays, lays)


def _reward_first_to_chattanooga(game: State, work: Work, terrain: Sequence[str | None]) -> None:
    if work.old.hex.id == _CHATTANOOGA_APPROACH and not _CHATTANOOGA_REACHED[game]:
        if places.hex_named(game, _CHATTANOOGA) in reach.of(game, as_operator(work.payer)).hexes:
            _CHATTANOOGA_REACHED[game] = True
            _reward(game, work.payer, _CHATTANOOGA, _CHATTANOOGA_REWARD)


def _reward(game: State, earner: Entity, place: str, amount: int) -> None:
    hex = places.hex_named(game, place)
    game.icons.pop(hex, None)
    money.pay(game, BANK, amount, earner)
    game.note("{} earns {:$} for reaching {}", earner, amount, hex)


def _new_orleans_run(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    is_trader = operator in _NEW_ORLEANS_TRADERS[game]
    return [Bonus(_NEW_ORLEANS_BONUS, places.hex_named(game, _NEW_ORLEANS))] if is_trader else ()


def _end_new_orleans_trade(game: State) -> None:
    _NEW_ORLEANS_TRADERS[game] = frozenset()


def _reward_station_in_new_orleans(game: State, action: PlaceToken) -> None:
    """Not for one that a company places."""
    if action.city.hex.location_name == _NEW_ORLEANS and isinstance(action.entity, Operator):
        _reward(game, action.entity, _NEW_ORLEANS, _NEW_ORLEANS_REWARD)
        if game.phase.name != "6":  # The site gives the route bonus again in phase D, and never ends it.
            _NEW_ORLEANS_TRADERS[game] |= {action.entity}
