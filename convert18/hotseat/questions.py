"""Narrowing the legal actions to one, a question at a time."""

from __future__ import annotations

from collections.abc import Iterator

from convert18.engine import money, trains
from convert18.engine.actions import Action, Bid, BuyTrain, LayTile, Par, PlaceToken, Priced, Trade
from convert18.engine.entities import Entity
from convert18.engine.state import State
from convert18.engine.stock import certificates

Answer = tuple[str, str]  # A question, and this action's answer to it.

_NOT_ASKED = ("price", "slot", "tokener", "target_type", "loan", "routes", "extra_revenue", "subsidy")


def answers(game: State, action: Action, acting: Entity | None) -> list[Answer]:
    """What sets an action apart from the others, from the coarsest choice to the finest."""
    kind = action.type.replace("_", " ")
    return [("Action", kind if action.entity is acting else f"{kind} ({action.entity})"), *_details(game, action)]


def proposal(game: State, deal: Action) -> str:
    """A deal in words, for the player who must agree to it."""
    exact = deal.at_price(deal.price) if isinstance(deal, Priced) else deal
    return ", ".join(answer for _, answer in answers(game, exact, deal.entity))


def _details(game: State, action: Action) -> Iterator[Answer]:
    match action:
        case LayTile(hex=hex, tile=tile):
            yield "Hex", str(hex)
            yield "Tile", f"{tile.name} ({', '.join([tile.color, *(stop.kind for stop in tile.design.stops)])})"
            beyond = (hex.adjacent[edge] for edge in sorted(tile.exits))
            yield "Rotation", f"rotation {tile.rotation}: to {', '.join(each.id for each in beyond if each)}"
        case PlaceToken(city=city):
            exits = (city.hex.adjacent[edge] for edge in sorted(city.laid.tile.exits_of(city.printed.node)))
            yield "Hex", str(city.hex)
            towards = ", ".join(each.id for each in exits if each) or "nowhere yet"
            yield "City", f"city {city.index}, {action.token_type or 'normal'} token: to {towards}"
        case Par(corporation=corporation, share_price=cell):
            yield "Corporation", f"{corporation.id} ({corporation.name})"
            yield "Par price", f"{money.as_text(game, cell.price)} (row {cell.row + 1}, column {cell.column + 1})"
        case Trade(shares=bundle):
            amount = f"{bundle.percent}%{' with the presidency' if bundle.presidents_cert else ''}"
            origin = "" if bundle.holder is action.entity else f" from {certificates.source_name(game, bundle)}"
            yield "Corporation", bundle.corporation.id
            yield "Shares", f"{amount}{origin} for {money.as_text(game, certificates.price_of(game, bundle))}"
        case Bid():
            lot = action.lot
            yield "Lot", f"{lot.id}{'' if lot.name == lot.id else f' ({lot.name})'}: {price_text(game, action)}"
        case BuyTrain(train=train, exchange=old):
            trade_in = f", trading in a {trains.model(game, old).name}" if old else ""
            offer = f"{action.variant or train.symbol} train from {game.train_owner[train]}{trade_in}"
            yield "Train", f"{offer}: {price_text(game, action)}"
        case _:
            price = f": {price_text(game, action)}" if isinstance(action, Priced) else ""
            for name, value in action.details().items():
                if name not in _NOT_ASKED:
                    yield name.replace("_", " ").capitalize(), f"{value}{price}"


def price_text(game: State, action: Priced) -> str:
    prices = action.prices
    ends = " to ".join(money.as_text(game, price) for price in dict.fromkeys((prices[0], prices[-1])))
    return f"{ends}, in steps of {prices.step}" if prices.step > 1 and len(prices) > 1 else ends
