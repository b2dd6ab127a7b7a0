"""Cloning, from repositories on this disk."""

import shutil
import subprocess

import pytest

from convert18 import SourceError, resources
from convert18.importer import remote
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


@pytest.mark.parametrize("branch", ["feat+x", "fix/1830@home", "größe", "1830"])
def test_any_branch_name_serves(origin, branch):
    git(origin, "branch", branch)
    commit(origin, "second")
    assert (fetch(f"{origin.as_uri()}#{branch}") / "note").read_text() == "first"


@pytest.mark.parametrize("revision", ["--all", "+main", "a:b", "a b", "refs/*"])
def test_an_option_or_a_refspec_is_no_revision(origin, revision):
    with pytest.raises(SourceError, match="is not a git URL"):
        fetch(f"{origin.as_uri()}#{revision}")


def test_a_short_commit_id_serves_and_then_needs_no_origin(origin):
    url, messages = f"{origin.as_uri()}#{commit(origin, 'second')[:7]}", []
    commit(origin, "third")
    assert (fetch(url) / "note").read_text() == "second"
    origin.rename(origin.with_name("gone"))
    assert (fetch(url, messages.append) / "note").read_text() == "second"
    assert not any("warning" in message for message in messages)


def test_an_unknown_commit_id_is_named(origin):
    with pytest.raises(SourceError, match="0123abcd names no branch or tag, and no single commit"):
        fetch(f"{origin.as_uri()}#0123abcd")


@pytest.mark.parametrize("page", ["tree/feat%2Bx", "-/tree/feat+x/g_18_lakes", "blob/feat+x/g_18_lakes/game.rb"])
def test_the_address_of_a_web_page_gets_a_hint(origin, page):
    with pytest.raises(SourceError, match="looks like a web page") as raised:
        fetch(f"{origin.as_uri()}/{page}")
    assert str(raised.value).endswith(f"{origin.as_uri()}#feat+x")


@pytest.fixture
def pinned(origin, monkeypatch):
    """Makes the origin upstream, with a commit after the pinned one."""
    (origin / "lib").mkdir()
    (origin / "lib/engine.rb").write_bytes(b"A = 1\n")
    monkeypatch.setattr(resources, "UPSTREAM_URL", origin.as_uri())
    monkeypatch.setattr(resources, "UPSTREAM_COMMIT", commit(origin, "pinned"))
    monkeypatch.setattr(resources, "UPSTREAM_CODE_DIGEST", remote._code_digest(origin))
    (origin / "lib/engine.rb").write_bytes(b"A = 2\n")
    commit(origin, "later")
    return origin.as_uri()


def test_upstream_is_cloned_at_the_pinned_commit(pinned):
    assert fetch(pinned) == fetch(f"{pinned}#{resources.UPSTREAM_COMMIT[:7]}") == resources.cached_upstream()
    assert (resources.cached_upstream() / "note").read_text() == "pinned"


def test_a_cached_upstream_at_another_commit_is_moved_back(pinned, origin):
    shutil.copytree(origin, resources.cached_upstream())
    assert (fetch(pinned) / "note").read_text() == "pinned"
    assert git(resources.cached_upstream(), "rev-parse", "--is-shallow-repository") == "false"


def test_a_cached_upstream_that_cannot_be_moved_back_is_refused(pinned, origin, cache):
    other = cache / "upstream"
    other.mkdir(parents=True)
    git(other, "init", "-q")
    commit(other, "unrelated")
    origin.rename(origin.with_name("gone"))
    with pytest.raises(SourceError, match=r"not upstream at the pinned commit \w{7} \(cannot fetch"):
        fetch(pinned)


@pytest.mark.parametrize("name", ["engine.rb", "added.rb"])
def test_edits_to_the_cached_upstream_are_refused_and_kept(pinned, name):
    edited = fetch(pinned) / "lib" / name
    edited.write_text("mine")
    with pytest.raises(SourceError, match="files under lib have been changed"):
        fetch(pinned)
    assert edited.read_text() == "mine"


def test_an_unpacked_upstream_is_judged_by_its_content(pinned, origin):
    origin.rename(origin.with_name("gone"))
    code = resources.cached_upstream() / "lib/engine.rb"
    code.parent.mkdir(parents=True)
    code.write_bytes(b"A = 1\r\n")
    assert fetch(f"{pinned}.git/") == resources.cached_upstream()
    code.write_bytes(b"A = 2\n")
    with pytest.raises(SourceError, match="not upstream at the pinned commit"):
        fetch(pinned)
    assert [path for path in resources.cached_upstream().rglob("*") if path.is_file()] == [code]


def test_the_digest_is_that_of_upstream(upstream):
    assert remote._code_digest(upstream) == resources.UPSTREAM_CODE_DIGEST


def test_import_takes_a_url(cli, origin, tmp_path):
    assert cli("import", origin.as_uri()).status == 0
    assert (tmp_path / "generated/g_18_lakes.json").is_file()
