"""A company whose new owner reserves three tiles. Nobody else may lay them, and it may lay no others until it has."""

from convert18.kit import (
    Company,
    Entity,
    GameVar,
    LaidTile,
    Rulebook,
    State,
    Tile,
    abilities,
    board,
    companies,
    operating_round,
)
from convert18.rules.families.g_1822 import powers, track
from convert18.rules.families.g_1822.cards import owner_of

RESERVED = GameVar[tuple[tuple[str, int], ...]](())  # Each tile's name and copy.
_ALL_CHOSEN = GameVar(False)
_COUNT, _REVENUE_FOR_EACH = 3, 5


def reserving_company(book: Rulebook, company_id: str) -> None:
    def binds(game: State) -> bool:
        """Whether the owner is to lay track. Tiles that a company lays together are free of it after the first."""
        is_operating = game.operator is not None and owner_of(game, company_id) is game.operator
        return _ALL_CHOSEN[game] and is_operating and not abilities.LAYING_TOGETHER[game]

    def set_supply(game: State, *, lent: bool) -> None:
        """Reserved tiles lie in the supply, on top, only while their owner could lay them."""
        for name, copy in reversed(RESERVED[game]):
            game.supply[name] = (copy,) * lent + tuple(other for other in game.supply[name] if other != copy)

    def only_those(game: State, laid: LaidTile, tile: Tile, other: str | None) -> str | None:
        is_other = binds(game) and all(name != tile.name for name, _ in RESERVED[game])
        return "the reserved tiles must be laid first" if is_other and not _adds_a_town(game, laid, tile) else other

    def note_lay(game: State, tile: Tile, copy: int, old: LaidTile) -> None:
        if (tile.name, copy) in RESERVED[game]:
            RESERVED[game] = tuple(each for each in RESERVED[game] if each != (tile.name, copy))
            _follow_count(game, game.rules.companies[company_id])

    def begin(game: State, operator: Entity) -> None:
        set_supply(game, lent=binds(game))

    powers.grant(book, company_id, powers.Power((powers.ON_ACQUISITION,), _reservable, _reserve))
    book.after(operating_round.begin_operating, begin)
    book.after(operating_round.settle_move, lambda game: set_supply(game, lent=binds(game)))
    book.after(operating_round.end_operating, lambda game, operator: set_supply(game, lent=False))
    book.adjust(track.siting_objection, only_those)
    book.after(board.exchange_with_supply, note_lay)


def _adds_a_town(game: State, laid: LaidTile, tile: Tile) -> bool:
    """The site lets the companies that add a town or a game reserve ignore the reserved tiles."""
    constants = game.rules.constants
    is_town_added = laid.tile.name in constants["TRACK_PLAIN"] and tile.name in constants["TRACK_TOWN"]
    return is_town_added or tile.name == constants["GAME_RESERVE_TILE"]


def _reservable(game: State, company: Company) -> list[str]:
    if _ALL_CHOSEN[game]:
        return []
    game_reserve = game.rules.constants["GAME_RESERVE_TILE"]
    return [name for name, copies in game.supply.items() if copies and name != game_reserve]


def _reserve(game: State, company: Company, name: str) -> None:
    copy, *others = game.supply[name]
    game.supply[name] = tuple(others)
    RESERVED[game] += ((name, copy),)
    game.note("{} reserves tile {}", game.owner[company], name)
    if len(RESERVED[game]) == _COUNT:
        _ALL_CHOSEN[game] = True
        _follow_count(game, company)


def _follow_count(game: State, company: Company) -> None:
    companies.amend(game, company, revenue=_REVENUE_FOR_EACH * len(RESERVED[game]))
    if not RESERVED[game]:
        companies.close(game, company)
