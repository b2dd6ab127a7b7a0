"""The deck of companies, the cost of ownership that it drives up, and the Foreign Investor."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from convert18.kit import BANK, Company, GameTable, GameVar, Player, State, chance, companies, events, money, secrecy

DECK = GameVar[tuple[Company, ...]](())  # Top first, and so by rising level.
LEFT_OF_LEVEL = GameTable[int, int](0)  # How many cards the deck has, which their backs show.
ON_OFFER = GameVar[tuple[Company, ...]](())
JUST_DRAWN = GameVar[tuple[Company, ...]](())  # Those on offer that nobody may buy until the next turn.
COST_LEVEL = GameVar(0)  # The highest level that has been on top of the deck, or a side of the end card.
INVESTOR = GameVar[Player | None](None)

_FULL_TABLE = 6  # So many players use every company.
_SECOND_LEVEL_EXTRAS = {4: 1, 5: 2}  # By player count.


class Card(NamedTuple):
    """What a company's card has beside its value and income."""

    level: int
    synergies: Sequence[str]


def card(game: State, company: Company) -> Card:
    printed = next(each.extra for each in game.rules.setup.companies if each.sym == company.id)
    return Card(printed["level"], printed["synergies"])


def level(game: State, company: Company) -> int:
    return card(game, company).level


def value(game: State, company: Company) -> int:
    return game.terms[company].value


def by_value(game: State, among: Sequence[Company]) -> list[Company]:
    """Cheapest first."""
    return sorted(among, key=lambda company: value(game, company))


def foreign_investor(game: State) -> Player:
    investor = INVESTOR[game]
    assert investor
    return investor


def _cost_table(game: State) -> Mapping[str, Sequence[int]]:
    is_short = "short" in game.rules.setup.optional_rules
    table: Mapping[str, Sequence[int]] = game.rules.constants["COST_OF_OWNERSHIP" + "_SHORT" * is_short]
    return table


def costs(game: State) -> Sequence[int]:
    """What it costs to own a company for a turn, for each level from the first."""
    return _cost_table(game)[str(COST_LEVEL[game])]


def cost_of_owning(game: State, company: Company) -> int:
    return costs(game)[level(game, company) - 1]


def costs_in_words(game: State) -> str:
    charged = [cost for cost in costs(game) if cost]
    return f"{money.as_text(game, charged[0])} up to level {len(charged)}" if charged else "none"


def set_up(game: State) -> None:
    """Each level's dearest company is shuffled in with some of the others. The rest stay out of the game, unseen."""
    players, deck = len(game.players), []
    for number in sorted(map(int, _cost_table(game))):
        if number < game.rules.constants["END_CARD_FRONT"]:
            dearest, others = _of_level(game, number)
            extras = _SECOND_LEVEL_EXTRAS.get(players, 0) if number == 2 else 0
            count = len(others) if players == _FULL_TABLE else players + extras
            deck += chance.shuffled(game, [*chance.shuffled(game, others)[:count], dearest])
    ON_OFFER[game], DECK[game] = tuple(deck[:players]), tuple(deck[players:])
    for company in DECK[game]:
        LEFT_OF_LEVEL[game, level(game, company)] += 1
    COST_LEVEL[game] = level(game, DECK[game][0])
    game.note("On offer: {}", ON_OFFER[game])

    INVESTOR[game] = investor = Player(-1, "Foreign Investor")
    game.owner[investor], game.privates[investor], game.cash[investor] = investor, (), 0
    money.pay(game, BANK, game.rules.constants["FOREIGN_START_CASH"], investor)


def _of_level(game: State, number: int) -> tuple[Company, list[Company]]:
    """The dearest company of a level, and the others."""
    matching = [company for company in game.companies if level(game, company) == number]
    dearest = by_value(game, matching)[-1]
    return dearest, [company for company in matching if company is not dearest]


def for_sale(game: State) -> list[Company]:
    return [company for company in ON_OFFER[game] if company not in JUST_DRAWN[game]]


def sell(game: State, company: Company, buyer: Player, price: int) -> None:
    """Sell a company that is on offer, and draw another in its place."""
    money.pay(game, buyer, price)
    companies.give(game, company, buyer)
    drawn, DECK[game] = DECK[game][:1], DECK[game][1:]
    ON_OFFER[game] = (*(other for other in ON_OFFER[game] if other is not company), *drawn)
    JUST_DRAWN[game] += drawn
    if drawn:
        LEFT_OF_LEVEL[game, level(game, *drawn)] -= 1
        game.note("{} is drawn", *drawn)
    _raise_costs(game, level(game, DECK[game][0]) if DECK[game] else game.rules.constants["END_CARD_FRONT"])


def _raise_costs(game: State, cost_level: int) -> None:
    if cost_level > COST_LEVEL[game]:
        before, COST_LEVEL[game] = costs(game), cost_level
        if costs(game) != before:
            game.note("The cost of ownership is now {}", costs_in_words(game))


def foreign_investor_buys(game: State) -> None:
    """It takes all that it can afford at face value, cheapest first."""
    investor = foreign_investor(game)
    for company in by_value(game, for_sale(game)):
        if (price := value(game, company)) <= game.cash[investor]:
            game.tell(events.CompanyBought(investor, company, BANK, price))
            sell(game, company, investor, price)
    JUST_DRAWN[game] = ()


def flip_end_card(game: State) -> None:
    game.note("The end card is flipped: the next dividends are the last")
    _raise_costs(game, game.rules.constants["END_CARD_BACK"])


def is_last_turn(game: State) -> bool:
    return bool(COST_LEVEL[game] == game.rules.constants["END_CARD_BACK"])


def _deal_afresh(game: State, viewer: Player, random: Random) -> None:
    """Any unseen company might be in the deck, and the dearest of a level must be."""
    seen = {*ON_OFFER[game], *game.closed, *filter(game.owner.get, game.companies)}
    deck: list[Company] = []
    for number, count in LEFT_OF_LEVEL.items(game):
        dearest, others = _of_level(game, number)
        pile = [] if dearest in seen else [dearest]
        pile += random.sample([company for company in others if company not in seen], count - len(pile))
        deck += random.sample(pile, count)
    DECK[game] = tuple(deck)


secrecy.hide(DECK, deal=_deal_afresh, when=lambda game: bool(DECK[game]))
