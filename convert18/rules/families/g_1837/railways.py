"""The kinds of railway, and which becomes part of which."""

from convert18.kit import Company, Corporation, Entity, Operator, State


def is_minor(game: State, entity: Entity) -> bool:
    """A coal railway, or a forerunner of a national."""
    return isinstance(entity, Operator) and game.charter[entity].type == "minor"


def is_major(game: State, corporation: Operator) -> bool:
    return game.charter[corporation].type == "major"


def is_national(game: State, corporation: Operator) -> bool:
    return game.charter[corporation].type == "national"


def is_coal(game: State, operator: Operator) -> bool:
    return is_minor(game, operator) and any(ability.kind == "exchange" for ability in game.abilities[operator])


def successor(game: State, minor: Corporation) -> Corporation:
    """The major that a coal railway's charter names, or the national after which a forerunner is numbered."""
    named = (ability.corporations[0] for ability in game.abilities[minor] if ability.kind == "exchange")
    return game.rules.corporations[next(named, minor.id[:-1])]


def forerunners(game: State, corporation: Corporation) -> list[Corporation]:
    """The minors in play that are yet to join a major or a national."""
    return [
        each
        for each in game.corporations
        if each in game.floated and is_minor(game, each) and successor(game, each) is corporation
    ]


def leads(minor: Corporation) -> bool:
    """Whether a minor is the first of its national's forerunners."""
    return minor.id.endswith("1")


def is_mountain_railway(game: State, company: Company) -> bool:
    return company_type(game, company) == "mountain_railway"


def company_type(game: State, company: Company) -> str | None:
    return next(card.meta.get("type") for card in game.rules.setup.companies if card.sym == company.id)
