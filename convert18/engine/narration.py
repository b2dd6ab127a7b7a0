"""Turning what was recorded during one action into events: each with its payments, its line of the log and its data."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from string import Formatter
from typing import Any, NamedTuple, get_args, get_type_hints

from typing_extensions import override

from convert18.engine.entities import BANK, Entity, Operator
from convert18.engine.events import KINDS, BankBroke, Note, Payment
from convert18.engine.money import as_text
from convert18.engine.state import State

_OPTIONAL_PART = re.compile(r"\[(.*?)\]")


class Account(NamedTuple):
    """An event, or a note, with the payments that it explains."""

    event: Any
    payments: list[Payment]


def accounts(recorded: Sequence[Any]) -> list[Account]:
    """Give each payment to the first event that names its amount and a party, or else to an itemised one just before.

    A payment that nothing tells of is an event of its own.
    """
    entries = [Account(each, []) for each in recorded]
    unpaid = [(entry, _amounts(entry.event)) for entry in entries if type(entry.event) is not Payment]
    found, itemised = [], None
    for entry in entries:
        event = entry.event
        if type(event) is not Payment:
            found.append(entry)
            if type(event) is not BankBroke:
                itemised = entry if type(event) is not Note and KINDS[type(event)].itemised else None
        elif event.amount and event.payer is not event.payee:
            payment = event if event.amount > 0 else Payment(event.payee, -event.amount, event.payer)
            if teller := _teller(payment, unpaid) or itemised:
                teller.payments.append(payment)
            else:
                found.append(Account(payment, [payment]))
    return found


def _teller(payment: Payment, unpaid: list[tuple[Account, list[object]]]) -> Account | None:
    parties = [party for party in (payment.payer, payment.payee) if party is not BANK]
    for entry, amounts in unpaid:
        named = entry.event.values if type(entry.event) is Note else entry.event
        if payment.amount in amounts and any(party in named for party in parties):
            amounts.remove(payment.amount)
            return entry
    return None


def _amounts(event: Any) -> list[object]:
    if type(event) is Note:
        formats = [spec for _, field, spec, _ in Formatter().parse(event.wording) if field is not None]
        return [value for value, spec in zip(event.values, formats, strict=False) if spec == "$"]
    paid = KINDS[type(event)].paid
    return [getattr(event, paid)] if paid else []


class _Wording(Formatter):
    def __init__(self, game: State) -> None:
        self.game = game

    @override
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "$":
            return as_text(self.game, value)
        if type(value) in (tuple, list):
            return ", ".join([self.format_field(each, "") for each in value])
        return format(getattr(value, "symbol", value), format_spec)  # A train goes by its name, and not by its id.


def line(game: State, account: Account) -> str:
    """The event as the log has it."""
    event, wording = account.event, _Wording(game)
    if type(event) is Note:
        return wording.format(event.wording, *event.values)
    kind, fields = KINDS[type(event)], event._asdict()
    template = _OPTIONAL_PART.sub(lambda part: part[1] if _is_filled(part[1], fields) else "", kind.wording)
    text = wording.format(template, **fields)
    if kind.itemised and any(payment.payee is not event[0] for payment in account.payments):
        text += f": {', '.join(_item(game, payment) for payment in account.payments)}"
    return "The" + text[3:] if type(event) is Payment and event.payer is BANK else text


def _is_filled(part: str, fields: dict[str, Any]) -> bool:
    return all(fields[name] for _, name, _, _ in Formatter().parse(part) if name)


def _item(game: State, payment: Payment) -> str:
    source = "" if payment.payer is BANK else f" from {payment.payer}"
    return f"{as_text(game, payment.amount)}{source} to {payment.payee}"


def kind_of(account: Account) -> str:
    return "note" if type(account.event) is Note else KINDS[type(account.event)].name


def details(account: Account) -> dict[str, Any]:
    """The event's own fields and its payments, as plain data."""
    event = account.event
    fields = {} if type(event) is Note else event._asdict()
    kind: type = type(event)
    as_parties = _party_fields(kind)
    payments = [
        {"from": party(each.payer), "to": party(each.payee), "amount": each.amount} for each in account.payments
    ]
    return {**{name: _plain(value, name in as_parties) for name, value in fields.items()}, "payments": payments}


def party(entity: Entity) -> str:
    """Such as "bank", "player:3" or "corporation:PRR". A minor counts as a corporation."""
    if entity.entity_type == "institution":
        return entity.id
    return f"{'corporation' if isinstance(entity, Operator) else entity.entity_type}:{entity.id}"


@cache
def _party_fields(kind: type) -> frozenset[str]:
    return frozenset(name for name, hint in get_type_hints(kind).items() if Entity in (hint, *get_args(hint)))


def _plain(value: Any, as_party: bool) -> Any:
    if isinstance(value, Entity):
        return party(value) if as_party else value.id
    return [_plain(each, as_party) for each in value] if isinstance(value, tuple) else value
