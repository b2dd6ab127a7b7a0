"""The PettingZoo environment: whose step it is, what a step does, and how an episode ends."""

from __future__ import annotations

import operator
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from convert18.corpus import Title
from convert18.engine.actions import Action
from convert18.errors import Convert18Error, IllegalAction
from convert18.game import Game
from convert18.kit import seats
from convert18.rl.decision import Decision, spelling
from convert18.rl.observation import Array, Observer
from convert18.rl.roster import Position
from convert18.rl.symbols import AGREE, REFUSE, WAIT, Speller, Spelling, Symbols

_LARGEST = float(np.finfo(np.float32).max)


class Environment(AECEnv):  # type: ignore[misc]
    """Made by `convert18.rl.env`. The agents are `player_0` and so on, in seating order."""

    metadata: ClassVar[dict[str, Any]] = {"name": "convert18_v0", "render_modes": ["ansi"], "is_parallelizable": False}
    _queue: list[tuple[int, list[Action]]]  # Each seat that may still move, with its actions. The last one must.
    _decision: Decision  # Of the first in the queue.
    _deal: Action | None  # What it has chosen, while a rival is asked.

    def __init__(
        self,
        title: Title,
        players: int | None,
        optional_rules: tuple[str, ...],
        out_of_turn: bool,
        max_actions: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Convert18Error(f"the only render mode is 'ansi', not {render_mode!r}")
        self.game: Game = title.new_game(players, optional_rules)
        """The game of this episode, with nothing hidden. `game.record()` is its game file."""
        self.render_mode, self._out_of_turn, self._max_actions = render_mode, out_of_turn, max_actions
        self._setup = title.setup(players, optional_rules)
        self._symbols, self._seeds = Symbols(self.game), Random()
        self._observer = Observer(self._setup, self._symbols)
        self.action_names = self._symbols.names
        """What each action index means."""
        self.axes = self._observer.axes
        """The sections of an observation, in order, each with the labels along its axes."""
        self.possible_agents = [f"player_{seat}" for seat in range(self._setup.players)]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (self._observer.size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def sections(self, observation: Array) -> dict[str, Array]:
        """An observation's vector, cut into its sections."""
        return self._observer.sections(observation)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(seed := operator.index(seed))
        game_seed = self._seeds.getrandbits(31) if seed is None else seed
        self.game = self.game.title.new_game(self._setup.players, self._setup.optional_rules, game_seed)
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._actions_taken = 0
        self._begin_position()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        if seat not in self._seen:
            self._seen[seat] = self._observer.of_position(self._position(seat), seat)
        mask = np.zeros(len(self.action_names), np.int8)
        chosen: Spelling = ()
        if self._queue and agent == self.agent_selection:
            mask[[self._symbols.index[symbol] for symbol in self._options()]] = 1
            chosen = spelling(self._deal, self._speller(seat)) if self._deal else self._decision.chosen
        return {"observation": self._observer.with_decision(self._seen[seat], chosen), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if not self._queue:
            self._was_dead_step(action)
            return
        symbol = self._allowed(action)
        if symbol == WAIT:
            self._ask(self._queue[1:])
        elif self._deal and symbol == AGREE:
            self._take(self._deal)
        elif self._deal:
            (seat, own), refuser = self._queue[0], self._deal.consent
            self._ask([(seat, [each for each in own if each.consent is not refuser]), *self._queue[1:]])
        elif isinstance(outcome := self._decision.choose(symbol), Decision):
            self._decision = outcome
        elif outcome.consent:
            self._deal = outcome
            self.agent_selection = self.possible_agents[self.game.players.index(outcome.consent)]
        else:
            self._take(outcome)

    def render(self) -> str | None:
        """The game's log."""
        return "\n".join(self.game.log) if self.render_mode else None

    def close(self) -> None:
        """Nothing is held open."""

    def _options(self) -> set[str]:
        if self._deal:
            return {AGREE, REFUSE}
        may_wait = len(self._queue) > 1 and not self._decision.chosen
        return self._decision.options | {WAIT} if may_wait else self._decision.options

    def _allowed(self, action: Any) -> str:
        index = operator.index(action)
        if not 0 <= index < len(self.action_names):
            raise IllegalAction(f"there is no action {index}: they run from 0 to {len(self.action_names) - 1}")
        if (symbol := self.action_names[index]) not in self._options():
            raise IllegalAction(f"action {index} ({symbol}) is not in the mask of {self.agent_selection}")
        return symbol

    def _take(self, action: Action) -> None:
        self.game.apply(action)
        self._actions_taken += 1
        self._begin_position()

    def _begin_position(self) -> None:
        self._positions: dict[int, Position] = {}
        self._seen: dict[int, Array] = {}
        game, decider = self.game, self.game.decider
        if decider is None or self._actions_taken >= self._max_actions:
            self._end_episode()
            return
        listed = game.legal_actions()
        deciders = {entity: seats.decider_for(game.state, entity) for entity in {each.entity for each in listed}}
        last = game.players.index(decider)
        order = [*range(last + 1, len(game.players)), *range(last)] if self._out_of_turn else []
        own = [[each for each in listed if deciders[each.entity] is player] for player in game.players]
        self._ask([(seat, own[seat]) for seat in (*order, last)])

    def _ask(self, queue: list[tuple[int, list[Action]]]) -> None:
        if not queue[-1][1]:
            raise Convert18Error(f"{self.game.decider} must decide for {self.game.acting}, but no action is listed")
        self._queue, self._deal = [entry for entry in queue if entry[1]], None
        seat, own = self._queue[0]
        self._decision = Decision.among(own, self._speller(seat))
        self.agent_selection = self.possible_agents[seat]

    def _end_episode(self) -> None:
        self._queue, self.agent_selection = [], self.agents[0]
        result, finished = self.game.result(), self.game.finished
        scores = {agent: result[player.id] for agent, player in zip(self.agents, self.game.players, strict=True)}
        best = max(scores.values())
        winners = [agent for agent, score in scores.items() if score == best and finished]
        self.rewards = {agent: 1 / len(winners) if agent in winners else 0.0 for agent in self.agents}
        self.infos = {agent: {"score": score} for agent, score in scores.items()}
        self.terminations = dict.fromkeys(self.agents, finished)
        self.truncations = dict.fromkeys(self.agents, not finished)
        self._accumulate_rewards()

    def _position(self, seat: int) -> Position:
        if seat not in self._positions:
            self._positions[seat] = self.game.position(self.game.players[seat])
        return self._positions[seat]

    def _speller(self, seat: int) -> Speller:
        return Speller(self._symbols, self._position(seat), seat)
