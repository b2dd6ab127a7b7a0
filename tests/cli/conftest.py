"""Runs the command line in this process."""

import json
from typing import NamedTuple

import pytest

from convert18.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """`cli("show", "18Lakes")`, run in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CONVERT18_CORPUS", raising=False)

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run
