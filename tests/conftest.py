"""Fixtures for what a machine may lack. Each skips its tests and says why."""

import os
import shutil
from pathlib import Path

import pytest

from convert18.resources import cached_upstream

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def upstream():
    checkout = Path(os.environ.get("CONVERT18_UPSTREAM") or cached_upstream())
    if not (checkout / "lib/engine/game/base.rb").is_file():
        pytest.skip("needs a checkout of tobymao/18xx: set CONVERT18_UPSTREAM, or import its git URL once")
    return checkout


@pytest.fixture(scope="session")
def ruby():
    program = shutil.which("ruby")
    if program is None:
        pytest.skip("needs Ruby 3.4 on the PATH")
    return program


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "check").is_file():
        pytest.skip("needs the values recorded from Ruby, in ../shared")
    return folder
