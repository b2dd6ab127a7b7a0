"""What companies and corporations can do, and where they aim to go."""

from collections.abc import Iterator, Mapping
from typing import Any

from convert18.render.wording import cash, listed, places, words
from convert18.title import Company, Operator, Setup
from convert18.title.entities import Ability

_MOST_NAMED = 6
_PLAIN = {
    "additional_token": "Gives an extra station token",
    "assign_corporation": "Can be assigned to a corporation",
    "blocks_partition": "Blocks track across a barrier",
    "borrow_train": "May borrow a train",
    "manual_close_company": "May be closed at will",
    "no_buy": "Cannot be bought by a corporation",
    "purchase_train": "Brings a train from the depot",
    "return_token": "May take a station token back",
    "sell_company": "May be sold to the bank",
    "train_scrapper": "May scrap trains",
}


def destinations(setup: Setup, operator: Operator) -> list[Any]:
    """The hexes of an operator's destination or objective, wherever the title keeps them."""
    stated: list[Any] = [
        operator.destination_coordinates,
        operator.extra.get("destination"),
        *(ability["hexes"] for ability in operator.abilities if _is_objective(ability)),
        *(table.get(operator.sym) for table in _tables(setup, "DESTINATIONS", "DESTINATION_HEX")),
    ]
    return next(([each] if isinstance(each, str) else list(each) for each in stated if _is_hexes(each)), [])


def powers(setup: Setup, entity: Company | Operator) -> list[str]:
    """A line for each ability that a player would want to know of."""
    is_operator = isinstance(entity, Operator)
    abilities = (each for each in entity.abilities if not (is_operator and _is_objective(each)))
    lines = [_described(each) or _worded(setup, each) for each in abilities]
    lines += [] if is_operator else synergies(entity)
    if is_operator:
        lines += [str(table.get(entity.sym) or "") for table in _tables(setup, "CORPORATE_POWERS")]
    return list(dict.fromkeys(filter(None, lines)))


def synergies(company: Company | Operator) -> list[str]:
    """A line for a card that has a level, and earns more beside certain others."""
    if not (partners := company.extra.get("synergies")) or not isinstance(partners, tuple | list):
        return []
    return [f"Level {company.extra.get('level', 1)}; synergies with {', '.join(map(str, partners))}"]


def _is_hexes(value: object) -> bool:
    return bool(value) and isinstance(value, str | list | tuple)


def _is_objective(ability: Ability) -> bool:
    return ability.type == "assign_hexes" and not (ability.description or ability.when or ability["cost"])


def _tables(setup: Setup, *prefixes: str) -> Iterator[Mapping[str, Any]]:
    """The constants whose names start so. One that ends as `_2P` does stands in for its namesake with two players."""
    for name, table in setup.constants.items():
        if name.startswith(prefixes) and isinstance(table, Mapping) and not name[-2:-1].isdigit():
            own = setup.constants.get(f"{name}_{setup.players}P")
            yield own if isinstance(own, Mapping) else table


def _described(ability: Ability) -> str:
    return ": ".join(text.rstrip(".") for text in (ability.description, ability.desc_detail) if text)


def _worded(setup: Setup, ability: Ability) -> str:
    own, kind = ability.fields, ability.type
    hexes = _some(own.get("hexes"), "hexes") or places(setup, own.get("hexes") or ())
    where, terrain = f" on {hexes}" if hexes else "", f"{words(own['terrain'])} " if own.get("terrain") else ""
    match kind:
        case "blocks_hexes" | "blocks_hexes_consent" if hexes and not own["hidden"]:
            how = "Blocks" if kind == "blocks_hexes" else "Its owner must agree to track on"
            while_held = " while a player owns it" if ability.owner_type == "player" else ""
            return f"{how} {_some(own['hexes'], 'hexes') or places(setup, own['hexes'], 'and')}{while_held}"
        case "tile_lay":
            tiles = "" if _some(own["tiles"], "tiles") else listed(own["tiles"] or ())
            return f"Lays {f'tile {tiles}' if tiles else 'a tile'}{where}{', free' if own['free'] else ''}"
        case "teleport":
            return f"Lays a tile and places a station{where}, with no need of a route"
        case "token":
            return f"Places a {'free ' if own['price'] == 0 else ''}station{where}"
        case "assign_hexes":
            return f"Places a marker{where}" + (f" for {cash(setup, own['cost'])}" if own["cost"] else "")
        case "reservation":
            return f"Keeps a station slot in {places(setup, own['hex'])}"
        case "hex_bonus" if isinstance(own["amount"], int):
            return f"Adds {cash(setup, own['amount'])} for a stop{where}"
        case "tile_discount" if isinstance(own["discount"], int):
            return f"{cash(setup, own['discount'])} off {terrain}track{where}"
        case "tile_income" if isinstance(own["income"], int):
            return f"Earns {cash(setup, own['income'])} for each {terrain}tile laid"
        case "train_discount":
            return f"Gives a discount on a {listed(own['trains'] or ())} train".replace("  ", " ")
        case "train_limit" if own["increase"]:
            return f"Changes the train limit by {own['increase']:+}"
        case "revenue_change" if isinstance(own["revenue"], int):
            return f"Pays {cash(setup, own['revenue'])} {_moment(ability)}".rstrip()
        case "exchange":
            named = own["corporations"]
            whose = "" if isinstance(named, str) or _some(named, "") else listed(named or ())
            return f"May be exchanged for a share{f' of {whose}' if whose else ''}"
        case "shares":
            shares = own["shares"] if isinstance(own["shares"], tuple) else (own["shares"],)
            return f"Comes with {listed(map(_certificate, shares), 'and')}"
        case "acquire_company":
            return f"Comes with {own['company']}"
        case "close":
            return "Stays open when others close" if ability.on_phase == "never" else f"Closes {_moment(ability)}"
    return _PLAIN.get(kind, "")


def _some(items: Any, noun: str) -> str:
    """Words for a list that is too long to spell out."""
    return f"{len(items)} {noun}" if items and len(items) > _MOST_NAMED else ""


def _moment(ability: Ability) -> str:
    if ability.on_phase:
        return f"from phase {ability.on_phase}" if ability.type == "revenue_change" else f"in phase {ability.on_phase}"
    who = ability.fields.get("corporation") or "its corporation"
    moments = {
        "bought_train": f"when {who} buys a train",
        "operated": f"once {who} has operated",
        "ran_train": f"once {who} has run a train",
        "par": f"when {who} starts",
        "sold": "once it is sold",
        "has_train": f"once {who} has a train",
    }
    return listed(moments.get(when, f"on {words(when)}") for when in ability.when)


def _certificate(share: object) -> str:
    sym, _, index = str(share).rpartition("_")
    if index.isdigit():
        return f"the presidency of {sym}" if index == "0" else f"a share of {sym}"
    return {"random_share": "a random share", "random_president": "a random presidency"}.get(str(share), "a share")
