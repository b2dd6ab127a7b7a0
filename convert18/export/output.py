"""An export's files, and writing them without the loss of anyone's work."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from convert18.errors import Convert18Error
from convert18.files import MOST_BYTES, spare_inputs, write_atomically

STAMP = "convert18 export 00000000"
"""Each file has this before any of the title's text. Its digits become a digest, by which an edit shows."""
_ANY_STAMP = re.compile(rb"convert18 export [0-9a-f]{8}")


@dataclass(frozen=True, slots=True)
class Export:
    files: Mapping[str, str]
    """The text of each, by its path within the output. The empty path is the output itself."""
    left_out: tuple[str, ...] = ()
    """What the title has and these files do not."""

    def write(self, out: Path | str, *, force: bool = False, inputs: Iterable[Path] = ()) -> list[Path]:
        """Only an earlier export that nobody has edited is replaced; with `force`, any file but one of `inputs`."""
        texts = {Path(out, name): text for name, text in self.files.items()}
        spare_inputs(texts, inputs)
        for path in texts:
            if not force and path.is_file() and not _is_replaceable(path):
                raise Convert18Error(
                    f"cannot write {path}: it exists, and is not an unedited export; --force replaces it"
                )
        for path, text in texts.items():
            write_atomically(path, text)
        return list(texts)


def stamped(text: str) -> str:
    return text.replace(STAMP, _stamp_for(text.encode(errors="backslashreplace")), 1)


def _stamp_for(content: bytes) -> str:
    return STAMP[:-8] + hashlib.sha256(content).hexdigest()[:8]


def _is_replaceable(path: Path) -> bool:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES)
    stamp = _ANY_STAMP.search(content)
    if stamp is None:
        return not content
    return stamp[0].decode() == _stamp_for(content.replace(stamp[0], STAMP.encode(), 1))
