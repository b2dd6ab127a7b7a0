"""Keeps a shallow clone of a git repository in the user's cache folder."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from convert18 import resources
from convert18.errors import SourceError

_URL = re.compile(r"(?:https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:")
_SCHEME_AND_USER = re.compile(r"^(?:\w+://)?(?:[^/@]*@)?")
_PASSWORD = re.compile(r"(?<=://)[^/@]+@")
# Whatever git allows in a name, unless `git fetch` would read it as an option or a refspec.
_REVISION = re.compile(r"(?![-+])[^\x00-\x20\x7f~^:?*\[\\]+")
_COMMIT_ID = re.compile(r"[0-9a-fA-F]{4,64}")
_WEB_PAGE = re.compile(r"(\w+://.*?/.+?)(?:/-)?/(?:tree|blob|commits?)/([^/?]+)")


def is_git_url(source: str) -> bool:
    return _URL.match(source) is not None


def fetch(url: str, report: Callable[[str], object] = lambda _: None) -> Path:
    """The folder that holds the repository at `URL` or `URL#REVISION`. `report` is told what is being done.

    Without a revision, upstream is taken at the commit that the rules were verified against, and any other
    repository at its head.
    """
    address, _, revision = url.partition("#")
    if not is_git_url(address) or (revision and not _REVISION.fullmatch(revision)):
        raise SourceError(f"{_PASSWORD.sub('', url)} is not a git URL, or one followed by #REVISION")
    is_pin = not revision or (len(revision) >= 7 and resources.UPSTREAM_COMMIT.startswith(revision.lower()))
    if is_pin and _identity(address) == _identity(resources.UPSTREAM_URL):
        return _pinned_upstream(address, report)
    folder = _clone_folder(address, revision)
    cached = (folder / ".git").is_dir()
    try:
        _fetch_into(folder, address, revision or "HEAD", report)
    except SourceError as error:
        if not cached:
            raise
        report(f"warning: using the earlier clone: {error}")
    return folder


def is_pinned_upstream(folder: Path) -> bool:
    """Whether a clone, or a tree without git's files, holds the code of the pinned commit and no other."""
    with suppress(OSError, SourceError):
        return _code_digest(folder) == resources.UPSTREAM_CODE_DIGEST or (
            (folder / ".git").is_dir()
            and _git(folder, "rev-parse", "HEAD") == resources.UPSTREAM_COMMIT
            and not _git(folder, "status", "--porcelain", "--", "lib/*.rb")
        )
    return False


def _code_digest(checkout: Path) -> str:
    """A hash of the Ruby files under `lib`, which is the same whichever line ends git gave them."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(checkout).as_posix() for path in checkout.glob("lib/**/[!.]*.rb")):
        digest.update(b"%b\0%b\0" % (os.fsencode(name), (checkout / name).read_bytes().replace(b"\r\n", b"\n")))
    return digest.hexdigest()


def _pinned_upstream(address: str, report: Callable[[str], object]) -> Path:
    folder, commit = resources.cached_upstream(), resources.UPSTREAM_COMMIT
    if is_pinned_upstream(folder):
        return folder
    wrong = f"{folder} is not upstream at the pinned commit {commit[:7]}"
    advice = "Move it away to fetch that commit, or give its path to use it as it is"
    is_occupied = folder.is_dir() and any(folder.iterdir())
    if is_occupied and not (folder / ".git").is_dir():
        raise SourceError(f"{wrong}. {advice}")
    try:
        _fetch_into(folder, address, commit, report)
    except SourceError as error:
        raise (SourceError(f"{wrong} ({error}). {advice}") if is_occupied else error) from None
    if not is_pinned_upstream(folder):
        raise SourceError(f"{wrong}, since files under lib have been changed. {advice}")
    return folder


def _fetch_into(folder: Path, address: str, revision: str, report: Callable[[str], object]) -> None:
    shown, cached = _PASSWORD.sub("", address), (folder / ".git").is_dir()
    if not cached and folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise SourceError(f"{folder} is in the way of the clone of {shown}: move it")
    report(f"Fetching {shown} into {folder}")
    try:
        (_update if cached else _clone)(folder, address, revision)
    except SourceError as error:
        cause = _PASSWORD.sub("", str(error))
        if not cached and (page := _WEB_PAGE.match(shown)):
            cause += f"\nThat looks like a web page. Give the repository and its branch: {page[1]}#{unquote(page[2])}"
        raise SourceError(f"cannot fetch {shown}: {cause}") from None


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
    commit = _fetch_commit(folder, address, revision)
    # As plain files, links cannot lead the importer out of the clone.
    _git(folder, "-c", "core.symlinks=false", "checkout", "--quiet", "--detach", commit)


def _fetch_commit(folder: Path, address: str, revision: str) -> str:
    known = _commit_with_id(folder, revision)
    if known == revision:
        return known
    try:
        _git(folder, "fetch", "--quiet", "--depth=1", "--no-tags", "--", address, revision)
        return "FETCH_HEAD"
    except SourceError:
        if not _COMMIT_ID.fullmatch(revision):
            raise
    if not known:  # A server does not expand a short id, so that takes the whole history.
        _git(folder, "fetch", "--quiet", "--tags", "--", address, "+refs/heads/*:refs/remotes/origin/*")
    if commit := _commit_with_id(folder, revision):
        return commit
    raise SourceError(f"{revision} names no branch or tag, and no single commit")


def _commit_with_id(folder: Path, revision: str) -> str | None:
    with suppress(SourceError):
        if _COMMIT_ID.fullmatch(revision):
            return _git(folder, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    return None


def _git(folder: Path, *arguments: str) -> str:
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
    return run.stdout.strip()
