"""Commands as whole processes, in processor time: `python -m benchmarks.commands UPSTREAM [--earlier CHECKOUT]`.

Each checkout works on its own import of upstream, with its bytecode compiled, as an installed package has it.
The two take turns, and the least of the runs counts.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

_HERE = Path(__file__).resolve().parent.parent
_GAME = "public/fixtures/1830/1830_game_end_bank.json"


class Checkout:
    def __init__(self, root: Path, scratch: Path) -> None:
        self.root, self.scratch = root, scratch
        self._environment = {**os.environ, "PYTHONPATH": str(root), "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._environment["CONVERT18_CORPUS"] = str(scratch / "corpus")
        scratch.mkdir()

    def seconds(self, arguments: Sequence[str | Path]) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "convert18", *arguments]
        subprocess.run(command, check=True, capture_output=True, cwd=self.scratch, env=self._environment)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def commands(upstream: Path, earlier: Path | None = None, repeats: int = 3) -> Iterator[tuple[str, list[float]]]:
    """Each command with its seconds here, and then in the earlier checkout if there is one."""
    work: dict[str, list[str | Path]] = {
        "`list` of the corpus": ["list"],
        "`render` of the corpus": ["render", "corpus", "--out", "gallery"],
        "`replay` of one game of 1830": ["replay", upstream / _GAME],
    }
    with tempfile.TemporaryDirectory() as scratch:
        roots = [_HERE, *([earlier] if earlier else [])]
        checkouts = [Checkout(root, Path(scratch, str(number))) for number, root in enumerate(roots)]
        for checkout in checkouts:
            checkout.seconds(["import", upstream, "--out", "corpus"])
        for name, arguments in work.items():
            turns = [[checkout.seconds(arguments) for checkout in checkouts] for _ in range(repeats + 1)]
            yield name, [min(times) for times in zip(*turns[1:], strict=True)]  # The first turn compiles.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("upstream", type=Path, help="a checkout of tobymao/18xx")
    parser.add_argument("--earlier", type=Path, help="a checkout of an earlier convert18, to compare with")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    for name, (ours, *earlier) in commands(
        given.upstream.resolve(), given.earlier and given.earlier.resolve(), given.repeats
    ):
        comparison = "".join(f", earlier {each:.2f} s, {each / ours:.2f} times as fast" for each in earlier)
        print(f"{name}: {ours:.2f} s{comparison}", flush=True)


if __name__ == "__main__":
    main()
