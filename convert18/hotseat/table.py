"""A game in progress with its seats and its files. The game file only ever grows, as on the site."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from convert18.corpus import Corpus
from convert18.engine import seats, secrecy, turns
from convert18.engine.actions import Action
from convert18.engine.entities import Player
from convert18.game import Game
from convert18.hotseat.picture_file import PictureFile
from convert18.hotseat.save_file import SaveFile
from convert18.picture import board_svg
from convert18.records import counted_actions, dumps
from convert18.records.age import finish_time
from convert18.records.history import written_actions
from convert18.render import has_map
from convert18.simulation import HeuristicPlayer
from convert18.simulation.match import agrees

BOTS_SETTING = "convert18_bots"  # The seats of the bots, counted from 1, so that a resumed game keeps them.
_PROGRESS = ("status", "result", "game_end_reason", "finished_at", "acting", "round", "turn")


class Table:
    def __init__(
        self,
        corpus: Corpus,
        record: Mapping[str, Any],
        bots: Collection[int],
        file: SaveFile,
        picture: Path | None,
        trust: bool = False,
    ) -> None:
        self.corpus, self.file, self.trust = corpus, file, trust
        self.actions: list[dict[str, Any]] = list(written_actions(record))
        settings = dict(record.get("settings") or {})
        self.has_new_seats = settings.get(BOTS_SETTING, []) != sorted(bots)
        settings[BOTS_SETTING] = sorted(bots)
        self._head = {key: value for key, value in record.items() if key not in _PROGRESS} | {"settings": settings}
        self.game = corpus.load_game(record, trust=trust)
        self.picture: PictureFile | None = None
        if picture or has_map(self.game.state.rules.setup):
            board = board_svg(self.game.state)
            self.picture = PictureFile(picture, file.path) if picture else PictureFile.beside(file.path, board)
            self.picture.require(board)
        self._bots = {player.id for seat, player in enumerate(self.game.players, 1) if seat in bots}
        self._refusers: set[Player] = set()
        self._bot = HeuristicPlayer(len(self.actions))

    @property
    def waits_for_people(self) -> bool:
        return self._is_for_people(self.game)

    def _is_for_people(self, game: Game) -> bool:
        return game.decider is not None and self.is_person(game.decider) and not turns.automatic_action(game.state)

    def is_person(self, player: Player) -> bool:
        return player.id not in self._bots

    @property
    def has_secrets_between_people(self) -> bool:
        return len(self.game.players) - len(self._bots) > 1 and bool(secrecy.in_force(self.game.state))

    def choices(self) -> list[Action]:
        """The decider's actions, less the deals that were refused. People with nothing to hide share a list."""
        game, decider = self.game, self.game.decider
        is_shared = self.waits_for_people and not self.has_secrets_between_people
        side = [each for each in game.players if each is decider or (is_shared and self.is_person(each))]
        legal = [action for action in game.legal_actions() if action.consent not in self._refusers]
        return [action for action in legal if seats.decider_for(game.state, action.entity) in side]

    def bots_choice(self) -> Action | None:
        if automatic := turns.automatic_action(self.game.state):
            return automatic
        decider = self.game.decider
        return self._bot(self._view(decider).offering(self.choices())) if decider else None

    def hint(self, seat: Player) -> Action | None:
        """What a bot would do in the decider's seat, knowing what they know. Asking changes nothing that bots do."""
        if seat is not self.game.decider:
            return None
        return HeuristicPlayer(len(self.actions))(self._view(seat).offering(self.choices()))

    def bot_agrees(self, deal: Action, seat: Player) -> bool:
        return agrees(self._bot, self._view(seat), deal, seat)

    def _view(self, seat: Player) -> Game:
        return self.game.redeal(seat, len(self.actions))

    def note_refusal(self, seat: Player) -> None:
        """No other deal is put to that player until the game has moved on."""
        self._refusers.add(seat)

    def take(self, action: Action | Mapping[str, Any]) -> None:
        self.game.apply(action)
        self._append(self.game.last_action or {})
        self.save()

    def undo(self) -> bool:
        """Go back to before the last decision that a person made, and say whether there was one."""
        moves = [action for action in counted_actions({"actions": self.actions}) if action["type"] != "message"]
        earlier = self.corpus.replay({**self._head, "actions": moves}, trust=self.trust)
        by_people = [self._is_for_people(game) for game in earlier][:-1]
        if True not in by_people:
            return False
        for _ in range(by_people[::-1].index(True) + 1):
            self._append({"type": "undo", "entity": self.game.players[0].file_id, "entity_type": "player"})
        self.game = self.corpus.load_game({**self._head, "actions": self.actions}, trust=self.trust)
        self.save()
        return True

    def _append(self, action: Mapping[str, Any]) -> None:
        last_id = max((each["id"] for each in self.actions if type(each.get("id")) is int), default=0)
        self._refusers.clear()
        self.actions.append({**action, "id": last_id + 1})

    def save(self) -> None:
        game = self.game
        outcome: dict[str, Any] = {"status": "active", "result": {}}
        if game.finished:
            outcome = {"status": "finished", "result": game.result(), "game_end_reason": game.end_reason or ""}
            outcome["finished_at"] = finish_time({**self._head, "actions": self.actions})
        self.file.write(dumps({**self._head, **outcome, "actions": self.actions}))

    def draw(self) -> None:
        if self.picture:
            self.picture.write(board_svg(self.game.state))
