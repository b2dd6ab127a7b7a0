"""The companies and trains for two. A draw alters both, so the title's file has only what they are made from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from convert18.kit import Rulebook
from convert18.title import entities, trains

# The construction railways close with one of two trains, as the draw decides. The rule asks which when each comes out.
_ADDED_EVENTS = {"4": ("close_construction_railways",), "5": ("kk_formation", "close_construction_railways")}
_DROPPED_EVENTS = ("ug_formation", "kk_formation")


def box_for_two(book: Rulebook) -> None:
    setup = book.setup
    left_out = {card.sym for card in setup.corporations if card.extra.get("closed")}
    minors = [card for card in setup.companies if card.sym not in left_out]
    mountains = [_mountain_railway(book, number) for number in range(1, book.players + 1)]
    depot = tuple(_train(book, train) for train in setup.constants["TRAINS"])
    book.setup = replace(setup, companies=(*minors, *mountains), trains=depot, unknown=setup.unknown - {"trains"})


def _mountain_railway(book: Rulebook, number: int) -> entities.Company:
    card, name = (
        book.setup.constants["MOUNTAIN_RAILWAY_DEFINITION"],
        book.setup.constants["MOUNTAIN_RAILWAY_NAMES"][str(number)],
    )
    sym = card["sym"].replace("%1$d", str(number))
    desc = card["desc"].replace("%1$s", name).replace("%2$d", str(number))
    abilities = [{**each, "when": [each["when"]]} if "when" in each else each for each in card["abilities"]]
    return entities.Company.from_json(
        {**card, "sym": sym, "name": f"{sym} {name}", "desc": desc, "abilities": abilities}
    )


def _train(book: Rulebook, card: Mapping[str, Any]) -> trains.Train:
    name, rusts_on = card["name"], card.get("rusts_on", [])
    kept = [event["type"] for event in card.get("events", ()) if event["type"] not in _DROPPED_EVENTS]
    return trains.Train.from_json(
        {
            **card,
            "count": book.setup.constants["TRAIN_COUNT_2P_CISLETHANIA"][name],
            "rusts_on": [rusts_on] if isinstance(rusts_on, str) else rusts_on,
            "events": [{"type": event} for event in (*kept, *_ADDED_EVENTS.get(name, ()))],
        }
    )
