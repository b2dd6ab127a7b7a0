"""From the board form to a state of the engine."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from convert18.boards.blank import blank
from convert18.boards.form import named, text
from convert18.boards.running import at_its_run
from convert18.engine import routes, trains
from convert18.engine.board import changes, markers, stations
from convert18.engine.board.graph import Hex, Stop
from convert18.engine.entities import Corporation, Operator
from convert18.engine.privates import abilities, companies
from convert18.engine.state import State
from convert18.engine.trains.fleet import Train
from convert18.errors import BoardError, naming

if TYPE_CHECKING:
    from convert18.corpus import Title

BESIDE = "beside"  # Said of a token that takes no slot.
NOBODY = "nobody"  # In place of a corporation, for tokens that are only in the way.
_NOBODY = Corporation("-")
_ROTATIONS = tuple("012345")


def build(title: Title, written: Mapping[str, Any]) -> tuple[State, list[str]]:
    """A state, which play need not be able to reach, and a sentence for each doubt about it."""
    players, rules = written.get("players"), map(text, written.get("optional_rules", ()))
    game = blank(title.ruleset(players and int(players), list(rules))).copy()
    with naming("phase"):
        _enter_phase(game, written["phase"])
    covered: set[Hex] = set()
    for name, tile in written.get("tiles", {}).items():
        with naming(f"tiles.{name:.60}"):
            if (hex := _hex(game, name)) in covered:
                raise BoardError(f"{hex.id} has two tiles")
            covered.add(hex)
            _lay(game, hex, text(tile), len(covered))
    brought, game.reserved = dict(game.placed), {}
    for token in brought:
        stations.lift(game, token)
    for section, add in (("tokens", _add_token), ("trains", _add_train), ("companies", _add_company)):
        for name, entries in written.get(section, {}).items():
            with naming(f"{section}.{name:.60}"):
                is_nobody = section == "tokens" and name.casefold() == NOBODY
                operator = _NOBODY if is_nobody else named(name, operators(game), "corporation", title.name)
                for entry in entries:
                    add(game, operator, text(entry))
    doubts = _keep_brought(game, brought, {name.casefold().strip() for name in written.get("tokens", ())})
    for operator in operators(game).values():
        if game.trains[operator] or stations.cities_of(game, operator):
            _start(game, operator)
    for name, entries in written.get("markers", {}).items():
        with naming(f"markers.{name:.60}"):
            target = named(name, _marker_places(game), "hex or corporation", title.name)
            for entry in entries:
                markers.mark(game, target, _marker(game, entry))
    return game, [*doubts, *_idle_markers(game, written)]


def _keep_brought(game: State, brought: Mapping[stations.Token, Stop], listed: Container[str]) -> list[str]:
    """A station that the rules place along with a tile is there, unless the board lists its owner's tokens."""
    doubts = []
    for token, city in brought.items():
        if token.owner.id.casefold() not in listed and stations.open_slots(game, city):
            stations.put(game, token, city)
            doubts.append(
                f"tile {city.laid.tile.name} comes with a station of {token.owner} on {city.hex.id}; "
                f'to leave it out, list "{token.owner}" under tokens'
            )
    return doubts


def _idle_markers(game: State, written: Mapping[str, Any]) -> Iterator[str]:
    """A title does not list its markers, so one that is misspelt shows only in that it adds no bonus."""
    typed = {_marker(game, entry) for entries in written.get("markers", {}).values() for entry in entries}
    try:
        bonuses = _bonus_count(game) if typed else 0
    except KeyError as error:
        if error.args[0] not in typed:
            raise
        raise BoardError(f"markers: {game.rules.setup.title} has no marker {error.args[0]!r}") from None
    for marker in sorted(typed - {entity.id for entity in game.owner}):
        without = game.copy()
        without.markers = {place: placed - {marker} for place, placed in game.markers.items()}
        if _bonus_count(without) == bonuses:
            yield f"the marker {marker!r} is no company's, and adds no bonus to a route"


def operators(game: State) -> dict[str, Operator]:
    return {operator.id: operator for operator in game.charter}


def cards(game: State) -> dict[str, Train]:
    """A train card for each name, whichever side of it has that name."""
    everything = (*game.rules.trains.values(), *game.train_owner)
    return {name: train for train in everything for name in train.models} | {
        train.symbol: train for train in reversed(everything)
    }


def token_kinds(game: State) -> list[str]:
    return sorted({"neutral", "destination", *(token.kind for held in game.tokens.values() for token in held)})


def _bonus_count(board: State) -> int:
    count = 0
    for operator in [operator for operator, owned in board.trains.items() if owned]:
        game = at_its_run(board, operator)
        count += len(routes.run_bonuses(game, operator))
        count += sum(len(routes.route_bonuses(game, operator, train)) for train in game.trains[operator])
    return count


def _enter_phase(game: State, name: str | int) -> None:
    """Powers that lapse on the way are gone. No event is played: the board says what is left."""
    game.phase = named(name, {phase.name: phase for phase in game.rules.phases}, "phase", game.rules.setup.title)
    for phase in game.rules.phases[1 : game.phase.index + 1]:
        abilities.remove_all_on(game, phase.name)


def _start(game: State, operator: Operator) -> None:
    game.owner[operator] = game.players[0]
    game.started, game.floated = game.started | {operator}, game.floated | {operator}
    game.closed -= {operator}


def _hexes(game: State) -> dict[str, Hex]:
    return {place.id: game.rules.hexes[place.id] for place in game.rules.setup.hexes if not place.empty}


def _hex(game: State, name: str) -> Hex:
    return named(name, _hexes(game), "hex", game.rules.setup.title)


def _marker_places(game: State) -> dict[str, Hex | Operator]:
    return {**_hexes(game), **operators(game)}


def _marker(game: State, entry: str | int) -> str:
    name = text(entry)
    return next((entity.id for entity in game.terms if entity.id.casefold() == name.casefold()), name)


def _lay(game: State, hex: Hex, entry: str, copy: int) -> None:
    name, colon, rotation = entry.rpartition(":")
    if not colon:
        raise BoardError(f"{entry!r} has no rotation: write it as '{entry}:0', with a rotation from 0 to 5")
    tile = named(name, game.rules.tiles, "tile", game.rules.setup.title)
    if rotation.strip() not in _ROTATIONS:
        raise BoardError(f"there is no rotation {rotation!r}: it is from 0 to 5")
    changes.lay(game, hex, tile.rotations[int(rotation)], copy)


def _add_token(game: State, operator: Operator, entry: str) -> None:
    place, *notes = (part.strip() for part in entry.split(":"))
    city, kind, is_beside = _city(game, place), "normal", False
    for note in notes:
        note = named(
            note, {each: each for each in (*token_kinds(game), BESIDE)}, "kind of token", game.rules.setup.title
        )
        kind, is_beside = (kind, True) if note == BESIDE else (note, is_beside)
    present = stations.tokens_in(game, city)
    is_twin = any(each and (each.owner, each.kind) == (operator, kind) for each in game.slots[city])
    if is_twin and kind == "normal" and not is_beside and operator is not _NOBODY:
        raise BoardError(f"{operator} has two tokens in {city.signature}")
    if not is_beside and not stations.open_slots(game, city):
        holders = ", ".join(token.owner.id for token in present) or "it has no slot"
        raise BoardError(
            f"{city.signature} is full ({holders}). For a token that needs no slot, write '{entry}:{BESIDE}'"
        )
    if operator is _NOBODY:
        token = stations.Token(operator, kind=kind)
    else:
        token = stations.next_token(game, operator, kind) or stations.add_token(game, operator, kind=kind)
    stations.put(game, token, city, beside=is_beside)


def _city(game: State, place: str) -> Stop:
    name, dash, part = place.rpartition("-")
    is_part = bool(dash) and place not in game.rules.hexes  # A hex's own name may hold a minus.
    laid = game.laid[_hex(game, name if is_part else place)]
    where = f"{laid.hex.id}" if laid.preprinted else f"tile {laid.tile.name} on {laid.hex.id}"
    matches = [city for city in laid.cities if not is_part or str(city.index) == part.strip()]
    if len(matches) == 1:
        return matches[0]
    if not laid.cities:
        raise BoardError(f"{where} has no city")
    choices = ", ".join(_with_edges(city) for city in laid.cities)
    fault = f"has no city {place!r}" if is_part else "has several cities"
    raise BoardError(f"{where} {fault}: write {'one of ' if len(laid.cities) > 1 else ''}{choices}")


def _with_edges(city: Stop) -> str:
    beyond = [hex.id for leg in city.legs if leg.edge >= 0 and (hex := city.hex.adjacent[leg.edge])]
    return f"{city.signature} (towards {' and '.join(beyond)})" if beyond else city.signature


def _add_train(game: State, operator: Operator, name: str) -> None:
    sides = {side: (card, card.models[side]) for side, card in cards(game).items()}
    card, model = named(name, sides, "train", game.rules.setup.title)
    number = sum(train.symbol == card.symbol for owned in game.trains.values() for train in owned)
    train = replace(card, number=number)  # A card of its own, so that no supply runs out.
    game.train_models[train] = trains.model(game, card) if model is card.front else model
    game.train_owner[train] = operator
    game.trains[operator] += (train,)


def _add_company(game: State, operator: Operator, name: str) -> None:
    company = named(name, {company.id: company for company in game.terms}, "company", game.rules.setup.title)
    if owner := game.owner[company]:
        raise BoardError(f"{company.id} already belongs to {owner}")
    game.closed -= {company}
    companies.give(game, company, operator)
    abilities.remove_on(game, company, "sold")
