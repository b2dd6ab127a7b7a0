"""The cost of importing, beside its peer on the same input. Each function returns our seconds and the peer's."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from convert18.crosscheck.ruby import DRIVER

_PARSE_ONLY = """
import pathlib, sys, tree_sitter, tree_sitter_ruby
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_ruby.language()))
for path in pathlib.Path(sys.argv[1]).glob("g_*/**/*.rb"):
    parser.parse(path.read_bytes())
"""


def _seconds(command: list[str | Path]) -> float:
    """The processor time of a whole process, which other work on the machine disturbs less than the clock's."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _side_by_side(source: Path, peer: list[str | Path], repeats: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        ours: list[str | Path] = [sys.executable, "-m", "convert18", "import", source, "--out", out, "--jobs", "1"]
        times = [(_seconds(ours), _seconds(peer)) for _ in range(repeats)]
    return min(own for own, _ in times), min(other for _, other in times)


def import_one(upstream: Path, ruby: str = "ruby", repeats: int = 5) -> tuple[float, float]:
    """`import g_1830/` as a whole process, and starting the Ruby engine."""
    start: list[str | Path] = [ruby, "-I", DRIVER, upstream / "lib/engine.rb"]  # The driver supplies its one gem.
    return _side_by_side(upstream / "lib/engine/game/g_1830", start, repeats)


def import_all(upstream: Path, repeats: int = 2) -> tuple[float, float]:
    """Importing all of upstream on one core with validation, and tree-sitter only parsing the same files."""
    return _side_by_side(upstream, [sys.executable, "-c", _PARSE_ONLY, upstream / "lib/engine/game"], repeats)


if __name__ == "__main__":
    for measure in (import_one, import_all):
        own, peer = measure(Path(sys.argv[1]).resolve())
        print(f"{measure.__name__}: {own:.2f} s, peer {peer:.2f} s, {own / peer:.2f} times the peer's cost")
