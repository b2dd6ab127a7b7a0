"""Regional railways: minors that never operate. Each holds a station and pays like a private company until acquired."""

from collections.abc import Iterator

from convert18.kit import (
    Company,
    Corporation,
    Entity,
    GameTable,
    Merge,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    closing,
    companies,
    market,
    operators,
    override,
    standard,
    stations,
)
from convert18.rules.families.g_1822 import acquisitions, boxes
from convert18.rules.families.g_1822.cards import is_major, minor_of
from convert18.rules.families.g_1822.northwest.associations import card_of

ROUNDS_PAID = GameTable[Entity, int](0)  # How often each regional has paid its owner.


def regional_rules(book: Rulebook) -> None:
    book.replace(boxes.start_minor, _start)
    book.adjust(operators.operating_order, lambda game, usual: [each for each in usual if not _is_regional(game, each)])
    book.after(companies.pay_revenues, _count_payments)
    book.adjust(acquisitions.is_seasoned, lambda game, minor, usual: usual or ROUNDS_PAID[game, minor] > 1)
    book.round("operating").replace(acquisitions.AcquisitionStep, RegionalAcquisitionStep)
    book.after(closing.close, _close_the_card)


def _is_regional(game: State, operator: Operator) -> bool:
    """Only their cards have a revenue."""
    return not is_major(game, operator) and game.terms[card_of(game, operator)].revenue > 0


def _owned(game: State) -> Iterator[Corporation]:
    return (each for each in game.corporations if each in game.floated and _is_regional(game, each))


def _start(game: State, card: Company, player: Entity, bid: int) -> None:
    """Its owner keeps the card, which is worth what a major must pay for it."""
    regional, value = minor_of(game, card), game.rules.constants["MINOR_BIDBOX_PRICE"]
    if not _is_regional(game, regional):
        standard(boxes.start_minor)(game, card, player, bid)
        return
    companies.give(game, card, player)
    companies.amend(game, card, value=value)
    game.owner[regional] = player
    game.floated |= {regional}
    market.put_marker(game, regional, game.rules.market.at_most(value // 2))
    stations.place_home_token(game, regional)


def _count_payments(game: State) -> None:
    for regional in _owned(game):
        ROUNDS_PAID[game, regional] += 1


def _close_the_card(game: State, operator: Operator) -> None:
    if _is_regional(game, operator):
        companies.close(game, card_of(game, operator))


class RegionalAcquisitionStep(acquisitions.AcquisitionStep):
    """The site waits while any regional could be acquired, even if the major cannot pay for it."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if usual := super().offers(game, entity):
            return usual
        if entity is not self.actor(game) or not isinstance(entity, Corporation) or not is_major(game, entity):
            return ()
        any_is_ripe = any(acquisitions.is_seasoned(game, regional) for regional in _owned(game))
        return (Merge, Pass) if any_is_ripe and acquisitions.is_seasoned(game, entity) else ()
