"""Conditions that several titles put on the use of a private company."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Action,
    Bundle,
    BuyShares,
    Company,
    Entity,
    Operator,
    Rulebook,
    State,
    Stop,
    companies,
    stock_turn,
    tokens,
    trading,
)

__all__ = [
    "closed_by",
    "exchange_is_a_purchase",
    "exchanges_ignore_limits",
    "stations_need_a_route",
    "stations_only_through_the_company",
]


def exchange_is_a_purchase(book: Rulebook) -> None:
    """Handing a company in for a share uses up the stock turn's purchase."""

    def count(game: State, action: BuyShares) -> None:
        if isinstance(action.entity, Company):
            stock_turn.TRADES[game] += (action,)

    book.after_taking(BuyShares, count)


def stations_need_a_route(book: Rulebook) -> None:
    """A company places its station in any city that the corporation reaches, and in no other."""

    def reached(game: State, operator: Operator, ability: Ability, usual: Sequence[Stop]) -> Sequence[Stop]:
        return usual if game.trusting else tokens.token_reach(game, operator)

    book.adjust(tokens.ability_cities, reached)


def stations_only_through_the_company(book: Rulebook) -> None:
    """An ordinary placement neither gains by a company's token ability nor uses it up."""

    def cover(
        game: State, operator: Operator, city: Stop, special: Ability | None, usual: Ability | None
    ) -> Ability | None:
        return usual if special else None

    book.adjust(tokens.covering_ability, cover)


def closed_by(book: Rulebook, *kinds: type[Action]) -> None:
    """A company closes once it has taken one of these kinds of action."""

    def close(game: State, action: Action) -> None:
        if isinstance(action.entity, Company):
            companies.close(game, action.entity)

    for kind in kinds:
        book.after_taking(kind, close)


def exchanges_ignore_limits(book: Rulebook) -> None:
    """A company may be handed in for a share however much its owner holds."""

    def waive(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None) -> str | None:
        return None if by_exchange else usual

    book.adjust(trading.gain_objection, waive)
