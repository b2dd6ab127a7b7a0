"""The picture of the board, which replaces only what was drawn for the same game and not touched since."""

from hashlib import sha256
from itertools import chain, count
from os.path import realpath
from pathlib import Path
from typing import Self

from convert18.errors import Convert18Error
from convert18.files import is_read_only, json_stem, write_atomically

_SIGNATURE = "<!-- convert18 play "


class PictureFile:
    def __init__(self, path: Path, game_file: Path) -> None:
        self.path, self._game_name = path, Path(realpath(game_file)).name

    @classmethod
    def beside(cls, game_file: Path, board: str) -> Self:
        """The first name that is free, or holds this game's picture."""
        endings = chain([".svg"], (f"-{number}.svg" for number in count(2)))
        pictures = (cls(game_file.with_name(json_stem(game_file) + ending), game_file) for ending in endings)
        return next(picture for picture in pictures if picture.can_take(board))

    def can_take(self, board: str) -> bool:
        target = Path(realpath(self.path))
        if not target.exists():
            return True
        if not target.is_file() or is_read_only(target):
            return False
        found = target.read_bytes().decode(errors="replace")
        drawing = found.partition(_SIGNATURE)[0]
        return not found or drawing == board or found == self._signed(drawing)

    def require(self, board: str) -> None:
        if not self.can_take(board):
            cause = "read-only" if is_read_only(self.path) else "not this game's picture as `play` drew it"
            raise Convert18Error(f"{self.path} is {cause}: give another --picture")

    def write(self, board: str) -> None:
        self.require(board)
        write_atomically(self.path, self._signed(board))

    def _signed(self, board: str) -> str:
        digest = sha256(f"{self._game_name}\n{board}".encode(errors="backslashreplace")).hexdigest()
        return f"{board}{_SIGNATURE}{digest[:16]} -->\n"
