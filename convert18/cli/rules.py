"""`convert18 rules`."""

from pathlib import Path
from typing import Any

import click

from convert18.cli.options import corpus_option, json_option, players_option, rules_option, title_argument
from convert18.cli.output import counted, print_json, print_table, say
from convert18.cli.titles import open_title
from convert18.errors import UnplayableTitle


@click.command()
@title_argument
@players_option
@rules_option
@corpus_option
@json_option
def show_rules(name: str, players: int | None, rules: list[str] | None, corpus: Path, as_json: bool) -> None:
    """Show what runs for a title: its rounds, steps and changed rules. Or, if it does not play, all that is missing."""
    from convert18.corpus import Corpus
    from convert18.reference.outline import missing_code, outline

    title = open_title(name, Corpus(corpus))
    report: dict[str, Any] = {"title": title.name, "status": title.status.level, "notes": title.status.notes}
    try:
        report |= outline(title.ruleset(players, rules or ()))
    except UnplayableTitle as fault:
        report |= {"notes": [str(fault)], "missing": missing_code(title.missing_rule_code)}
    if as_json:
        print_json(report)
        return
    say("\n  ".join([f"{title.name}: {report['status']}", *report["notes"]]))
    if "rounds" in report:
        _print_outline(report)
    elif missing := report["missing"]:
        say(f"\nA rules module must supply {counted(len(missing), 'piece')} of rule code")
        rows = ([_place(item), item["kind"], item["name"], ", ".join(item["rules"])] for item in missing)
        print_table(["Where", "Kind", "Name", "See the rule"], rows)


def _place(item: dict[str, Any]) -> str:
    return ":".join(str(part) for part in (item["file"], item["line"]) if part)


def _print_outline(report: dict[str, Any]) -> None:
    for round in report["rounds"]:
        then = f", followed by {', '.join(round['followed_by'])}" if round["followed_by"] else ""
        say(f"\nThe {round['name']} round ({round['class']}){then}")
        rows = ([step["class"], step["task"] or "(out of turn)", step["module"]] for step in round["steps"])
        print_table(["Step", "To", "Module"], rows)
    if report["settings"]:
        say("\nSettings that are not the standard ones")
        print_table(["Setting", "Value"], ([name, str(value)] for name, value in report["settings"].items()))
    if report["changes"]:
        say("\nChanged rules")
        rows = ([each["rule"], each["how"], each["function"], each["module"]] for each in report["changes"])
        print_table(["Rule", "How", "By", "Module"], rows)
