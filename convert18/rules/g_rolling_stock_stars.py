"""Rolling Stock Stars: each corporation has a power and may fall to a receiver, and share prices follow its stars."""

from collections.abc import Sequence

from convert18.kit import BANK, Company, Corporation, Entity, Rulebook, State, abilities, money, snapshot
from convert18.rules.families.g_rolling_stock import acquisition, cards, closures, income, prices, shared_rules

FINGERPRINT = "d2353590ebf2ee1f"

_CASH_FOR_A_STAR = 10
_BONUS_STARS = 2
_LONGEST_MOVE = 2
_MOST_COST_WAIVED = 10


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.replace(income.synergy_income, lambda game, level: 1 << (level - 1))
    book.replace(prices.change_after_dividend, follow_stars)
    book.adjust(snapshot.figures, show_stars)

    book.adjust(income.total, income_from_powers)
    book.adjust(prices.change_for_issue, issue_at_steady_price)
    book.adjust(acquisition.foreign_price, import_at_face_value)
    book.adjust(acquisition.precedence, importer_goes_first)
    book.before(closures.close, pay_for_scrap)


def stars(game: State, corporation: Corporation) -> int:
    printed = sum([cards.level(game, company) for company in game.privates[corporation]])
    bonus = _BONUS_STARS if abilities.has(game, corporation, "stars") else 0
    return printed + game.cash[corporation] // _CASH_FOR_A_STAR + bonus


def stars_needed(game: State, corporation: Corporation) -> int:
    """What its issued shares are worth, to the nearest star."""
    worth = prices.issued(game, corporation) * game.price[corporation].price
    return (worth + _CASH_FOR_A_STAR // 2) // _CASH_FOR_A_STAR


def follow_stars(game: State, corporation: Corporation) -> int:
    return max(-_LONGEST_MOVE, min(stars(game, corporation) - stars_needed(game, corporation), _LONGEST_MOVE))


def show_stars(game: State, figures: dict[Entity, dict[str, str]]) -> dict[Entity, dict[str, str]]:
    for corporation in filter(figures.__contains__, game.corporations):
        figures[corporation]["Stars"] = f"{stars(game, corporation)}, needs {stars_needed(game, corporation)}"
    return figures


def income_from_powers(game: State, owner: Entity, total: int) -> int:
    if not isinstance(owner, Corporation):
        return total
    held = game.privates[owner]
    if abilities.has(game, owner, "prussian"):
        total += len(held)
    if abilities.has(game, owner, "doppler"):
        total += max([game.terms[company].revenue for company in held], default=0)
    if abilities.has(game, owner, "vintage_machinery"):
        total += min(sum([cards.cost_of_owning(game, company) for company in held]), _MOST_COST_WAIVED)
    if abilities.has(game, owner, "synergistic"):
        total += len(income.synergies(game, owner)) // 2
    return total


def issue_at_steady_price(game: State, corporation: Corporation, steps: int) -> int:
    return 0 if abilities.has(game, corporation, "stock_masters") else steps


def import_at_face_value(game: State, buyer: Corporation, company: Company, price: int) -> int:
    return cards.value(game, company) if abilities.has(game, buyer, "overseas") else price


def importer_goes_first(game: State, among: Sequence[Corporation], ranked: list[Corporation]) -> list[Corporation]:
    return sorted(ranked, key=lambda corporation: not abilities.has(game, corporation, "overseas"))


def pay_for_scrap(game: State, company: Company) -> None:
    owner = game.owner[company]
    if isinstance(owner, Corporation) and abilities.has(game, owner, "junkyard_scrappers"):
        bonus = 2 * game.terms[company].revenue
        game.note("{} gets {:$} for scrapping {}", owner, bonus, company)
        money.pay(game, BANK, bonus, owner)
