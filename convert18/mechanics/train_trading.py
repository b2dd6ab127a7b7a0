"""Limits on trading trains in, and on buying them from other operators."""

from convert18.kit import DEPOT, BuyTrain, Operator, Rulebook, State, Train, TurnVar, buying, depot, phases, trains

__all__ = ["face_value_between_players", "one_trade_in_a_turn", "second_hand_from"]

_HAS_TRADED_IN = TurnVar(False)


def one_trade_in_a_turn(book: Rulebook, *, even_on_trust: bool = False) -> None:
    """An operator that has traded a train in trades in no other in that turn."""

    def note(game: State, action: BuyTrain) -> None:
        _HAS_TRADED_IN[game] |= action.exchange is not None

    def objection(game: State, action: BuyTrain) -> str | None:
        return f"{action.entity} has already traded a train in" if action.exchange and _HAS_TRADED_IN[game] else None

    book.after_taking(BuyTrain, note)
    if even_on_trust:
        book.forbid(BuyTrain, objection)
    book.adjust(buying.trade_ins, lambda game, buyer, usual: [] if _HAS_TRADED_IN[game] else usual)


def second_hand_from(book: Rulebook, phase: str) -> None:
    """Operators sell each other no trains before a phase."""
    book.adjust(depot.held_by_others, lambda game, buyer, others: others if phases.has_reached(game, phase) else [])


def face_value_between_players(book: Rulebook) -> None:
    """Only operators with the same president may agree on another price for a train."""

    def limits(game: State, buyer: Operator, train: Train, budget: int, usual: tuple[int, int]) -> tuple[int, int]:
        seller, face = game.train_owner[train], trains.model(game, train).price
        is_free = game.owner.get(seller) is game.owner[buyer] and not buying.face_value_only(game, buyer, train)
        return usual if seller is DEPOT or is_free else (face, face)

    book.adjust(buying.spend_range, limits)
