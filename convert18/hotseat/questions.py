"""Narrowing the legal actions to one, a question at a time. A new kind is asked about field by field."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from convert18.engine import money, trains
from convert18.engine.actions import (
    Action,
    Bid,
    BuyCompany,
    BuyTrain,
    Choose,
    ChooseAbility,
    LayTile,
    Par,
    PlaceToken,
    Priced,
    RunRoutes,
    Trade,
)
from convert18.engine.board.graph import Stop
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import BANK, Company, Entity, Operator
from convert18.engine.notation import snapshot
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.market import Cell
from convert18.engine.trains.fleet import Train
from convert18.hotseat import tile_art

_SUMS = ("amount", "cost", "from_price", "total_price")
_NEED_NO_LABEL = (
    *("kind", "description", "target", "minor", "hex", "city"),
    *("company", "companies", "corporation", "corporations", "train", "trains"),
)
_NOT_ASKED = ("entity", "price", "loan")  # The price comes last, and all loans are alike.
_WORDED: Mapping[type[Action], tuple[str, ...]] = {
    Bid: ("company", "corporation", "minor"),
    BuyCompany: ("company",),
    BuyTrain: ("train", "variant", "exchange"),
    Choose: ("choice",),
    ChooseAbility: ("choice",),
    LayTile: ("hex", "tile", "copy"),
    Par: ("corporation", "share_price"),
    PlaceToken: ("city", "slot", "tokener", "token_type", "cost"),
    RunRoutes: ("routes", "extra_revenue", "subsidy"),
    Trade: ("shares",),
}


class Answer(NamedTuple):
    """A question, and one action's answer to it."""

    question: str
    text: str
    about: Entity | Tile | None = None  # What to show beside it.


class Choice(NamedTuple):
    action: Action
    answers: tuple[Answer, ...]  # Those that are still to be given.


_NOTHING_MORE = Answer("Choice", "just that")


def choices(game: State, actions: Sequence[Action], acting: Entity | None) -> list[Choice]:
    """Each action with its answers. Those that would read alike are told apart by the fields in which they differ."""
    alike = defaultdict(list)
    for action in actions:
        alike[answers(game, action, acting)].append(action)
    found = []
    for given, twins in alike.items():
        written = [twin.to_dict() for twin in twins] if len(twins) > 1 else [{}]
        names = dict.fromkeys(name for each in written for name in each)
        differing = [name for name in names if any(each.get(name) != written[0].get(name) for each in written)]
        marks = [_mark(each, differing, partial(_value, game)) for each in written]
        if len(set(marks)) < len(marks):  # Such as 1 and "1".
            marks = [_mark(each, differing, repr) for each in written]
        for twin, mark in zip(twins, marks, strict=True):
            found.append(Choice(twin, (*given, Answer("Which", mark)) if mark else given))
    return found


def _mark(fields: Mapping[str, Any], names: Sequence[str], worded: Callable[[Any], str]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {worded(fields.get(name))}" for name in names)


def branches(left: Sequence[Choice]) -> dict[Answer, list[Choice]]:
    """The answers to the next question, each with the choices that it leaves."""
    found = defaultdict(list)
    for action, given in left:
        found[given[0] if given else _NOTHING_MORE].append(Choice(action, given[1:]))
    return found


def settled(left: Sequence[Choice]) -> tuple[list[Answer], Sequence[Choice]]:
    """The next answers that all these choices share, and what is left after them."""
    shared = []
    while left[0].answers and len(found := branches(left)) == 1:
        ((answer, left),) = found.items()
        shared.append(answer)
    return shared, left


def answers(game: State, action: Action, acting: Entity | None) -> tuple[Answer, ...]:
    """What sets an action apart from the others, from the coarsest choice to the finest."""
    if own := snapshot.move_words(game, action):
        return (Answer("Action", own[0]), *(Answer("Choice", word) for word in own[1:]))
    kind = action.type.replace("_", " ")
    first = Answer("Action", kind if action.entity is acting else f"{kind} ({action.entity})")
    worded = (*_NOT_ASKED, *(name for kind, names in _WORDED.items() if isinstance(action, kind) for name in names))
    rest = [
        _field(game, field.name, value)
        for field in dataclasses.fields(action)
        if not field.kw_only and field.name not in worded and (value := getattr(action, field.name)) not in (None, ())
    ]
    price = [Answer("Price", price_text(game, action))] if isinstance(action, Priced) else []
    return (first, *_own_words(game, action), *rest, *price)


def in_words(given: Sequence[Answer]) -> str:
    first, *rest = [answer.text for answer in given]
    return f"{first}: {', '.join(rest)}" if rest else first


def proposal(game: State, action: Action) -> str:
    """An action in words, at its own price."""
    exact = action.at_price(action.price) if isinstance(action, Priced) else action
    return in_words(answers(game, exact, action.entity))


def price_text(game: State, action: Priced) -> str:
    prices = action.prices
    ends = " to ".join(money.as_text(game, price) for price in dict.fromkeys((prices[0], prices[-1])))
    return f"{ends} in steps of {prices.step}" if prices.step > 1 and len(prices) > 1 else ends


def _own_words(game: State, action: Action) -> Iterator[Answer]:
    match action:
        case LayTile(hex=hex, tile=tile):
            yield Answer("Hex", str(hex))
            yield Answer("Tile", f"{tile.name} ({tile_art.features(tile)})")
            yield Answer("Rotation", f"rotation {tile.rotation} ({tile_art.track(tile, hex)})", tile)
        case PlaceToken(city=city, tokener=tokener, token_type=kind):
            yield Answer("Hex", str(city.hex))
            if len(city.laid.tile.cities) > 1:
                yield Answer("City", _city(city))
            if kind not in (None, "normal") or tokener not in (None, action.entity):
                yield Answer("Token", f"{kind or 'normal'} token of {tokener or action.entity}")
        case Par(corporation=corporation, share_price=cell):
            yield Answer("Corporation", _named(corporation))
            yield Answer("Par price", _cell(game, cell))
        case Trade(shares=bundle):
            origin = "" if bundle.holder is action.entity else f" from {certificates.source_name(game, bundle)}"
            price = money.as_text(game, certificates.price_of(game, bundle))
            yield Answer("Corporation", bundle.corporation.id)
            yield Answer("Shares", f"{_stake(bundle)}{origin} for {price}")
        case Bid() if lot := action.company or action.corporation or action.minor:  # Some bid for a turn order.
            yield Answer("Lot", _named(lot), lot)
            if action.company and action.corporation:
                yield Answer("Pledge", f"pledging {_named(action.corporation)}")
        case BuyCompany(company=company):
            yield Answer("Company", f"{_named(company)} from {game.owner[company] or BANK}", company)
        case BuyTrain(train=train, exchange=old):
            name = action.variant or trains.model(game, train).name
            trade_in = f", trading in a {trains.model(game, old).name}" if old else ""
            yield Answer("Train", f"{name} train from {_keeper(game, train)}{trade_in}")
        case Choose(choice=choice) | ChooseAbility(choice=choice):
            yield Answer("Choice", _value(game, choice))


def _field(game: State, name: str, value: Any) -> Answer:
    label = name.replace("_", " ")
    text = money.as_text(game, value) if name in _SUMS and type(value) is int else _value(game, value)
    about = value if isinstance(value, Company) else None
    return Answer(label.capitalize(), text if name in _NEED_NO_LABEL else f"{label} {text}", about)


def _value(game: State, value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case Entity():
            return _named(value)
        case Train():
            return f"{trains.model(game, value).name} train of {_keeper(game, value)}"
        case Stop():
            return f"{value.hex}, {_city(value)}"
        case Cell():
            return _cell(game, value)
        case Bundle():
            return f"{_stake(value)} of {value.corporation}"
        case Mapping():
            return ", ".join(f"{key} {_value(game, each)}" for key, each in value.items()) or "none"
        case tuple() | list():
            return (" to " if hasattr(value, "_fields") else ", ").join(_value(game, each) for each in value) or "none"
    return "none" if value in (None, "") else str(value).replace("_", " ")


def _named(entity: Entity) -> str:
    has_two_names = isinstance(entity, Company | Operator) and entity.name != entity.id
    return f"{entity.id} ({entity.name})" if has_two_names else str(entity)


def _keeper(game: State, train: Train) -> str:
    return "the discards" if train in game.discarded else str(game.train_owner.get(train, BANK))


def _stake(bundle: Bundle) -> str:
    return f"{bundle.percent}%{' with the presidency' if bundle.presidents_cert else ''}"


def _cell(game: State, cell: Cell) -> str:
    market = game.rules.market
    rivals = market.par_cells if cell in market.par_cells or not cell.type else market.of_type(cell.type)
    has_twin = any(other.price == cell.price and other is not cell for other in rivals)
    return money.as_text(game, cell.price) + (f" (row {cell.row + 1}, column {cell.column + 1})" if has_twin else "")


def _city(city: Stop) -> str:
    exits = sorted(city.laid.tile.exits_of(city.printed.node))
    towards = " ".join(tile_art.neighbour_name(city.hex, edge) for edge in exits)
    return f"{city.kind} {city.index}" + (f" (to {towards})" if towards else "")
