"""The trains for sale and to come, and the phases that they bring."""

from __future__ import annotations

from collections import defaultdict

from convert18.engine.state import State
from convert18.engine.trains import depot
from convert18.engine.trains.fleet import Train
from convert18.engine.trains.phases import Phase
from convert18.hotseat.sight import Sight
from convert18.hotseat.terminal import Terminal, filled_table

_NAMED_IN_BRIEF = 3


def in_brief(sight: Sight) -> str:
    game = sight.state
    on_sale, piles = {train.symbol for train in depot.on_offer(game)}, list(_piles(game).values())
    now = [_pile(sight, pile) for pile in piles if pile[0].symbol in on_sale]
    later = [_pile(sight, pile) for pile in piles if pile[0].symbol not in on_sale]
    parts = [", ".join(now) or "none for sale"]
    if later:
        parts.append(f"then {', '.join(later[:_NAMED_IN_BRIEF])}{' and more' if later[_NAMED_IN_BRIEF:] else ''}")
    if game.discarded:
        parts.append(f"discarded {', '.join(_prices(sight, train) for train in game.discarded)}")
    return "; ".join(parts)


def show_trains(terminal: Terminal, sight: Sight) -> None:
    game = sight.state
    piles = _piles(game)
    owned = [train for fleet in game.trains.values() for train in fleet]
    rows = []
    for symbol, train in {train.symbol: train for train in (*owned, *game.discarded, *game.upcoming)}.items():
        pile, front = piles.get(symbol, []), train.front
        fate = [f"rusted by {each}" for each in front.rusts_on]
        fate += [f"made obsolete by {each}" for each in front.obsolete_on]
        events = [event.replace("_", " ") for event in (pile[0].events if pile else ())]
        in_use = sum(each.symbol == symbol for each in owned)
        rows.append([_prices(sight, train), _count(pile), in_use, ", ".join(fate), ", ".join(events)])
    filled_table(terminal, ["Train", "Left", "Owned", "Fate", "The next one brings"], rows)
    phases = [[phase.name, " ".join(phase.on), phase_rules(phase)] for phase in game.rules.phases[game.phase.index :]]
    filled_table(terminal, ["Phase", "Train", "Rules"], phases)
    if game.phase.status:
        terminal.say(f"In this phase: {', '.join(game.phase.status).replace('_', ' ')}.")


def phase_rules(phase: Phase) -> str:
    limit = phase.train_limit
    limits = str(limit) if isinstance(limit, int) else " or ".join(f"{most} ({kind})" for kind, most in limit.items())
    tiles = f"tiles to {phase.tiles[-1]}, " if phase.tiles else ""
    return f"{tiles}{phase.operating_rounds} OR{'s' * (phase.operating_rounds != 1)}, train limit {limits}"


def _piles(game: State) -> dict[str, list[Train]]:
    piles = defaultdict(list)
    for train in game.upcoming:
        piles[train.symbol].append(train)
    return piles


def _pile(sight: Sight, pile: list[Train]) -> str:
    return f"{_prices(sight, pile[0])} ({_count(pile)} left)"


def _count(pile: list[Train]) -> str:
    return "many" if any(train.unlimited for train in pile) else str(len(pile))


def _prices(sight: Sight, train: Train) -> str:
    return " or ".join(f"{side.name} at {sight.money(side.price)}" for side in depot.sides(sight.state, train))
