"""The private companies: which are sold early, which last longer, and whom they pay."""

from convert18.kit import Company, Entity, LayTile, Rulebook, State, abilities, companies, company_steps, faults
from convert18.rules.families.g_1870 import early_companies, is_first_phase

BRIDGE_COMPANY, MINING_COMPANY, LAND_GRANT = "MRB", "MRC", "WLG"
_CREDIT_MOBILIER, _BUILDERS = "CM", "GBC"
_UNION_PACIFIC, _ITS_TOP_PRICE = "UP", 3  # Times the value of the Crédit Mobilier.


def private_companies(book: Rulebook) -> None:
    early_companies(book, BRIDGE_COMPANY, MINING_COMPANY)
    book.adjust(companies.for_sale, _only_the_early_ones)
    book.adjust(company_steps.can_buy_company, _also_in_the_first_phase)
    book.adjust(companies.price_range, _union_pacific_pays_more)
    book.replace(companies.revenue_payee, _credit_mobilier_pays_the_president)
    book.before(companies.pay_revenues, _check_for_site_fault)
    book.after_taking(LayTile, _confine_land_grant)
    book.on_event("close_companies", _close_all_but_the_builders)
    book.on_event("close_remaining_companies", companies.close_all)


def _only_the_early_ones(game: State, buyer: Entity, usual: list[Company]) -> list[Company]:
    return [each for each in usual if each.id in (BRIDGE_COMPANY, MINING_COMPANY)] if is_first_phase(game) else usual


def _also_in_the_first_phase(game: State, buyer: Entity, waits: bool, usual: bool) -> bool:
    """The site does not hold the end of a turn open for them."""
    return usual or (is_first_phase(game) and not waits and any(company_steps.affordable_purchases(game, buyer)))


def _union_pacific_pays_more(game: State, company: Company, buyer: Entity, usual: tuple[int, int]) -> tuple[int, int]:
    if (company.id, buyer.id) == (_CREDIT_MOBILIER, _UNION_PACIFIC):
        return usual[0], _ITS_TOP_PRICE * game.terms[company].value
    return usual


def _credit_mobilier_pays_the_president(game: State, company: Company, owner: Entity) -> Entity:
    return (game.owner[owner] or owner) if company.id == _CREDIT_MOBILIER else owner


def _check_for_site_fault(game: State) -> None:
    company = game.rules.companies[_CREDIT_MOBILIER]
    if game.owner[company] is None and company not in game.closed:
        faults.SITE_FAULT[game] = f"it cannot pay the companies while {company} is unsold"


def _confine_land_grant(game: State, action: LayTile) -> None:
    """Only one of its tiles may lie east of the river."""
    west = tuple(game.rules.constants["WEST_RIVER_HEXES"])
    if isinstance(action.entity, Company) and action.entity.id == LAND_GRANT and action.hex.id not in west:
        for ability in game.abilities[action.entity]:
            abilities.amend(game, ability, hexes=west)


def _close_all_but_the_builders(game: State) -> None:
    """Those that can still lay track stay open, and pay nothing."""
    for company in game.companies:
        if company.id in (_BUILDERS, LAND_GRANT) or (company.id == _CREDIT_MOBILIER and game.abilities[company]):
            companies.amend(game, company, revenue=0)
        else:
            companies.close(game, company)
