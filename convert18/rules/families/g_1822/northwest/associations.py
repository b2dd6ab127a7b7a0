"""Each major has an associated minor, whose home it takes. One private company can give that place to another minor."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Company,
    Corporation,
    Entity,
    GameTable,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    TurnVar,
    companies,
    opening,
    operators,
    override,
    standard,
)
from convert18.mechanics import destination_tokens, free_companies
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.families.g_1822 import acquisitions, boxes
from convert18.rules.families.g_1822.cards import is_major, method_data

MAJOR_OF = GameTable[Entity, Corporation | None](None)  # The major that each associated minor can become.
NEGOTIATING = TurnVar(False)  # Whether the operator is to name the minor whose place it takes.
BACKROOM = "P20"


def association_rules(book: Rulebook) -> None:
    pairs = method_data(book, "G1822PNW::Game#setup_associated_minors")[0]

    def associate(game: State) -> None:
        corporations = game.rules.corporations
        for minor, major in pairs.items():
            if major in corporations:
                MAJOR_OF[game, corporations[minor]] = corporations[major]

    book.after(opening.prepare, associate)
    book.adjust(acquisitions.candidates, _only_the_unassociated)
    book.after(operators.after_par, _drop_the_minor)
    book.replace(boxes.settle_unsold_minors, _spare_the_minor_behind_an_empty_box)
    book.after(free_companies.acquire, _negotiate)
    book.round("operating").insert_before(free_companies.AcquireCompanyStep, NegotiationStep())
    show_figures(book, _show_associations)


def minor_for(game: State, major: Entity) -> Corporation:
    return next(minor for minor in game.rules.corporations.values() if MAJOR_OF[game, minor] is major)


def card_of(game: State, minor: Entity) -> Company:
    return game.rules.companies[game.rules.constants["COMPANY_MINOR_PREFIX"] + minor.id]


def _only_the_unassociated(game: State, major: Corporation, usual: Sequence[Corporation]) -> Sequence[Corporation]:
    return [minor for minor in usual if not MAJOR_OF[game, minor]]


def _withdraw(game: State, minor: Corporation) -> None:
    if minor not in game.closed:
        boxes.discard_minor(game, card_of(game, minor))


def _drop_the_minor(game: State, major: Corporation) -> None:
    """A major that is started by shares alone takes its minor out of the stack or the bid box."""
    _withdraw(game, minor_for(game, major))


def _spare_the_minor_behind_an_empty_box(game: State, cards: Sequence[Company], first: Company | None) -> None:
    standard(boxes.settle_unsold_minors)(game, cards, first if first in boxes.MINOR_BOXES[game][:1] else None)


def _replaceable(game: State) -> list[Corporation]:
    """The associated minors that nobody has started or can bid for, whose majors are still to come."""
    return [
        minor
        for minor in game.rules.corporations.values()
        if (major := MAJOR_OF[game, minor]) and major not in game.started
        if minor not in game.started and card_of(game, minor) not in boxes.minor_lots(game)
    ]


def _negotiate(game: State, company: Company, operator: Operator) -> None:
    if company.id == BACKROOM:
        companies.close(game, company)
        NEGOTIATING[game] = not is_major(game, operator) and not MAJOR_OF[game, operator] and bool(_replaceable(game))


class NegotiationStep(Step):
    """A minor takes the place of an associated one, which leaves the game."""

    task = "choose the associated minor that it replaces"

    @override
    def is_active(self, game: State) -> bool:
        return NEGOTIATING[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, minor: Entity) -> list[Choose]:
        return [Choose(minor, each.id) for each in _replaceable(game)]

    def on_choose(self, game: State, action: Choose) -> None:
        minor, options = action.entity, {each.id: each for each in _replaceable(game)}
        if str(action.choice) not in options:
            raise IllegalAction(f"the minor to replace is {' or '.join(options)}")
        old = options[str(action.choice)]
        major = MAJOR_OF[game, old]
        assert major and isinstance(minor, Corporation)
        game.note("{} replaces {} as the associated minor of {}", minor, old, major)
        MAJOR_OF[game, minor], MAJOR_OF[game, old], NEGOTIATING[game] = major, None, False
        _withdraw(game, old)
        _move_home(game, major, minor)


def _move_home(game: State, major: Corporation, minor: Corporation) -> None:
    """If the new home was to be its destination, the old home is that now."""
    hexes, charter = game.rules.hexes, game.charter[minor]
    if destination_tokens.DESTINATION[game, major] is hexes[charter.homes[0]]:
        destination_tokens.DESTINATION[game, major] = hexes[game.charter[major].homes[0]]
    operators.amend(game, major, homes=charter.homes, home_cities=charter.home_cities)


def _show_associations(game: State) -> Figures:
    for minor in game.corporations:
        if major := MAJOR_OF[game, minor]:
            yield minor, "Associated with", major.id
