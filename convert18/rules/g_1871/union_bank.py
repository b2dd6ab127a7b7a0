"""The Union Bank holds shares like a player. Its owner decides for it, makes up its cash, and scores its worth."""

from convert18.kit import (
    BANK,
    POOL,
    Company,
    Entity,
    GameVar,
    Player,
    Rulebook,
    State,
    certificates,
    companies,
    company_sales,
    ending,
    money,
    opening,
    presidency,
    seats,
    snapshot,
    standard,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_1871 import lines

_COMPANY = "UB"
_FILE_ID = -1
_INVESTOR = GameVar[Player | None](None)


def bank_invests(book: Rulebook) -> None:
    book.after(opening.prepare, _set_up)
    book.replace(snapshot.unseated_players, lambda game: [investor(game)])
    book.adjust(seats.decider_for, lambda game, entity, usual: backer_of(game, usual))
    book.replace(presidency.seats_apart, _loses_ties)
    book.after(company_sales.hand_out_gifts, _write_off_face_value)
    book.adjust(ending.worth, _with_the_bank)
    show_figures(book, _show_its_books)


def investor(game: State) -> Player:
    bank = _INVESTOR[game]
    assert bank
    return bank


def owner(game: State) -> Entity | None:
    return game.owner[game.rules.companies[_COMPANY]]


def backer_of(game: State, holder: Entity) -> Player:
    """The seated player who answers for a shareholder."""
    backer = owner(game) if holder is investor(game) else holder
    return backer if isinstance(backer, Player) else game.players[0]


def top_up(game: State, amount: int) -> None:
    """Its owner makes up what the bank lacks of an amount."""
    bank = investor(game)
    if (lacking := amount - game.cash[bank]) > 0:
        game.note("{} makes up {:$} for {}", backer_of(game, bank), lacking, bank)
        money.pay(game, backer_of(game, bank), lacking, bank)


def _set_up(game: State) -> None:
    bank = _INVESTOR[game] = Player(_FILE_ID, game.rules.companies[_COMPANY].name)
    game.owner[bank], game.privates[bank], game.cash[bank] = bank, (), 0
    mainline, _, third, *_ = lines.DRAWN[game]
    for corporation in (mainline, third):
        certificates.hand_over(game, certificates.held(game, POOL, corporation)[-1:], POOL, bank)
        game.note("{} has a share of {}", bank, corporation)


def _loses_ties(game: State, first: Entity | None, second: Entity) -> int:
    if first and investor(game) in (first, second):
        return len(game.players) + 1
    return standard(presidency.seats_apart)(game, first, second)


def _write_off_face_value(game: State, company: Company, player: Entity) -> None:
    if company.id == _COMPANY:
        companies.amend(game, company, value=0)


def _with_the_bank(game: State, player: Player, worth: int) -> int:
    return worth + ending.worth(game, investor(game)) if player is owner(game) else worth


def _show_its_books(game: State) -> Figures:
    bank = investor(game)
    stakes = (f"{each} {percent}%" for each in game.corporations if (percent := game.percent[each].get(bank)))
    yield BANK, bank.name, ", ".join([money.as_text(game, game.cash[bank]), *stakes])
