"""What differs in two titles' rule code, and in the Ruby engine that each was imported with."""

from collections.abc import Iterator

from convert18.diff.change import Change, listed
from convert18.diff.values import Subject
from convert18.title import RuleCode, TitleData, provenance


def code_changes(old: TitleData, new: TitleData) -> Iterator[Change]:
    before, after = ({item.name: item for item in title.rule_code} for title in (old, new))
    pieces = _changed_pieces(old, new)
    has_digests = all(item.digest for item in (*old.rule_code, *new.rule_code))
    changes = []
    for name, item in sorted({**before, **after}.items()):
        subject = Subject("rule_code", (name,), f"the {item.kind} {name}")
        was, now = before.get(name), after.get(name)
        members = sorted(piece[len(name) :].lstrip("#.:") for piece in pieces if _is_member(piece, name))
        if was is None or now is None:
            changes.append(subject.says("is new" if now else "is gone", _identity(was), _identity(now)))
        elif was.digest != now.digest if has_digests else members or any(_is_whole(each, name) for each in pieces):
            where = f", in {listed(members)}" if members else ""
            changes.append(subject.says(f"has changed{where}", _identity(was), _identity(now)))
    yield from changes
    if not has_digests and not changes and old.fingerprint != new.fingerprint:
        words = "has changed; to see where, import both titles again"
        yield Subject("rule_code", (), "the rule code").says(words, old.fingerprint, new.fingerprint)


def engine_changes(old: TitleData, new: TitleData) -> Iterator[Change]:
    """A file names what differs from the pinned commit, so what just one of them names differs between them."""
    before, after = (set(provenance.engine_changes(title.document)) for title in (old, new))
    for name in sorted(before ^ after):
        states = ("unlike the pinned commit's" if name in side else None for side in (before, after))
        yield Subject("engine", (name,), f"the engine's {name}").says("has changed", *states)


def _changed_pieces(old: TitleData, new: TitleData) -> set[str]:
    """The methods and constants that are as at the pinned commit in just one of two versions of a title."""
    before, after = ({basis.folder: basis for basis in provenance.bases(title.document)} for title in (old, new))
    shared = before.keys() & after.keys()
    return {piece for folder in shared for piece in set(before[folder].changes) ^ set(after[folder].changes)}


def _is_member(piece: str, owner: str) -> bool:
    return piece.startswith((f"{owner}#", f"{owner}.", f"{owner}::"))


def _is_whole(piece: str, item: str) -> bool:
    """A method of the game is an item under its bare name."""
    return piece == item or (piece.endswith(f"#{item}") and "::Step::" not in piece and "::Round::" not in piece)


def _identity(item: RuleCode | None) -> dict[str, str | None] | None:
    return {"kind": item.kind, "digest": item.digest} if item else None
