"""1846 itself, for any number of players."""

from convert18.kit import (
    BANK,
    Company,
    Corporation,
    GameTable,
    Hex,
    Rulebook,
    State,
    Tile,
    abilities,
    board,
    money,
    opening,
    operators,
)
from convert18.mechanics import bonuses, draft, priority
from convert18.rules.families.g_1846 import family_rules, removals, revenue
from convert18.rules.families.g_1846.original import company_track, steamboat, two_players

__all__ = ["original_rules"]

_SECOND_EDITION = ("Boomtown", "Little Miami", "C&O")  # What `second_ed_co` keeps in the game.
_FIRST_EDITION_GROUP = 3
_FULL_TABLE = 5

_BLOCKER_WHEN_GREEN = GameTable[Hex, Corporation | None](None)


def original_rules(book: Rulebook) -> None:
    family_rules(book)
    priority.cheapest_operates_first(book)
    bonuses.one_stop_a_hex(book)
    revenue.all_bonuses(book)

    book.round("operating").played_as(company_track.ForfeitingRound).replace("SpecialTrack", company_track.TwoLaysStep)
    steamboat.rules(book)
    book.after(opening.prepare, _leave_some_out)
    book.after(operators.after_par, _subsidise_illinois_central)
    if book.players == 2:
        two_players.rules(book)
        book.after(board.lay, _block_green_city)
    else:
        book.use_steps(DraftDistribution=draft.HiddenDraftStep)
        book.replace(draft.is_blank, _is_pass_card)


def _is_pass_card(game: State, company: Company) -> bool:
    return company.id.startswith("Pass")


def _leave_some_out(game: State) -> None:
    """The fewer the players, the more of each group. Two players lose one from each, and have other groups."""
    options, is_duel = game.rules.setup.optional_rules, len(game.players) == 2
    spared = _SECOND_EDITION if "second_ed_co" in options else ()
    count = 1 if is_duel else _FULL_TABLE - len(game.players)
    if not is_duel:
        draft.shuffle(game)
    if "first_ed" in options:
        removals.remove_companies(game, count, spared, _FIRST_EDITION_GROUP)
    else:
        removals.remove_companies(game, count + 1, spared)
    for group in ("NORTH_GROUP", "SOUTH_GROUP") if is_duel else ("GREEN_GROUP",):
        for corporation in removals.remove_corporations(game, group, count, spared):
            if is_duel:
                _claim_second_home(game, corporation)


def _claim_second_home(game: State, corporation: Corporation) -> None:
    """Only the Erie's has room for it before it is green."""
    if corporation.id == "ERIE":
        removals.block_second_home(game, corporation)
    elif hex := removals.second_home(game, corporation):
        game.note("{} will get a station on {} when that turns green", corporation, hex)
        _BLOCKER_WHEN_GREEN[game, hex] = corporation


def _block_green_city(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    if tile.color == "green" and (corporation := _BLOCKER_WHEN_GREEN[game, hex]):
        removals.block_second_home(game, corporation)


def _subsidise_illinois_central(game: State, corporation: Corporation) -> None:
    if corporation.id == "IC":
        subsidy = game.par[corporation].price
        game.note("{} is granted {:$}", corporation, subsidy)
        money.pay(game, BANK, subsidy, corporation)
        abilities.remove_on(game, corporation, "par")
