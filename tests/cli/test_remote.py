"""Cloning, from repositories on this disk."""

import shutil
import subprocess

import pytest

from convert18 import SourceError, resources
from convert18.importer.remote import fetch, is_git_url

pytestmark = pytest.mark.skipif(shutil.which("git") is None, reason="needs git")


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True).strip()


def commit(folder, text):
    (folder / "note").write_text(text)
    git(folder, "add", ".")
    git(folder, "commit", "-qm", text)
    return git(folder, "rev-parse", "HEAD")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(resources, "cached_titles", lambda: tmp_path / "cache/titles")
    return tmp_path / "cache"


@pytest.fixture
def origin(tmp_path):
    folder = tmp_path / "origin"
    shutil.copytree(resources.BUNDLED_SOURCES / "g_18_lakes", folder / "g_18_lakes")
    git(folder, "init", "-q")
    commit(folder, "first")
    return folder


@pytest.mark.parametrize(
    ("source", "expected"),
    [("https://example.org/a", True), ("git@example.org:a/b.git", True), ("g_1830", False), ("ext::sh -c x", False)],
)
def test_urls_are_told_from_paths(source, expected):
    assert is_git_url(source) is expected


def test_a_clone_is_shallow_and_follows_its_origin(origin, cache):
    commit(origin, "second")
    clone = fetch(origin.as_uri())
    assert clone.is_relative_to(cache)
    assert git(clone, "rev-list", "--count", "HEAD") == "1"
    commit(origin, "third")
    assert fetch(origin.as_uri()) == clone
    assert (clone / "note").read_text() == "third"


def test_a_revision_is_honoured(origin):
    git(origin, "tag", "v1")
    commit(origin, "second")
    assert (fetch(f"{origin.as_uri()}#v1") / "note").read_text() == "first"


def test_the_earlier_clone_serves_when_the_origin_is_gone(origin):
    clone, messages = fetch(origin.as_uri()), []
    shutil.rmtree(origin)
    assert fetch(origin.as_uri(), messages.append) == clone
    assert "using the earlier clone" in messages[-1]


def test_a_failed_clone_leaves_nothing(tmp_path, cache):
    with pytest.raises(SourceError, match=r"cannot fetch file:.*absent"):
        fetch((tmp_path / "absent").as_uri())
    assert list(cache.glob("clones/*/*")) == []


def test_upstream_is_cloned_at_the_pinned_commit(origin, monkeypatch):
    monkeypatch.setattr(resources, "UPSTREAM_URL", origin.as_uri())
    monkeypatch.setattr(resources, "UPSTREAM_COMMIT", git(origin, "rev-parse", "HEAD"))
    commit(origin, "second")
    assert fetch(origin.as_uri()) == resources.cached_upstream()
    assert (resources.cached_upstream() / "note").read_text() == "first"


def test_an_unpacked_upstream_is_left_alone(origin, monkeypatch):
    monkeypatch.setattr(resources, "UPSTREAM_URL", origin.as_uri())
    base = resources.cached_upstream() / "lib/engine/game/base.rb"
    base.parent.mkdir(parents=True)
    base.write_text("mine")
    assert fetch(f"{origin.as_uri()}.git/") == resources.cached_upstream()
    assert [path for path in resources.cached_upstream().rglob("*") if path.is_file()] == [base]


def test_import_takes_a_url(cli, origin, tmp_path):
    assert cli("import", origin.as_uri()).status == 0
    assert (tmp_path / "generated/g_18_lakes.json").is_file()
