"""What 1837 and 1824 share: coal railways that join majors, and minors from which national railways are formed."""

from convert18.kit import BANK, Rulebook, State, abilities, companies, opening
from convert18.rules.families.g_1837 import dividends, goods, mergers, shares

__all__ = ["shared_rules"]


def shared_rules(book: Rulebook) -> None:
    book.before(opening.set_up, _stock_the_bank)
    shares.share_rules(book)
    goods.goods_trains(book)
    dividends.dividend_rules(book)
    mergers.merger_rules(book)


def _stock_the_bank(game: State) -> None:
    """The bank sells every company but those that come with another."""
    thrown_in = {
        ability.company for company in game.companies for ability in abilities.usable(game, company, "acquire_company")
    }
    hidden = {card.sym for card in game.rules.setup.companies if card.meta.get("hidden")}
    for company in game.companies:
        if company.id not in thrown_in | hidden:
            companies.give(game, company, BANK)
