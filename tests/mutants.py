"""Seeded changes to the actions of whole games. Each must be refused, or leave a sound game that can go on.

Run this file on a corpus to try many more than the tests do.
"""

import argparse
import faulthandler
import random
import sys
import traceback
from collections import defaultdict
from typing import NamedTuple

import digests

from convert18 import Corpus, Game, IllegalAction
from convert18.records import counted_actions
from convert18.simulation import BuiltInPlayer, conformance

ODD_VALUES = (None, "", "x", -1, 0, 1, 7, 10**14, -(10**14), 1.5, True, [], ["x"], [[]], [{}], {})
NOT_PLAY = {"id", "original_id", "created_at", "user", "auto_actions"}
DECISIONS_AFTER = 3


class Mutant(NamedTuple):
    game: Game
    action: dict
    trust: bool


class Mutator:
    """Most of its changes borrow from elsewhere in the game, since a value that names nothing is refused at once."""

    def __init__(self, actions, lot):
        self.actions, self.lot, self.seen = actions, lot, defaultdict(list)
        for action in actions:
            for part in (action, *action.get("routes", ())):
                for key, value in part.items():
                    self.seen[key].append(value)

    def __call__(self, action):
        other, actor = self.lot.choice(self.actions), ("entity", "entity_type")
        match self.lot.randrange(8):
            case 0:
                return other | {key: action.get(key) for key in actor}
            case 1:
                return action | {key: other.get(key) for key in actor}
            case 2:
                alike = self.lot.choice([each for each in self.actions if each["type"] == action["type"]])
                return alike | {key: action.get(key) for key in actor}
            case _:
                return self.with_a_field_changed(action)

    def with_a_field_changed(self, part):
        key = self.lot.choice(sorted(part.keys() - {"type", "entity", "entity_type"}) or sorted(part))
        changed = part | {key: self.other_value(key, part[key])}
        if key == "shares" and self.lot.random() < 0.5:
            changed.pop("percent", None)
        return changed

    def other_value(self, key, value):
        lot = self.lot
        if lot.random() < 0.2:
            return lot.choice(ODD_VALUES)
        if key == "routes" and value:
            return [self.with_a_field_changed(value[0]), *value[1:]]
        if type(value) is int and lot.random() < 0.6:
            return lot.choice([value + 1, value - 1, value + 10, value * 2, value // 2, -value])
        return lot.choice(self.seen[key])


def mutants(corpus, record, seed, of_each_kind):
    """For each kind of action in a game, changed ones at their positions, each with and without trust."""
    lot, by_kind = random.Random(seed), defaultdict(list)
    actions = [{key: each[key] for key in each if key not in NOT_PLAY} for each in counted_actions(record)]
    for game, action in zip(corpus.replay(record, trust=True), actions, strict=False):
        by_kind[action["type"], action.get("entity_type")].append((game.copy(), action))
    mutate = Mutator(actions, lot)
    for positions in by_kind.values():
        for game, action in lot.choices(positions, k=of_each_kind):
            changed = mutate(action)
            yield from (Mutant(game, changed, trust) for trust in (False, True))


def try_mutant(mutant):
    """Whether it was taken."""
    game, before = mutant.game.copy(), mutant.game.snapshot()
    try:
        game.apply(mutant.action, trust=mutant.trust)
    except IllegalAction:
        assert game.snapshot() == before
        return False
    cash, player = sum(mutant.game.state.cash.values()), BuiltInPlayer()
    lost_before = conformance.lost_piece(mutant.game.state)
    for _ in range(DECISIONS_AFTER):
        assert game.snapshot()
        assert sum(game.state.cash.values()) == cash
        assert conformance.lost_piece(game.state) in (None, lost_before)
        if game.finished:
            break
        action = player(game)
        assert action, "the game cannot go on"
        game.apply(action)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("titles", nargs="*", default=digests.stored_titles())
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--each", type=int, default=50, help="mutants of each kind of action in a game")
    options, upstream = parser.parse_args(), digests.find_upstream()
    corpus, tried, faults = Corpus(options.corpus), 0, 0
    for folder in options.titles:
        names = digests.recorded_games(upstream, corpus, folder)
        for name in random.Random(options.seed).sample(names, min(len(names), 1)):
            for mutant in mutants(corpus, digests.recorded_game(upstream, name), options.seed, options.each):
                faulthandler.dump_traceback_later(60, exit=True)
                tried += 1
                try:
                    try_mutant(mutant)
                except Exception as fault:
                    faults += 1
                    places = [f"{at.name}:{at.lineno}" for at in traceback.extract_tb(fault.__traceback__)[-4:]]
                    after = (mutant.game.last_action or {}).get("id")
                    print(
                        f"{name} after {after}, trust={mutant.trust}: {fault!r} in {places}: {mutant.action}",
                        flush=True,
                    )
    print(f"{faults} faults in {tried} mutants")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
