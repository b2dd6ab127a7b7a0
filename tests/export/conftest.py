import json

import pytest

from convert18.cli import main
from convert18.resources import bundled_titles


@pytest.fixture
def lakes():
    """18Lakes' title file, to edit."""
    return json.loads(bundled_titles()[0].read_bytes())


@pytest.fixture
def export(capsys, monkeypatch, tmp_path):
    """`export("18Lakes", "--out", "a.json")`, run in an empty folder, gives the exit status and the messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return main(["export", *map(str, arguments)]), capsys.readouterr().err

    return run
