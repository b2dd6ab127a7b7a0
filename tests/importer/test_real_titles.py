"""The bundled titles, and upstream's where a checkout is present."""

import json
import os
import shutil
import subprocess
import sys

import jsonschema
import pytest

from convert18.importer import convert, extract, find_titles
from convert18.importer.base_game.tables import catalogue
from convert18.resources import BUNDLED_SOURCES, bundled_titles
from convert18.title import dumps
from convert18.title.validation import schema

BUNDLED = dict(zip(find_titles(BUNDLED_SOURCES), bundled_titles(), strict=True))


@pytest.mark.parametrize("folder", BUNDLED, ids=lambda folder: folder.name)
def test_a_bundled_titles_json_is_fresh_and_only_data(folder):
    document = convert(folder)
    assert dumps(document) == BUNDLED[folder].read_text(encoding="utf-8"), "run `convert18 import vendor_titles`"
    assert document["rule_code"] == {"items": []}
    assert "gaps" not in document
    jsonschema.validate(json.loads(dumps(document)), schema())


def test_our_catalogue_is_upstreams(upstream, tmp_path):
    assert dict(catalogue(tmp_path / "titles")) == dict(catalogue(upstream / "lib/engine/game"))


def _without_prose(constants):
    return {name: value for name, value in constants.items() if not name.endswith("_TEXT")}


@pytest.mark.parametrize("name", ["g_1830", "g_1846", "g_18_tn"])
def test_a_folder_copied_out_alone_gives_the_same_title(upstream, tmp_path, name):
    original = upstream / "lib/engine/game" / name
    alone = shutil.copytree(original, tmp_path / name)
    documents = [json.loads(dumps(convert(folder))) for folder in (alone, original)]
    for document in documents:
        document["base"]["constants"] = _without_prose(document["base"]["constants"])
        del document["digest"]  # It covers the prose too.
    assert documents[0] == documents[1]
    assert _without_prose(extract(alone)).items() <= extract(original).items()


def test_an_import_is_the_same_whatever_came_before_and_whatever_the_hash_seed(upstream):
    folders = [upstream / "lib/engine/game" / name for name in ("g_1822_ca_ers", "g_1870", "g_1822_ca")]
    script = "import sys; from convert18 import importer, title; print(title.dumps(importer.convert(sys.argv[1])))"
    here = [dumps(convert(folder)) for folder in folders]
    for folder, text in zip(folders[1:], here[1:], strict=True):
        environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
        done = subprocess.run([sys.executable, "-c", script, folder], env=environment, capture_output=True, check=True)
        assert done.stdout.decode() == text + "\n"
