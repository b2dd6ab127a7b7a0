"""The position form: all that bears on the rest of a game, and nothing of how it came about."""

from __future__ import annotations

import json
from hashlib import blake2b
from typing import Any

from convert18.engine import seats, secrecy, trains, turns
from convert18.engine.board.graph import Hex, Stop
from convert18.engine.entities import BANK, POOL, Company, Corporation, Entity, Operator, Player, Terms
from convert18.engine.notation import snapshot
from convert18.engine.notation.plain import plain, variables
from convert18.engine.play.auction import BIDS
from convert18.engine.routes.earnings import TAKINGS
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.variables import Table


def position(game: State, viewer: Player | None = None) -> dict[str, Any]:
    """The game as `Game.position` gives it."""
    game = game.scratch()
    round, shown = _round(game), _conceal(game, viewer) if viewer else {}
    entities = list(game.owner)
    return {
        "finished": game.finished,
        "round": round,
        "phase": game.phase.name,
        "priority": game.players[0].id if game.players else None,
        "order": _order(game),
        "bank": {**_holdings(game, BANK), "broken": game.bank_broken},
        "market": {**_holdings(game, POOL), "topped": game.market_topped},
        "cert_limit": game.cert_limit,
        "bids": plain(BIDS[game], game),
        "pending_revenue": TAKINGS[game].revenue,
        "players": {each.id: _player(game, each) for each in entities if isinstance(each, Player)},
        "corporations": {each.id: _operator(game, each) for each in entities if isinstance(each, Operator)},
        "companies": {each.id: _company(game, each) for each in entities if isinstance(each, Company)},
        "depot": {"upcoming": plain(game.upcoming, game), "discarded": plain(game.discarded, game)},
        "trains": _trains(game),
        "map": _map(game),
        "tile_supply": {name: list(copies) for name, copies in game.supply.items()},
        "end": {"triggered": plain(game.ending, game), "final_turn": game.final_turn, "reason": game.end_reason},
        "figures": plain(snapshot.figures(game), game),
        "variables": variables(game.game_vars | game.round_vars | game.turn_vars, game) | shown,
    }


def key(game: State) -> str:
    """A digest of the position, and of the title and optional rules."""
    setup = game.rules.setup
    whole = json.dumps([setup.title, sorted(setup.optional_rules), position(game)], sort_keys=True)
    return blake2b(whole.encode(), digest_size=16).hexdigest()


def _conceal(game: State, viewer: Player) -> dict[str, Any]:
    """Take out of the state what the viewer cannot see, and return what they are shown in its place."""
    secrets = secrecy.in_force(game)
    shown: dict[str, Any] = {}
    for secret in secrets:
        prefix = secret.variables[0].name.rpartition(".")[0]
        seen = secret.shown(game, viewer) if secret.shown else {}
        shown |= {f"{prefix}.{name}": plain(value, game) for name, value in seen.items()}
    for variable in [variable for secret in secrets for variable in secret.variables]:
        for store in (game.game_vars, game.round_vars, game.turn_vars):
            value = store.pop(variable, None)
            if isinstance(variable, Table) and value and viewer in value:
                store[variable] = {viewer: value[viewer]}
    return shown


def _round(game: State) -> dict[str, Any]:
    step = None if game.finished else turns.waiting_step(game)
    decider = seats.decider(game)
    facts = {
        "name": game.round.name,
        "kind": game.round.kind,
        "turn": game.turn,
        "number": game.round_number,
        "set_length": game.set_length,
        "step": step,
        "task": step and step.task,
        "acting": step and step.actor(game),
        "decider": decider and decider.id,
        "order": game.order,
        "place_in_order": game.position,
        "steps_done": game.done,
        "passed": game.passed,
        "operator": game.operator and game.operator.id,
        "operator_acted": game.operator_acted,
        "untouched": game.round_untouched,
        "agenda": game.agenda,
        "interlude_of": game.interlude_of,
        "interruption": game.interruption,
        "suspended": game.suspended,
    }
    return {name: plain(value, game) for name, value in facts.items()}


def _order(game: State) -> dict[str, list[str]]:
    lists = {name: getattr(game, name) for name in ("players", "corporations", "minors", "companies")}
    return {name: [each.id for each in entities] for name, entities in lists.items()}


def _holdings(game: State, holder: Entity) -> dict[str, Any]:
    return {
        "cash": game.cash.get(holder, 0),
        "shares": {each.id: percent for each, held in game.percent.items() if (percent := held.get(holder))},
        "companies": [company.id for company in game.privates.get(holder, ())],
    }


def _standing(game: State, entity: Entity) -> dict[str, Any]:
    return {
        "closed": entity in game.closed,
        "abilities": plain(game.abilities.get(entity, ()), game),
        "markers": sorted(game.markers.get(entity, ())),
    }


def _player(game: State, player: Player) -> dict[str, Any]:
    return {**_holdings(game, player), "bankrupt": player in game.bankrupt, **_standing(game, player)}


def _company(game: State, company: Company) -> dict[str, Any]:
    terms = game.terms.get(company, Terms())
    facts = {"owner": plain(game.owner[company], game), **terms._asdict(), **_standing(game, company)}
    return facts | (_holdings(game, company) if company in game.cash else {})


def _operator(game: State, operator: Operator) -> dict[str, Any]:
    cell, par = game.price.get(operator), game.par.get(operator)
    facts = {
        "owner": plain(game.owner[operator], game),
        "started": operator in game.started,
        "floated": operator in game.floated,
        "price": cell and cell.id,
        "par": par and par.id,
        "arrival": _arrival(game, operator) if cell else None,
        **_holdings(game, operator),
        "trains": plain(game.trains.get(operator, ()), game),
        "train_limit": trains.limit(game, operator) if operator in game.floated else None,
        "tokens": plain(game.tokens.get(operator, ()), game),
        "last_run": plain(game.last_run.get(operator), game),
        "charter": plain(game.charter.get(operator), game),
        **_standing(game, operator),
    }
    if isinstance(operator, Corporation) and operator in game.certs:
        held = game.percent[operator]
        facts["offering"] = held.get(certificates.ipo_holder(game, operator), 0)
        facts["treasury"], facts["pool"] = held.get(operator, 0), held.get(POOL, 0)
        facts["certificates"] = plain({holder: certs for holder, certs in game.certs[operator].items() if certs}, game)
    return facts


def _arrival(game: State, operator: Operator) -> int:
    """How many others came to its price before it. Only that order counts, and not when they came."""
    price, moment = game.price[operator].price, game.arrival.get(operator, 0)
    return sum([cell.price == price and game.arrival.get(other, 0) < moment for other, cell in game.price.items()])


def _trains(game: State) -> dict[str, Any]:
    """What sets some trains apart. Who has each is told with its owner, or the depot."""
    listed = {*game.upcoming, *game.discarded}.union(*game.trains.values())
    facts = {
        "obsolete": game.obsolete,
        "unbuyable": game.unbuyable,
        "have_run": game.has_run & listed,
        "changed": {train: model for train, model in game.train_models.items() if model is not train.front},
        "set_aside": {train: owner for train, owner in game.train_owner.items() if train not in listed},
    }
    return {name: plain(value, game) for name, value in facts.items()}


def _map(game: State) -> dict[str, dict[str, Any]]:
    """Each hex's stations, reservations and markers, and whatever else is no longer as printed."""
    hexes: dict[Hex, dict[str, Any]] = {}
    printed = game.rules.printed
    for hex, laid in game.laid.items():
        if laid is not printed.laid[hex]:
            hexes[hex] = {"tile": laid.id, "rotation": laid.tile.rotation}
    for name in ("neighbors", "icons", "borders", "future_labels"):
        now, at_first = getattr(game, name), getattr(printed, name)
        for hex in game.laid if now != at_first else ():
            if (now.get(hex) or ()) != (at_first.get(hex) or ()):
                hexes.setdefault(hex, {})[name] = plain(now.get(hex) or (), game)
    for city, tokens in game.slots.items():
        if any(tokens) or len(tokens) != city.printed.slots:
            hexes.setdefault(city.hex, {}).setdefault("stations", {})[city.signature] = plain(tokens, game)
    for place, holders in game.reserved.items():
        if any(holders):
            hex = place.hex if isinstance(place, Stop) else place
            hexes.setdefault(hex, {}).setdefault("reserved", {})[plain(place, game)] = plain(holders, game)
    for target, markers in game.markers.items():
        if markers and isinstance(target, Hex):
            hexes.setdefault(target, {})["markers"] = sorted(markers)
    return {hex.id: hexes[hex] for hex in game.laid if hex in hexes}
