"""The final exchange round, in which every minor that is left is exchanged or discarded."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    BuyShares,
    CirclingRound,
    Entity,
    GameVar,
    Minor,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    as_operator,
    faults,
    override,
    turns,
)
from convert18.mechanics import merging
from convert18.rules.g_18_eu.exchanges import (
    ReplaceStationStep,
    connected_corporations,
    discard_minor,
    exchanges_for,
    minors_of,
    share_of,
    take_exchange,
)

_FIRST_TO_EXCHANGE = GameVar[Entity | None](None)  # In the final round, once that is called.


def last_minors_are_exchanged(book: Rulebook) -> None:
    book.on_event("minor_exchange", _call_final_round)
    final = FinalExchangeRound([ReplaceStationStep(), FinalExchangeStep()])
    book.add_round("exchange", final, after="operating", when=_final_round_is_due)


def _call_final_round(game: State) -> None:
    _FIRST_TO_EXCHANGE[game] = game.owner[as_operator(game.operator)]


def _final_round_is_due(game: State) -> bool:
    return _FIRST_TO_EXCHANGE[game] is not None and bool(game.minors) and game.round_number == game.set_length


class FinalExchangeRound(CirclingRound):
    """It begins with the president who called it, and lasts until no minor is left."""

    kind = "stock"
    title = "Final exchange round"

    @override
    def begin(self, game: State) -> None:
        seat = list[Entity | None](game.players).index(_FIRST_TO_EXCHANGE[game])  # The site counts bankrupts' seats.
        turns.give_turn_to(game, game.order[seat % len(game.order)])
        super().begin(game)

    @override
    def is_over(self, game: State) -> bool:
        return not game.minors


class FinalExchangeStep(Step):
    """A player exchanges one minor. One whose minors could all come to nothing may pass, and so discard them."""

    task = "exchange a minor"

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return (turns.current(game), *minors_of(game, turns.current(game)))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        own = minors_of(game, turns.current(game))
        return (BuyShares,) if entity in own else (Pass,) if own and entity is turns.current(game) else ()

    def list_buy_shares(self, game: State, minor: Minor) -> Iterator[BuyShares]:
        return exchanges_for(game, minor, connected_corporations(game, minor))

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        take_exchange(game, action, True)
        if action.shares.holder is not POOL:  # On the site, an exchange with the market leaves the turn open.
            self.finish(game)

    def list_pass(self, game: State, player: Entity) -> Iterator[Pass]:
        return self.workable(game, [Pass(player)])

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        own = minors_of(game, action.entity)
        for minor in () if game.trusting else own:
            connected = connected_corporations(game, minor)
            if connected and all(share_of(game, each) for each in connected):
                raise IllegalAction(f"minor {minor} must be exchanged")
            others = merging.connected_operators(game, minor)
            if not connected and any(not isinstance(other, Minor) for other in others):
                faults.SITE_FAULT[game] = (
                    f"it waits for minor {minor} to be exchanged with the neutral token in its reach"
                )
        for minor in own:
            discard_minor(game, minor)
        self.finish(game)
