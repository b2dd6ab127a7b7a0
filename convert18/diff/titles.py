"""All that differs between two titles."""

from collections.abc import Iterator
from dataclasses import replace

from convert18.diff.change import Change
from convert18.diff.rule_code import code_changes, engine_changes
from convert18.diff.setups import setup_changes
from convert18.diff.values import Json, Subject, entry_changes, field_changes, keyed, surplus, value_changes
from convert18.title import Condition, TitleData

_RULE_DEFAULTS = {"default": False, "hidden": False}


def diff_titles(old: TitleData, new: TitleData) -> list[Change]:
    """Each change once, with the player counts and optional rules under which it holds."""
    parts = (_heading_changes, _option_changes, setup_changes, code_changes, engine_changes)
    return [change for part in parts for change in part(old, new)]


def _heading_changes(old: TitleData, new: TitleData) -> Iterator[Change]:
    title = Subject("title", (), "the title")
    yield from value_changes(title.part("name"), old.name, new.name, "is called {}")
    counts = [f"{each.player_counts[0]} to {each.player_counts[-1]}" for each in (old, new)]
    if counts[0] != counts[1]:
        words = f"is for {counts[1]} players, was {counts[0]}"
        yield title.part("players").says(words, old.document.get("players"), new.document.get("players"))
    yield from field_changes(title, _description(old), _description(new))


def _description(title: TitleData) -> Json:
    stated = {key: value for key, value in title.document.get("meta", {}).items() if value}
    return stated | {"aliases": list(title.meta.aliases), "stage": title.meta.stage, "prototype": title.meta.prototype}


def _option_changes(old: TitleData, new: TitleData) -> Iterator[Change]:
    yield from entry_changes(
        lambda sym: Subject("optional_rules", (sym,), f"the optional rule {sym}"),
        keyed(old.document.get("optional_rules", ()), "sym"),
        keyed(new.document.get("optional_rules", ()), "sym"),
        lambda subject, was, now: field_changes(subject, {**_RULE_DEFAULTS, **was}, {**_RULE_DEFAULTS, **now}),
        lambda rule: rule.get("short_name", ""),
    )
    before, after = (title.document.get("refusals", ()) for title in (old, new))
    game = Subject("optional_rules", (), "a game")
    for refusal in surplus(before, after):
        yield _where(refusal, game.says(f"is no longer refused ({refusal['reason']})", refusal, None))
    for refusal in surplus(after, before):
        yield _where(refusal, game.says(f"is now refused ({refusal['reason']})", None, refusal))


def _where(refusal: Json, change: Change) -> Change:
    return replace(change, when=(Condition.from_json(refusal["when"]),))
