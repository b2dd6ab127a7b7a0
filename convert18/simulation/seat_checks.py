"""The part of conformance that bots rely on. Each function names a fault, if it finds one."""

from __future__ import annotations

import json
import pickle
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from convert18.engine import journal, packing, secrecy
from convert18.engine.actions import Action, RunRoutes
from convert18.engine.entities import Entity
from convert18.engine.narration import party
from convert18.game import Game

_LARGEST_ACTION = 5_000  # In bytes, as a pickle.
_SAMPLED = 3


def wrong_decider(game: Game, listed: Sequence[Action]) -> str | None:
    decider = game.decider
    if decider not in game.players:
        return f"nobody at the table decides for {game.acting}"
    if strangers := {action.consent for action in listed}.difference(game.players, [None]):
        return f"consent is asked of {strangers.pop()}, who has no seat"
    if not game.offering(listed).legal_actions(decider):
        return f"{decider} must decide for {game.acting}, but has no action"
    return None


def wrong_position(game: Game, listed: Sequence[Action]) -> str | None:
    position = game.position()
    if json.loads(json.dumps(position)) != position:
        return "the position is not plain data"
    packed = packing.pack(game.state)
    if packed is None or packing.unpack(packed, game.state.rules) is None:
        return "the state cannot be pickled: declare each variable at the top of a module, and keep only data in it"
    restored = pickle.loads(pickle.dumps(game))
    if restored.position() != position or _choices(restored.legal_actions()) != _choices(listed):
        return "a pickled copy differs"
    reached = {game.key(): game}
    for action in listed[:: len(listed) // _SAMPLED + 1]:
        sent = pickle.dumps(action)
        if len(sent) > _LARGEST_ACTION or pickle.loads(sent).to_dict() != action.to_dict():
            return f"the pickle of {action} is large, or wrong"
        after = game.copy()
        after.apply(action)
        twin = reached.setdefault(after.key(), after)
        if twin is not after and _choices(twin.legal_actions()) != _choices(after.legal_actions()):
            return f"the position after {action} equals one with other legal actions"
    return None


def _choices(listed: Sequence[Action]) -> Counter[str]:
    return Counter(
        f"{each.entity} runs"  # Its routes would take a search.
        if isinstance(each, RunRoutes)
        else f"{each} {getattr(each, 'prices', '')} {each.consent}"
        for each in listed
    )


def leaked_secret(game: Game, listed: Sequence[Action]) -> str | None:
    secrets = secrecy.in_force(game.state)
    for viewer in game.players if secrets else ():
        dealt = game.redeal(viewer, 1)
        if dealt.position(viewer) != game.position(viewer):
            return f"a fresh deal changes what {viewer} sees"
        if dealt.redeal(viewer, 2).key() != game.redeal(viewer, 2).key():
            return f"a fresh deal for {viewer} depends on the real one"
    told = set()
    for action in [each for each in listed if any(isinstance(each, secret.moves) for secret in secrets)][:_SAMPLED]:
        after = game.copy()
        after.apply(action)
        if secrecy.in_force(after.state) == secrets:
            told.add(tuple(journal.lines(after.state, game.state.journal)))
    return f"the log tells one secret move from another: {sorted(told)}" if len(told) > 1 else None


def untold_payment(game: Game, cash: Sequence[Mapping[Entity, int]]) -> str | None:
    """`cash` has everyone's after the set-up, and after each action."""
    paid: dict[int, Counter[str]] = defaultdict(Counter)
    for event in game.events:
        for payment in event["payments"]:
            paid[event["action"]][payment["from"]] -= payment["amount"]
            paid[event["action"]][payment["to"]] += payment["amount"]
    for number in range(1, len(cash)):
        before, after, untold = cash[number - 1], cash[number], paid[number]
        for entity in {*before, *after} if before != after else ():
            untold[party(entity)] -= after.get(entity, 0) - before.get(entity, 0)
        if wrong := sorted(name for name, amount in untold.items() if amount):
            return f"the payments of action {number} do not explain the cash of {', '.join(wrong)}"
    return None
