"""The start: one French corporation is drawn to begin beside the Belgian one, and everyone has a share of each."""

from convert18.kit import (
    POOL,
    Company,
    Corporation,
    Entity,
    GameVar,
    Rulebook,
    State,
    abilities,
    certificates,
    chance,
    companies,
    company_sales,
    gifts,
    opening,
)
from convert18.mechanics import priority

_BELGIAN_STARTER = "Belge"
_MINOR_HOLDING, _ITS_CORPORATION = "NMinorS", "Nord"
_SHARES_DEALT = 4  # Of each. With three players the market has the last.

STARTERS = GameVar[tuple[Corporation, ...]](())


def starting_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _draw)
    book.before(company_sales.hand_out_gifts, _minor_holding)
    priority.order_after_auction(book, "after_last_to_act")


def _draw(game: State) -> None:
    french = chance.shuffled(game, game.rules.constants["FRENCH_REGULAR_CORPORATIONS"])[0]
    STARTERS[game] = starters = (game.rules.corporations[french], game.rules.corporations[_BELGIAN_STARTER])
    game.note("{} and {} start the game, and may never redeem shares", *starters)
    for company in game.companies:
        if any(gift.corporation not in starters for gift in gifts.gift_shares(game, company)):
            companies.remove_from_game(game, company)
    teleports = [company for company in game.companies if abilities.has(game, company, "teleport")]
    companies.remove_from_game(game, chance.shuffled(game, teleports)[0])
    for holder in (*game.players, POOL)[:_SHARES_DEALT]:
        for corporation in starters:
            _give_share(game, corporation, holder)


def _minor_holding(game: State, company: Company, player: Entity) -> None:
    if company.id == _MINOR_HOLDING:
        _give_share(game, game.rules.corporations[_ITS_CORPORATION], player)


def _give_share(game: State, corporation: Corporation, holder: Entity) -> None:
    """It makes nobody president."""
    certificates.hand_over(game, certificates.in_ipo(game, corporation)[-1:], corporation, holder)
    game.note("{} receives a share of {}", holder, corporation)
