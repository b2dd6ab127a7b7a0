"""An optional rule: a corporation may buy another's station, unless that is its home, at any price."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Stop,
    as_operator,
    money,
    override,
    reach,
    refuse_if,
    stations,
)
from convert18.mechanics import moves, shut_out
from convert18.mechanics.moves.track import BuyToken


def add_to(book: Rulebook) -> None:
    moves.use(book, BuyToken)
    book.use_steps(BuyToken=StationTradeStep)
    book.on_event("buy_tokens", lambda game: None)  # The site does not wait for it.


def _objection(game: State, buyer: Operator, city: Stop, slot: int) -> str | None:
    token = game.slots[city][slot] if 0 <= slot < len(game.slots[city]) else None
    if token is None:
        return f"that slot on {city.hex.id} holds no station"
    if stations.next_token(game, buyer) is None:
        return f"{buyer} has no token left"
    if token is game.tokens[token.owner][0] or len(stations.cities_of(game, token.owner)) < 2:
        return f"that is the home of {token.owner}"
    if any(own.hex is city.hex for own in stations.cities_of(game, buyer)):
        return f"{buyer} already has a station on {city.hex.id}"
    return None if game.trusting or city in reach.of(game, buyer).stops else f"{buyer} has no route to {city.hex.id}"


class StationTradeStep(Step):
    """It waits in every turn, until the corporation passes."""

    task = "buy another corporation's station"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyToken, Pass) if entity is self.actor(game) else ()

    def list_buy_token(self, game: State, buyer: Operator) -> Iterator[BuyToken]:
        offers = (
            BuyToken(buyer, 1, city, slot, max_price=game.cash[buyer])
            for city in reach.of(game, buyer).stops
            for slot in range(len(game.slots.get(city, ())))
            if not _objection(game, buyer, city, slot)
        )
        return self.workable(game, offers)

    def on_buy_token(self, game: State, action: BuyToken) -> None:
        buyer, city = as_operator(action.entity), action.city
        refuse_if(_objection(game, buyer, city, action.slot))
        if action.price < 1:
            raise IllegalAction(f"a station costs at least {money.as_text(game, 1)}")
        old, new = game.slots[city][action.slot], stations.next_token(game, buyer)
        assert old and new
        money.pay(game, buyer, action.price, old.owner)
        stations.lift(game, old)
        stations.put(game, new, city)
        shut_out.look_again(game)
        game.note("{} buys the station of {} on {} for {:$}", buyer, old.owner, city.hex, action.price)
