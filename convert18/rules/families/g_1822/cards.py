"""Telling the family's cards and corporations apart."""

from typing import Any

from convert18.errors import UnplayableTitle
from convert18.kit import Company, Corporation, Entity, Operator, Rulebook, State, rule


def is_minor_card(game: State, company: Entity) -> bool:
    """Whether a company only stands for a minor in the bid boxes."""
    return company.id.startswith(game.rules.constants["COMPANY_MINOR_PREFIX"])


def is_concession(game: State, company: Entity) -> bool:
    return company.id.startswith(game.rules.constants["COMPANY_CONCESSION_PREFIX"])


def is_private(game: State, company: Entity) -> bool:
    return company.id.startswith(game.rules.constants["COMPANY_PRIVATE_PREFIX"])


@rule
def minor_of(game: State, card: Company) -> Corporation:
    """The minor that a card stands for."""
    return game.rules.corporations[card.id[1:]]


def is_major(game: State, entity: Entity | None) -> bool:
    return isinstance(entity, Operator) and game.charter[entity].type == "major"


def phase_number(game: State) -> int:
    return int(game.phase.name)


def turns_taken(game: State, operator: Operator) -> int:
    """In how many operating rounds it has come as far as its dividend."""
    run = game.last_run.get(operator)
    return run.ordinal if run else 0


def owner_of(game: State, company_id: str) -> Entity | None:
    """Who has a company, if it is in this game at all."""
    company = game.rules.companies.get(company_id)
    return game.owner[company] if company else None


def method_data(book: Rulebook, method: str) -> Any:
    """What one of the title's methods writes out, which files of the first release lack."""
    if method not in book.setup.constants:
        raise UnplayableTitle("its file was written by an older release and lacks data for play, so import it again")
    return book.setup.constants[method]
