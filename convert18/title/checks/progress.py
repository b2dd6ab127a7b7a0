"""Trains and phases: that each can be reached, and can be played with."""

from collections.abc import Iterator
from itertools import pairwise

from convert18.errors import did_you_mean
from convert18.title.checks.board import check_color
from convert18.title.checks.flaws import ANY_CODE, FATAL, ODD, SUSPECT, WRONG, Flaw, Scope, misspelling_of
from convert18.title.trains import Event, Phase, Train

PAGES_ONLY = "is only on the reference pages: the Ruby engine"
_PAGES_ONLY_EVENTS = ("remove_reservations", "remove_bonuses", "minors_cannot_start", "majors_can_ipo")
_STATUSES = ("can_buy_companies", "can_buy_companies_from_other_players", "limited_train_buy")
_STOPS = ("city", "town", "offboard", "halt", "pass")
_OWN_ORDER = "phase|train|depot"


def check(scope: Scope) -> Iterator[Flaw]:
    setup = scope.setup
    for train in setup.trains:
        for form in (train, *train.variants):
            yield from _train(scope, form)
        yield from _events(scope, "trains", train.name, train.events)
        for event in train.events:
            if event.when < 1 or (train.count and event.when > train.count):
                text = f"the event {event.type} waits for copy {event.when}, and there is none"
                yield Flaw(SUSPECT, "trains", train.name, "events", text)
    if setup.trains and all(train.count == 0 for train in setup.trains):
        yield Flaw(FATAL, "trains", "", "", "there is no copy of any train", remedy=_OWN_ORDER)
    for train, following in pairwise(setup.trains):
        if train.count is None and not following.available_on:
            text = f"it never comes on sale, since train {train.name} before it is unlimited; give it `available_on`"
            yield Flaw(FATAL, "trains", following.name, "", text, remedy=f"{_OWN_ORDER}|^setup")
    for phase in setup.phases:
        yield from _phase(scope, phase)
        yield from _events(scope, "phases", phase.name, phase.events)
    if scope.knows("trains"):
        yield from _order_of_phases(scope)


def _train(scope: Scope, train: Train) -> Iterator[Flaw]:
    name, rows = train.name, train.distance if isinstance(train.distance, tuple) else ()
    reach = train.distance if isinstance(train.distance, int) else sum(row.visit or row.pay or 0 for row in rows)
    if train.price < 0:
        yield Flaw(FATAL, "trains", name, "price", "it costs less than nothing")
    if reach < 1 or any(min(row.pay or 0, row.visit or 0) < 0 for row in rows):
        yield Flaw(FATAL, "trains", name, "distance", "its distance lets it visit no stop", remedy=ANY_CODE)
    for kind in (kind for row in rows for kind in row.nodes if kind not in _STOPS):
        text = f"its distance names no kind of stop: {kind!r}.{did_you_mean(kind, _STOPS)}"
        yield Flaw(FATAL, "trains", name, "distance", text, kind)
    if name in train.rusts_on:
        yield Flaw(SUSPECT, "trains", name, "rusts_on", "it rusts as soon as it is bought")
    start = train.available_on
    if start and not scope.names.has("phase", start) and scope.names.has("phase or train", start):
        text = f"available_on names the train {start!r}, but no phase. That {PAGES_ONLY} crashes"
        yield Flaw(ODD, "trains", name, "available_on", text)


def _events(scope: Scope, section: str, entry: str, events: tuple[Event, ...]) -> Iterator[Flaw]:
    for name in (event.type for event in events):
        if name == "close_companies" or f"event_{name}!" in scope.code:
            continue
        if name in _PAGES_ONLY_EVENTS:
            yield Flaw(ODD, section, entry, "events", f"the event {name} {PAGES_ONLY} needs `event_{name}!`")
        else:
            handled = ["close_companies", *(each[6:-1] for each in scope.code if each.startswith("event_"))]
            text = f"no method `event_{name}!` handles the event {name}.{did_you_mean(name, handled)}"
            # A rules module may supply it, and the engine refuses to play where nothing does.
            yield Flaw(WRONG, section, entry, "events", text)


def _phase(scope: Scope, phase: Phase) -> Iterator[Flaw]:
    name, limit = phase.name, phase.train_limit
    if limit is None:
        text = "it has no train_limit, on which the Ruby engine crashes"
        yield Flaw(SUSPECT, "phases", name, "", text, remedy="train_limit")
    elif isinstance(limit, int) and limit < 1:
        yield Flaw(FATAL, "phases", name, "train_limit", "its train_limit allows no train", remedy="train")
    elif not isinstance(limit, int) and all(limit.get(each.type or "", 0) < 1 for each in scope.setup.corporations):
        text = "its train_limit allows no train to any type of corporation that there is"
        yield Flaw(FATAL, "phases", name, "train_limit", text, remedy="train|^setup|corporation")
    elif not isinstance(limit, int) and not scope.code:  # Code may close one, or change its type, by then.
        for each in (each for each in scope.setup.corporations if limit.get(each.type or "", 0) < 1):
            text = f"its train_limit allows no train to {each.sym}, whose type is {each.type!r}"
            yield Flaw(FATAL, "phases", name, "train_limit", text)
    if phase.operating_rounds is None or phase.operating_rounds < 1:
        yield Flaw(SUSPECT, "phases", name, "operating_rounds", "it needs 1 or more operating_rounds", remedy="round")
    for color in phase.tiles:
        yield from check_color("phases", name, "tiles", color)
    known = (*_STATUSES, *(legend if isinstance(legend := scope.setup.constants.get("STATUS_TEXT"), dict) else ()))
    for status in (status for status in phase.status if status not in known):
        if meant := misspelling_of(status, known):
            text = f"nothing reads the status {status!r}. Did you mean {meant!r}?"
            yield Flaw(WRONG, "phases", name, "status", text, status)


def _order_of_phases(scope: Scope) -> Iterator[Flaw]:
    """A phase starts only from the one before it, so one that is missed holds up all the rest."""
    trains, phases = [train for train in scope.setup.trains if train.count != 0], scope.setup.phases
    places = {form.name: place for place, train in enumerate(trains) for form in (train, *train.variants)}
    earliest = 0
    for number, phase in enumerate(phases[1:], start=1):
        named = [places.get(name, places.get(name.rpartition("-")[0])) for name in phase.on]
        starters = [place for place in named if place is not None]
        waiting = [
            place
            for place in starters
            if (place >= earliest or trains[place].count is None or any(each.available_on for each in trains[place:]))
            and (place == 0 or trains[place - 1].count is not None or _is_released(scope, trains[place], number))
        ]
        if not phase.on:
            cause = "it has no `on`"
        elif starters and not waiting:
            cause = f"train {phase.on[0]} is not on sale in phase {phases[number - 1].name}"
        elif not starters and all(scope.names.has("train", name) for name in phase.on) and number + 1 < len(phases):
            cause = f"not every set-up has a train {phase.on[0]}"
            if not any(name in places for later in phases[number:] for name in later.on):
                return
        else:
            earliest = min(waiting, default=earliest)
            continue
        text = f"nothing starts it, since {cause}, so the game never leaves phase {phases[number - 1].name}"
        yield Flaw(FATAL, "phases", phase.name, "on", text, remedy=_OWN_ORDER)


def _is_released(scope: Scope, train: Train, phase: int) -> bool:
    """Whether a train does not wait for this phase or a later one."""
    return all(train.available_on != later.name for later in scope.setup.phases[phase:])
