"""Trains, phases, charters, shares and privates."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from convert18.export.maker.board import ENDLESS, legend, quantity
from convert18.export.maker.ledger import Json, Ledger, stated
from convert18.render.palette import color
from convert18.title import Company, Corporation, Operator, Phase, Setup, Train

_TRAIN_FIELDS = "name distance price count rusts_on obsolete_on available_on discount events variants stated multiplier"
_OPERATOR_FIELDS = "sym name tokens coordinates city color text_color destination_coordinates shares"
_WORKED_OUT = "capitalization min_price price_percent fraction_shares float_percent"


def trains(setup: Setup, ledger: Ledger) -> Iterator[Json]:
    """A variant is a card of its own, to swap for the train's."""
    depot = [train for train in setup.trains if train.count != 0]
    names = {form.name for train in depot for form in (train, *train.variants)}
    phase = next(iter(setup.phases), None)
    for train in depot:
        phase = next((later for later in setup.phases if train.name in later.on), phase)
        for form in (train, *train.variants):
            ledger.leave_out_rest(form, _TRAIN_FIELDS, "trains", form.name)
            # 18xx Maker fails on a card that names a train which is not there.
            if not names.issuperset((*form.rusts_on, *form.obsolete_on)):
                ledger.leave_out("rusting on what is no train's name", form.name)
            notes = [_reach(form), "" if form is train else f"In place of a {train.name}"]
            notes += _events(form, setup) if form is train else []
            yield (
                {"name": form.name, **quantity(train.count), "color": _color_of(phase, ledger)}
                | stated(
                    price=_price(form.price),
                    rust=_one_or_all([name for name in form.rusts_on if name in names]),
                    obsolete=_one_or_all([name for name in form.obsolete_on if name in names]),
                    available=form.available_on,
                    discount=dict(form.discount),
                    description=". ".join(filter(None, notes)),
                )
                | ({"permanent": False} if form.rusts_on or form.obsolete_on else {})
            )


def _reach(train: Train) -> str:
    """Nothing where the name says it."""

    def stops(count: int | None) -> str:
        return "any number of" if count is None or count >= 99 else str(count)

    if isinstance(train.distance, int):
        rows = [] if str(train.distance) == train.name else [f"{stops(train.distance)} stops"]
    else:
        rows = [
            f"{stops(row.visit or row.pay)} {'/'.join(row.nodes)}"
            + (f", {row.pay} paying" if row.visit and row.pay not in (None, row.visit) else "")
            + (f", revenue x{row.multiplier}" if row.multiplier not in (None, 1) else "")
            for row in train.distance
        ]
    multiplied = [f"Revenue x{train.multiplier}"] if train.multiplier not in (None, 1) else []
    return ". ".join([*([f"Runs to {' + '.join(rows)}"] if rows else []), *multiplied])


def _events(train: Train, setup: Setup) -> list[str]:
    return [f"Copy {event.when}: {legend(setup, 'EVENTS_TEXT', event.type)}" for event in train.events]


def phases(setup: Setup, ledger: Ledger) -> Iterator[Json]:
    for phase in setup.phases:
        held = "name on train_limit tiles operating_rounds status events"
        ledger.leave_out_rest(phase, held, "phases", phase.name)
        starters = [train for train in setup.trains if train.name in phase.on]
        shown = starters or (setup.trains[:1] if phase is setup.phases[0] else [])
        events = [*phase.events, *(event for train in starters for event in train.events if event.when == 1)]
        notes = [legend(setup, "STATUS_TEXT", status) for status in phase.status if status != "can_buy_companies"]
        notes += [legend(setup, "EVENTS_TEXT", event.type) for event in events if event.type != "close_companies"]
        limit, limit_notes = _train_limit(phase)
        if list(phase.tiles) != ["yellow", "green", "brown", "gray"][: len(phase.tiles) or 1]:
            notes.append(f"Tiles: {', '.join(phase.tiles) or 'none'}")
        yield {"name": phase.name, "limit": limit, "tiles": _color_of(phase, ledger)} | stated(
            on=_one_or_all(phase.on),
            train=_one_or_all([form.name for train in shown for form in (train, *train.variants)]),
            rounds=max(phase.operating_rounds or 0, 0) or None,
            buy_companies="can_buy_companies" in phase.status,
            events={event.type: True for event in events},
            notes=limit_notes + notes,
        )


def _train_limit(phase: Phase) -> tuple[int | str, list[str]]:
    """The column takes one limit of 1 or more, so anything else is also a note."""
    limit = phase.train_limit
    if isinstance(limit, Mapping):
        by_type = ", ".join(f"{kind} {count}" for kind, count in limit.items())
        return max([1, *limit.values()]), [f"Train limit: {by_type}"]
    if limit is None:
        return ENDLESS, []
    return (limit, []) if limit > 0 else (1, [f"Train limit: {limit}"])


def _color_of(phase: Phase | None, ledger: Ledger) -> str:
    return ledger.tile_color(phase.tiles[-1] if phase and phase.tiles else "white")


def companies(setup: Setup, ledger: Ledger) -> Iterator[Json]:
    for operator in (*setup.corporations, *setup.minors):
        ledger.leave_out_rest(operator, f"{_OPERATOR_FIELDS} {_WORKED_OUT}", "corporations", operator.sym)
        yield {
            "name": operator.name,
            "abbrev": operator.sym,
            "color": ledger.color(color(operator.color)),
            "tokens": [price or "Free" for price in operator.tokens],
            **_holding(operator, setup, ledger),
        }


def float_percent(setup: Setup) -> int | None:
    """That of most corporations."""
    percents = Counter(each.float_percent for each in setup.corporations if 0 <= each.float_percent <= 100)
    return percents.most_common(1)[0][0] if percents else None


def _holding(operator: Operator, setup: Setup, ledger: Ledger) -> Json:
    if not isinstance(operator, Corporation):
        return {"minor": True, "shares": []}
    if operator.float_percent != float_percent(setup):
        ledger.leave_out("`float_percent` of corporations", operator.sym)
    if operator.capitalization != (setup.rules.get("CAPITALIZATION") or "full"):
        ledger.leave_out("`capitalization` of corporations", operator.sym)

    def certificates(percent: int, count: int) -> Json:
        shares, rest = divmod(percent, operator.price_percent or 100)
        units = shares if shares > 0 and not rest else None
        return stated(quantity=count, percent=percent if percent > 0 else None, shares=units)

    president, *others = operator.shares
    shares = [certificates(president, 1) | {"label": "President's Certificate"}]
    return {"shares": shares + [certificates(*each) for each in Counter(others).items()]}


def private(company: Company, entry: Mapping[str, Any], ledger: Ledger) -> Json:
    """`entry` is the company in the title file, whose abilities are in the form that 18xx Maker also keeps."""
    held = "sym name value revenue desc abilities min_players treasury min_price max_price"
    ledger.leave_out_rest(company, held, "privates", company.sym)
    for key in filter(entry.__contains__, ("treasury", "min_price", "max_price")):
        ledger.leave_out(f"`{key}` of privates", company.sym)
    cost = f"Costs {-company.revenue} in each operating round." if company.revenue < 0 else ""
    return {"name": company.name, "sym": company.sym, "price": _price(company.value)} | stated(
        revenue=None if cost else company.revenue,
        description=" ".join(filter(None, [company.desc, cost])),
        abilities=entry.get("abilities"),
    )


def _price(amount: int) -> int | str:
    return amount if amount >= 0 else str(amount)


def _one_or_all(names: Sequence[Any]) -> Any:
    return names[0] if len(names) == 1 else list(names)
