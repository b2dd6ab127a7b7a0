"""1817WO: 1817 around the world, where a home in Nieuw Zeeland is a tax haven."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Corporation,
    Entity,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    Token,
    money,
    opening,
    stations,
)
from convert18.mechanics import loans
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_1817 import charters, family_rules, founding, interest

FINGERPRINT = "fb5aec33d6deb411"

_HAVEN = "Nieuw Zeeland"
_HAVEN_INCOME = 20
_PLACEHOLDER = Token(Operator("NZ"), kind="neutral")


def rules(book: Rulebook) -> None:
    family_rules(book)
    book.after(opening.set_up, lambda game: stations.put(game, _PLACEHOLDER, _haven(game)))
    book.on_event("nieuw_zeeland_available", lambda game: stations.lift(game, _PLACEHOLDER))
    book.adjust(founding.sizes, _no_two_share_haven)
    book.after_taking(PlaceToken, lambda game, action: _ask_for_second_home(game, action.entity))
    book.after(charters.buy_tokens, lambda game, corporation, count, cost: _ask_for_second_home(game, corporation))
    book.adjust(loans.interest_due, _one_loan_is_free)
    book.before(interest.settle_interest, _reward_having_no_loans)


def _haven(game: State) -> Stop:
    return game.laid[hex_named(game, _HAVEN)].cities[0]


def _in_haven(game: State, entity: Entity) -> bool:
    return any(token and token.owner is entity for token in game.slots[_haven(game)])


def _no_two_share_haven(game: State, corporation: Corporation, sizes: Sequence[int]) -> Sequence[int]:
    return [size for size in sizes if size > 2] if _in_haven(game, corporation) else sizes


def _ask_for_second_home(game: State, corporation: Entity) -> None:
    """The haven has no track, so a corporation that starts there also starts in another city."""
    if game.round.kind == "stock" and isinstance(corporation, Operator) and _in_haven(game, corporation):
        tokens = game.tokens[corporation]
        if tokens[1:] and tokens[1] not in game.placed and (hexes := founding.open_cities(game, corporation)):
            stations.ask_for_city(game, corporation, tokens[1], hexes)


def _one_loan_is_free(game: State, borrower: Entity, due: int) -> int:
    return due - interest.RATE[game] if due and _in_haven(game, borrower) else due


def _reward_having_no_loans(game: State, corporation: Operator) -> None:
    if _in_haven(game, corporation) and not loans.HELD[game, corporation]:
        money.pay(game, BANK, _HAVEN_INCOME, corporation)
        game.note("{} has no loans and earns {:$} in its haven", corporation, _HAVEN_INCOME)
