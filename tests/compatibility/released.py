"""What version 0.1.0 (commit 4c8249f) promised, as it stands in `release_0_1_0`. Nothing in that folder is ever edited.

`manual` has the code blocks of its manual. `names.txt`, `rules.txt` and `flags.txt` list its public surface.
It wrote `generated` and `games` itself; `worked_example.json` was played under the rules module of its manual.
"""

import re
from pathlib import Path

from convert18.records import read_record

RELEASE = Path(__file__).resolve().parent / "release_0_1_0"


def lines_of(name):
    return (RELEASE / name).read_text(encoding="utf-8").splitlines()


def examples(page, language):
    text = (RELEASE / "manual" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def game_file(name):
    return read_record(RELEASE / "games" / f"{name}.json")
