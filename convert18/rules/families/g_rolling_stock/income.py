"""What companies earn for their owners."""

from itertools import combinations

from convert18.kit import BANK, Company, Corporation, Entity, State, money, rule
from convert18.rules.families.g_rolling_stock import cards, prices


def of_company(game: State, company: Company) -> int:
    return game.terms[company].revenue - cards.cost_of_owning(game, company)


def synergies(game: State, corporation: Corporation) -> list[int]:
    """The lower level of each pair of its companies that work together."""
    return [
        cards.level(game, cheaper)
        for cheaper, dearer in combinations(cards.by_value(game, game.privates[corporation]), 2)
        if cheaper.id in cards.card(game, dearer).synergies
    ]


@rule
def synergy_income(game: State, level: int) -> int:
    """What a pair of companies adds, by the lower of their levels."""
    raise NotImplementedError


@rule
def total(game: State, owner: Entity) -> int:
    """An owner's income for a turn, which may be a loss."""
    income = sum([of_company(game, company) for company in game.privates[owner]])
    if isinstance(owner, Corporation):
        income += sum([synergy_income(game, level) for level in synergies(game, owner)])
    elif owner is cards.foreign_investor(game):
        income += game.rules.constants["FOREIGN_EXTRA_INCOME"]
    return income


def collect(game: State) -> None:
    """Only a corporation can fail to cover a loss: a player has had to close companies."""
    for owner in (*game.players, cards.foreign_investor(game), *game.corporations):
        income = total(game, owner)
        if income > 0:
            game.note("{} earns {:$}", owner, income)
            money.pay(game, BANK, income, owner)
        elif isinstance(owner, Corporation) and game.cash[owner] < -income:
            game.note("{} cannot cover its losses", owner)
            prices.go_bankrupt(game, owner)
        elif income:
            game.note("{} loses {:$}", owner, -income)
            money.pay(game, owner, -income)
