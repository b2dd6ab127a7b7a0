"""`convert18 validate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from convert18.cli.batches import json_files
from convert18.cli.options import PATH, json_option, one_or_more
from convert18.cli.output import counted, json_array, one_line, progress, say, tell
from convert18.errors import TitleError

if TYPE_CHECKING:
    from convert18.title import TitleData


@click.command()
@one_or_more("paths", "PATH...", "Title files, or folders of them.", PATH)
@json_option
def validate(paths: list[Path], as_json: bool) -> None:
    """Check title JSON against the schema, and for mistakes. Errors exit with 1, and warnings do not."""
    files = json_files(paths)
    valid = 0
    with json_array(as_json) as emit, progress("Validating", len(files)) as advance:
        for file in files:
            faults, warnings = _findings(file)
            valid += not faults
            emit({"file": str(file), "valid": not faults, "faults": faults, "warnings": warnings})
            for line in () if as_json else (*faults, *warnings):
                say(one_line(line))
            advance()
    tell(f"{valid:,} of {counted(len(files), 'file')} valid")
    raise SystemExit(0 if valid == len(files) else 1)


def _findings(file: Path) -> tuple[list[str], list[str]]:
    """A file's errors and its warnings."""
    from convert18.batch.runner import naming
    from convert18.files import read_json
    from convert18.title import TitleData, schema_faults
    from convert18.title.checks import flaws_of

    try:
        document = read_json(file, TitleError)
        with naming(file):
            if faults := schema_faults(document):
                return [f"{file}: {fault}" for fault in faults], []
            flaws = flaws_of(data := TitleData.from_json(document))
    except TitleError as error:
        return [str(error)], []
    errors = [str(flaw) for flaw in flaws if flaw.severity == "error"] or _refusals(data)
    warnings = [f"{file}: warning: {flaw}" for flaw in flaws if flaw.severity == "warning"]
    return [f"{file}: {error}" for error in errors], warnings


def _refusals(data: "TitleData") -> list[str]:
    """A title with no rule code should play as it is. If it does not, the engine says why."""
    from convert18.corpus import Title
    from convert18.title.limits import MAX_SETUPS_CHECKED
    from convert18.title.references import distinct_choices

    try:
        for choice in () if data.rule_code else distinct_choices(data)[:MAX_SETUPS_CHECKED]:
            Title(data).ruleset(*choice)
    except TitleError as error:
        return [str(error)]
    return []
