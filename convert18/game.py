"""A game in play, as users see it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from typing_extensions import override

from convert18.engine import journal, packing, position, seats, secrecy, turns
from convert18.engine.actions import Action, EndGame, PlaceToken, RunRoutes, SellShares
from convert18.engine.entities import Entity, Operator, Player
from convert18.engine.notation import reading, snapshot
from convert18.engine.play import ending, flow, opening
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.engine.routes import claims
from convert18.engine.routes.running import LATEST_TAKINGS, runner
from convert18.engine.state import State
from convert18.errors import Convert18Error, IllegalAction
from convert18.garbage import seldom_collecting
from convert18.playout import MAX_ACTIONS, random_move
from convert18.records import Header
from convert18.records.age import finish_time
from convert18.records.limits import check_action
from convert18.solver import BestRoutes, BestRunAction, best_routes

if TYPE_CHECKING:
    from convert18.corpus import Title

__all__ = ["Game"]

# An action, and whether it was trusted.
_Taken: TypeAlias = tuple[Mapping[str, Any], bool]
# The actions so far, newest first. Copies of a game share it. A playout's are written out only if they are read.
_History: TypeAlias = "tuple[_History, Mapping[str, Any] | Action, bool] | None"
_REDEALT = {"description": "Dealt afresh for one player. What was hidden is missing, so this may not replay."}


class Game:
    """Made by `Title.new_game` and `Corpus.load_game`."""

    __slots__ = ("_header", "_history", "_listed", "_seated", "state", "title", "warnings")

    def __init__(self, title: Title, header: Header, warnings: Sequence[str] = (), past: Iterable[_Taken] = ()) -> None:
        self.title = title
        self.warnings = list(warnings)
        """Reasons to doubt that this is played under the right rules."""
        self._header = header
        self._history: _History = None
        self._listed: Sequence[Action] | None = None
        self._seated = tuple(Player(*seat) for seat in header.seats)
        self.state: State = opening.new_game(
            title.ruleset(len(header.seats), header.optional_rules), self._seated, header.seed
        )
        """The engine's state, to read. An action replaces it with a new one, so copies of the game can share it."""
        self._warn_of_site_fault()
        with seldom_collecting():
            for action, trust in past:
                self._play(self.state, action, trust)  # No copy: nobody has seen it, and a refusal discards it.

    def _warn_of_site_fault(self) -> None:
        fault = SITE_FAULT[self.state]
        if fault and (warning := f"18xx.games fails in this game: {fault}") not in self.warnings:
            self.warnings.append(warning)

    @property
    def players(self) -> tuple[Player, ...]:
        """In the order in which they were seated."""
        return self._seated

    @property
    def acting(self) -> Entity | None:
        """The player, operator or company that the game waits for."""
        return None if self.state.finished else turns.acting(self.state)

    @property
    def decider(self) -> Player | None:
        """The player who must decide now, whoever or whatever is `acting`."""
        return seats.decider(self.state)

    @property
    def finished(self) -> bool:
        return self.state.finished

    @property
    def end_reason(self) -> str | None:
        return self.state.end_reason

    @property
    def log(self) -> list[str]:
        """What has happened, in words: one line for each of `events`."""
        return journal.lines(self.state)

    @property
    def events(self) -> list[dict[str, Any]]:
        """What has happened, oldest first, as plain data. Every movement of money is in some event's `payments`."""
        return journal.events(self.state)

    @property
    def last_action(self) -> dict[str, Any] | None:
        """As a game file has it."""
        return deepcopy(dict(_written(self._history[1]))) if self._history else None

    def legal_actions(self, player: Player | int | str | None = None) -> list[Action]:
        """Every distinct choice, for every entity that may act; or what one player may do with nobody's consent."""
        seat = None if player is None else self._seat(player)
        if self.finished:
            return []
        state = self.state.scratch()
        listed = _list_actions(state) if self._listed is None else list(self._listed)
        if seat is None:
            return listed
        return [action for action in seats.own_actions(state, seat, listed) if not action.consent]

    def _seat(self, player: Player | int | str) -> Player:
        """A player goes by their id, so that one from another copy or process will do."""
        wanted = player.id if isinstance(player, Player) else str(player)
        for seat in self._seated:
            if seat.id == wanted:
                return seat
        ids = ", ".join(seat.id for seat in self._seated)
        raise Convert18Error(f"{player!r:.60} is not a player of this game, whose players have the ids {ids}")

    def apply(self, action: Action | Mapping[str, Any], *, trust: bool = False) -> None:
        """Take an action, and any `auto_actions` that it carries. If one is refused, nothing changes."""
        written = _written(action)
        check_action(written)
        self._play(self.state.copy(), written, trust, is_last=True)

    def _play(self, draft: State, written: Mapping[str, Any], trust: bool, *, is_last: bool = False) -> None:
        draft.trusting, draft.rounds_just_ended = trust, None if draft is self.state else ()
        try:
            taken = _take(draft, written)
            if taken.get("auto_actions"):
                taken["auto_actions"] = _take_automatic(draft, written)
            draft.trusting = False
            is_stuck = trust and is_last and not flow.can_go_on(draft)
        except Convert18Error:
            raise
        except Exception:
            if trust:  # Rules may count on a check that was skipped. If none was, the fault is ours, and shows.
                self._withdraw_trust(written)
            raise
        if is_stuck:
            self._withdraw_trust(written)
        journal.close_chapter(draft)
        self.state, self._history, self._listed = draft, (self._history, taken, trust), None
        self._warn_of_site_fault()

    def _withdraw_trust(self, written: Mapping[str, Any]) -> None:
        """Refuse an action that the game cannot go on from, unless it passes every check."""
        before = Game(self.title, self._header, past=self._actions())  # Loading changes its one state in place.
        try:
            before.apply(written)
        except IllegalAction as refusal:
            raise IllegalAction(f"{refusal} (even on trust, since the game could not go on after it)") from None

    def copy(self) -> Game:
        twin = Game.__new__(Game)
        twin.title, twin.warnings, twin.state = self.title, self.warnings.copy(), self.state
        twin._header, twin._history, twin._seated = self._header, self._history, self._seated
        twin._listed = self._listed
        return twin

    def offering(self, actions: Iterable[Action]) -> Game:
        """A copy that lists only these of its legal actions, until one is taken. A seat in a match is given one."""
        twin = self.copy()
        twin._listed = tuple(actions)
        return twin

    def redeal(self, player: Player | int | str, seed: int) -> Game:
        """A copy that looks the same to a player, with all that they cannot see dealt afresh from `seed`.

        It keeps no trace of the real deal: its record lacks the game's seed and the details of others' secret moves.
        """
        viewer, twin = self._seat(player), self.copy()
        twin.state, twin._listed = secrecy.dealt_afresh(self.state, viewer, Random(f"redeal {seed}")), None
        twin._header = replace(self._header, seed=0, rest=_REDEALT)
        if kinds := {kind.type for secret in secrecy.in_force(self.state) for kind in secret.moves}:
            twin._history = _chained((_concealed(action, kinds, viewer), trust) for action, trust in self._actions())
        return twin

    def playout(self, seed: int) -> Game:
        """A finished copy, played on at random with no deals between players. The same seed gives the same game."""
        twin, random = self.copy(), Random(f"playout {seed}")
        twin.state = state = self.state.copy()  # Nobody sees it until the end, so it is changed in place.
        with seldom_collecting():
            for _ in range(MAX_ACTIONS):
                if state.finished or (action := random_move(state, random)) is None:
                    break
                take_in_place(twin, action)
        if not state.finished:
            abandon(twin)
        return twin

    def position(self, player: Player | int | str | None = None) -> dict[str, Any]:
        """The whole position as plain data, or all of it that one player may see."""
        return position.position(self.state, None if player is None else self._seat(player))

    def key(self) -> str:
        """The same for equal positions of a title, in any process."""
        return position.key(self.state)

    def best_routes(self, time_limit: float = 10) -> BestRoutes:
        """The best run for the operating corporation, and whether it is proven to be."""
        operator: Operator | None = None if self.state.finished else runner(self.state)
        if operator is None:
            raise Convert18Error("no corporation is operating at this point of the game")
        return best_routes(self.state, operator, time_limit)

    def snapshot(self) -> dict[str, Any]:
        return snapshot.snapshot(self.state)

    def result(self) -> dict[str, int]:
        """Each player's score by id, best first. Before the end, it is the score if the game ended now."""
        return {player.id: score for player, score in ending.scores(self.state).items()}

    def record(self) -> dict[str, Any]:
        """A game file in the format of 18xx.games, which can import it if the title is one of its own."""
        taken = [{**action, "id": number} for number, (action, _) in enumerate(self._actions(), 1)]
        outcome: dict[str, Any] = {"status": "active", "result": {}}
        if self.finished:
            outcome = {"status": "finished", "result": self.result(), "game_end_reason": self.end_reason or ""}
            outcome["finished_at"] = finish_time({**self._header.rest, "actions": taken})
        return deepcopy({**self._header.to_dict(), **outcome, "actions": taken})

    def _actions(self) -> list[_Taken]:
        taken: list[_Taken] = []
        history = self._history
        while history:
            history, action, trust = history
            taken.append((_written(action), trust))
        return taken[::-1]

    def _repr_svg_(self) -> str | None:
        from convert18.picture import board_svg
        from convert18.render import has_map

        return board_svg(self.state) if has_map(self.state.rules.setup) else None

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.title, self._header, self.warnings, self._actions(), packing.pack(self.state))

    @override
    def __repr__(self) -> str:
        position = "finished" if self.finished else f"waiting for {self.acting}"
        return f"<Game of {self.title.name} for {len(self._seated)} players, {position}>"


def abandon(game: Game) -> None:
    """End a game that is stuck, or is going round in circles, with a warning that says which."""
    is_endless = flow.can_go_on(game.state) and len(game._actions()) >= MAX_ACTIONS
    cause = f"it was not over after {MAX_ACTIONS} actions" if is_endless else f"no action was found for {game.acting}"
    game.warnings.append(f"the game was ended by hand: {cause}")
    game.apply(EndGame(game.players[0]))


def take_in_place(game: Game, listed: Action) -> None:
    """As `Game.apply`, for a listed action in a game whose state nobody else has seen."""
    state = game.state
    if state.rules.notation.reads_back_unchanged(listed):
        state.rounds_just_ended = None
        flow.perform(state, listed)
        journal.close_chapter(state)
        game._history, game._listed = (game._history, listed, False), None
        game._warn_of_site_fault()
    else:
        game._play(state, listed.to_dict(), False)


def offered_actions(game: Game) -> Sequence[Action] | None:
    """The actions to which `Game.offering` has narrowed a game, if it has."""
    return game._listed


def reloaded_on_trust(game: Game) -> Game:
    """The game played again from its own actions, with the checks that the site makes as it loads."""
    return Game(game.title, game._header, past=[(action, True) for action, _ in game._actions()])


def apply_followed(game: Game, written: Mapping[str, Any], trust: bool) -> None:
    """As `Game.apply`, for a recorded action that another follows: that one shows whether the game can go on."""
    game._play(game.state.copy(), written, trust)


def _take_automatic(state: State, written: Mapping[str, Any]) -> list[dict[str, Any]]:
    if not isinstance(automatic := written["auto_actions"], list):
        raise IllegalAction(f"{_describe(written)}: auto_actions should be a list")
    return [_take(state, each) for each in automatic]


def _unpickled(title: Title, header: Header, warnings: list[str], past: list[_Taken], packed: bytes | None) -> Game:
    state = packing.unpack(packed, title.ruleset(len(header.seats), header.optional_rules)) if packed else None
    if state is None:
        if header.rest == _REDEALT:
            raise Convert18Error("a game that was dealt afresh cannot be replayed, and its state cannot be read")
        return Game(title, header, warnings, past)
    game = Game.__new__(Game)
    game.title, game.warnings, game.state = title, warnings, state
    players = {each.id: each for each in state.owner if isinstance(each, Player)}
    game._header, game._history, game._listed = header, _chained(past), None
    game._seated = tuple(players[str(seat.id)] for seat in header.seats)
    return game


def _written(action: Action | Mapping[str, Any]) -> Mapping[str, Any]:
    return action.to_dict() if isinstance(action, Action) else action


def _chained(past: Iterable[_Taken]) -> _History:
    history: _History = None
    for action, trust in past:
        history = (history, action, trust)
    return history


def _concealed(action: Mapping[str, Any], secret_kinds: set[str], viewer: Player) -> Mapping[str, Any]:
    if action["type"] in secret_kinds and (action.get("entity_type"), str(action["entity"])) != ("player", viewer.id):
        return {key: action[key] for key in ("type", "entity", "entity_type") if key in action}
    if automatic := action.get("auto_actions"):
        return {**action, "auto_actions": [_concealed(each, secret_kinds, viewer) for each in automatic]}
    return action


def _list_actions(state: State) -> list[Action]:
    moves = state.round.moves(state)
    listed = [BestRunAction(state, move.entity) if type(move) is RunRoutes else move for move in moves]
    seats.mark_deals(state, listed)
    return listed


def _take(state: State, written: Any) -> dict[str, Any]:
    """Perform one action, and return it as the game's record will have it."""
    if type(written) is not dict and not isinstance(written, Mapping):
        raise IllegalAction(f"{written!r:.60} is not an action")
    try:
        action = reading.from_dict(state, written)
        flow.perform(state, action)
    except IllegalAction as refusal:
        raise IllegalAction(f"{_describe(written, state)}: {refusal}") from None
    if isinstance(action, RunRoutes) and not state.trusting:
        takings = LATEST_TAKINGS[state]
        written_out = [
            claims.completed(claim, route) for claim, route in zip(action.routes, takings.routes, strict=True)
        ]
        return {**written, **RunRoutes(action.entity, written_out, takings.extra_revenue, takings.subsidy).details()}
    if isinstance(action, PlaceToken) and action.cost is not None:  # A step may have worked it out.
        written = {**written, "cost": action.cost}
    if isinstance(action, SellShares) and action.shares.share_price is not None:  # The same.
        written = {**written, "share_price": action.shares.share_price}
    if list not in map(type, written.values()):
        return dict(written)
    return {key: value.copy() if type(value) is list else value for key, value in written.items()}


def _describe(written: Mapping[str, Any], state: State | None = None) -> str:
    """Which action it is, who took it and what it was."""
    who = str(written.get("entity"))
    if state and written.get("entity_type") == "player":
        who = next((player.name for player in state.players if player.id == who), who)
    details = [
        written[key]
        for key in ("corporation", "company", "shares", "train", "tile", "hex", "city", "kind")
        if key in written
    ]
    what = " ".join(
        ", ".join(map(str, each)) if isinstance(each, list) else str(each) for each in (written.get("type"), *details)
    )
    number = f"action {written['id']}: " if "id" in written else ""
    if "entity" not in written or "type" not in written:
        return f"{number:.40}the action is incomplete"
    return f"{number:.40}{who:.60} cannot {what:.200}"
