"""A game in progress with its seats and its files. The game file only ever grows, as on the site."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from convert18.corpus import Corpus
from convert18.engine.actions import Action
from convert18.engine.entities import Entity
from convert18.engine.ownership import player_behind
from convert18.engine.state import State
from convert18.hotseat.picture_file import PictureFile
from convert18.hotseat.save_file import SaveFile
from convert18.picture import board_svg
from convert18.records import counted_actions, dumps
from convert18.records.history import written_actions
from convert18.simulation import BuiltInPlayer

BOTS_SETTING = "convert18_bots"  # The seats of the built-in player, counted from 1, so that a resumed game keeps them.
_PROGRESS = ("status", "result", "game_end_reason", "acting", "round", "turn")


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
        board = board_svg(self.game.state)
        self.picture = PictureFile(picture, file.path) if picture else PictureFile.beside(file.path, board)
        self.picture.require(board)
        self._bots = {player.id for seat, player in enumerate(self.game.players, 1) if seat in bots}
        self._bot = BuiltInPlayer(len(self.actions))

    @property
    def waits_for_people(self) -> bool:
        return self._is_for_people(self.game.state, self.game.acting)

    def _is_for_people(self, game: State, entity: Entity | None) -> bool:
        """Whether a person decides for an entity. One with no president is theirs too, unless no person plays."""
        player = player_behind(game, entity)
        return player.id not in self._bots if player else len(self._bots) < len(self.game.players)

    def choices(self) -> list[Action]:
        """The legal actions of the side whose turn it is: the people, or the built-in player."""
        legal, side = self.game.legal_actions(), self.waits_for_people
        return [action for action in legal if self._is_for_people(self.game.state, action.entity) == side] or legal

    def bots_choice(self) -> Action | None:
        return self._bot.choose(self.game.state, self.choices())

    def take(self, action: Action | Mapping[str, Any]) -> None:
        self.game.apply(action)
        self._append(self.game.last_action or {})
        self.save()

    def undo(self) -> bool:
        """Go back to before the last decision that a person made, and say whether there was one."""
        moves = [action for action in counted_actions({"actions": self.actions}) if action["type"] != "message"]
        earlier = self.corpus.replay({**self._head, "actions": moves}, trust=self.trust)
        by_people = [self._is_for_people(game.state, game.acting) for game in earlier][:-1]
        if True not in by_people:
            return False
        for _ in range(by_people[::-1].index(True) + 1):
            self._append({"type": "undo", "entity": self.game.players[0].file_id, "entity_type": "player"})
        self.game = self.corpus.load_game({**self._head, "actions": self.actions}, trust=self.trust)
        self.save()
        return True

    def _append(self, action: Mapping[str, Any]) -> None:
        last_id = max((each["id"] for each in self.actions if type(each.get("id")) is int), default=0)
        self.actions.append({**action, "id": last_id + 1})

    def save(self) -> None:
        game = self.game
        outcome = {"status": "active", "result": {}}
        if game.finished:
            outcome = {"status": "finished", "result": game.result(), "game_end_reason": game.end_reason or ""}
        self.file.write(dumps({**self._head, **outcome, "actions": self.actions}))

    def draw(self) -> None:
        self.picture.write(board_svg(self.game.state))
