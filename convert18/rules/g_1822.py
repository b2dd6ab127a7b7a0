"""1822: minors, concessions and private companies are bid for in each stock round, and majors absorb the minors."""

from collections.abc import Sequence

from convert18.kit import Company, Rulebook, State, companies, opening
from convert18.rules.families.g_1822 import boxes
from convert18.rules.families.g_1822.britain import british_rules

FINGERPRINT = "02156a1380afe532"
_REMOVED_FROM_EACH_STACK = (0, 1, 2)


def rules(book: Rulebook) -> None:
    british_rules(book, book.setup.constants["BIDDING_BOX_START_MINOR"])
    if book.has_option("plus_expansion"):
        if not book.has_option("plus_expansion_no_removals"):
            book.after(opening.set_up, _remove_three_privates)
        if not book.has_option("plus_expansion_single_stack"):
            book.replace(boxes.private_lots, lambda game: [stack[0] for stack in _private_stacks(game) if stack])


def _private_stacks(game: State) -> list[Sequence[Company]]:
    """1822+ sorts the private companies into trains, track and the rest."""
    unsold, kinds = boxes.unsold(game), (game.rules.constants[f"PLUS_EXPANSION_BIDBOX_{box}"] for box in (1, 2, 3))
    return [[card for card in unsold if card.id in kind] for kind in kinds]


def _remove_three_privates(game: State) -> None:
    """The Channel's company always stays."""
    stacks = _private_stacks(game)
    sorted_cards = [card for stack in stacks for card in stack]
    game.companies = (*(card for card in game.companies if card not in sorted_cards), *sorted_cards)
    for stack, count in zip(stacks, _REMOVED_FROM_EACH_STACK, strict=True):
        for card in [card for card in stack if card.id != game.rules.constants["COMPANY_LCDR"]][:count]:
            game.note("{} is not in this game", card)
            companies.remove_from_game(game, card)
