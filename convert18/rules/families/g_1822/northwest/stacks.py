"""The order of the cards. The minors are dealt in three packs, so that the associated ones are spread through them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from convert18.kit import Company, State, chance
from convert18.rules.families.g_1822.cards import is_minor_card, is_private, minor_of
from convert18.rules.families.g_1822.northwest.associations import MAJOR_OF

FIRST_MINOR = "M6"
Packs = Sequence[tuple[int, int]]  # How many associated minors each has, and how many others.


def shuffle(game: State, more_on_top: Iterable[str] = ()) -> None:
    """Shuffle all the cards. Some private companies always come first."""
    cards = chance.shuffled(game, game.companies)
    first = [game.rules.companies[name] for name in (game.rules.constants["BIDDING_BOX_START_PRIVATE"], *more_on_top)]
    minors = (card for card in cards if is_minor_card(game, card))
    game.companies = (*minors, *first, *(card for card in cards if is_private(game, card) and card not in first))


def deal_minors(game: State, packs: Packs, first: str = FIRST_MINOR, last: Collection[str] = ()) -> None:
    """Make the stack of minors anew from the shuffled cards."""
    minors = [card for card in game.companies if is_minor_card(game, card)]
    loose = [card for card in minors if card.id != first and card.id not in last]
    associated = (card for card in loose if MAJOR_OF[game, minor_of(game, card)])
    others = (card for card in loose if not MAJOR_OF[game, minor_of(game, card)])
    stack: list[Company] = [game.rules.companies[first]]
    for some, more in packs:
        stack += chance.shuffled(game, [*islice(associated, some), *islice(others, more)])
    stack += [card for card in minors if card.id in last]
    game.companies = (*stack, *(card for card in game.companies if card not in minors))
