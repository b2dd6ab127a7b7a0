"""Keeps a shallow clone of a git repository in the user's cache folder."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from convert18 import resources
from convert18.errors import SourceError

_URL = re.compile(r"(?:https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:")
_SCHEME_AND_USER = re.compile(r"^(?:\w+://)?(?:[^/@]*@)?")
_PASSWORD = re.compile(r"(?<=://)[^/@]+@")
_REVISION = re.compile(r"\w[\w./-]*")


def is_git_url(source: str) -> bool:
    return _URL.match(source) is not None


def fetch(url: str, report: Callable[[str], object] = lambda _: None) -> Path:
    """The folder that holds the repository at `URL` or `URL#REVISION`. `report` is told what is being done.

    Without a revision, upstream is taken at the commit that the rules were verified against, and any other
    repository at its head.
    """
    address, _, revision = url.partition("#")
    shown = _PASSWORD.sub("", address)
    if not is_git_url(address) or (revision and not _REVISION.fullmatch(revision)):
        raise SourceError(f"{_PASSWORD.sub('', url)} is not a git URL, or one followed by #REVISION")
    if not revision and _identity(address) == _identity(resources.UPSTREAM_URL):
        folder, revision = resources.cached_upstream(), resources.UPSTREAM_COMMIT
        if (folder / "lib/engine/game/base.rb").is_file():
            return folder  # pinned, so there is nothing newer; and it may be a tree that the user put there
    else:
        folder = _clone_folder(address, revision)
    cached = (folder / ".git").is_dir()
    if not cached and folder.exists() and any(folder.iterdir()):
        raise SourceError(f"{folder} is in the way of the clone of {shown}: move it")
    report(f"Fetching {shown} into {folder}")
    try:
        (_update if cached else _clone)(folder, address, revision or "HEAD")
    except SourceError as error:
        cause = _PASSWORD.sub("", str(error))
        if not cached:
            raise SourceError(f"cannot fetch {shown}: {cause}") from None
        report(f"warning: using the earlier clone, since {shown} cannot be fetched: {cause}")
    return folder


def _identity(address: str) -> str:
    """The same for the usual spellings of one repository's address."""
    return _SCHEME_AND_USER.sub("", address).replace(":", "/").rstrip("/").removesuffix(".git").casefold()


def _clone_folder(address: str, revision: str) -> Path:
    name = re.sub(r"[^\w-]", "_", address.rstrip("/").removesuffix(".git").rpartition("/")[2])[:60]
    digest = hashlib.sha256(f"{address}#{revision}".encode(errors="replace")).hexdigest()[:12]
    # The clone keeps the repository's name, since a repository may be one title's folder.
    return resources.cache_folder() / "clones" / digest / (name or "repository")


def _clone(folder: Path, address: str, revision: str) -> None:
    """Made under another name, so that an interrupted clone is never taken for a whole one."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".cloning-", dir=folder.parent))
    try:
        _git(draft, "init", "--quiet")
        _update(draft, address, revision)
        draft.replace(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _update(folder: Path, address: str, revision: str) -> None:
    _git(folder, "fetch", "--quiet", "--depth=1", "--no-tags", "--", address, revision)
    # As plain files, links cannot lead the importer out of the clone.
    _git(folder, "-c", "core.symlinks=false", "checkout", "--quiet", "--detach", "FETCH_HEAD")


def _git(folder: Path, *arguments: str) -> None:
    # Inside a git hook, the environment would name the user's own repository.
    foreign = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in foreign}
    try:
        run = subprocess.run(
            ["git", *arguments], cwd=folder, env=environment, capture_output=True, errors="replace", check=False
        )
    except FileNotFoundError:
        raise SourceError("git is not installed") from None
    if run.returncode:
        raise SourceError(run.stderr.strip().partition("\n")[0].removeprefix("fatal: ") or "git failed")
