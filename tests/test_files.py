"""Reading and writing users' files."""

import json
import os
from pathlib import Path

import pytest

from convert18 import Convert18Error
from convert18.files import read_json, write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


@pytest.mark.parametrize("escaped", [True, False])
def test_a_file_cut_at_any_byte_is_called_cut_short(tmp_path, escaped):
    whole = json.dumps({"a": [True, False, None, -1.5e-9, "é\n"], "b": {}}, ensure_ascii=escaped).encode()
    for length in range(1, len(whole)):
        (tmp_path / "cut.json").write_bytes(whole[:length])
        with pytest.raises(Convert18Error, match="cut short"):
            read_json(tmp_path / "cut.json")


def test_a_folder_is_not_written():
    with pytest.raises(Convert18Error, match="cannot write"):
        write_atomically(Path(), "text")


@posix
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_atomically(link, "text")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "text", 0o600)


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_atomically(pipe, "text")
        assert reader.read() == "text"
