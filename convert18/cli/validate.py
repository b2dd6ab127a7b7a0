"""`convert18 validate`."""

from pathlib import Path
from typing import Annotated

import typer

from convert18.cli.batches import json_files
from convert18.cli.options import JsonOption
from convert18.cli.output import counted, json_array, progress, say, tell
from convert18.errors import TitleError


def validate(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Title files, or folders of them.")],
    as_json: JsonOption = False,
) -> None:
    """Check title JSON against the schema and for broken references."""
    files = json_files(paths)
    valid = 0
    with json_array(as_json) as emit, progress("Validating", len(files)) as advance:
        for file in files:
            faults = _faults(file)
            valid += not faults
            emit({"file": str(file), "valid": not faults, "faults": faults})
            if faults and not as_json:
                say("\n".join(faults))
            advance()
    tell(f"{valid:,} of {counted(len(files), 'file')} valid")
    raise typer.Exit(0 if valid == len(files) else 1)


def _faults(file: Path) -> list[str]:
    from convert18.batch.runner import naming
    from convert18.files import read_json
    from convert18.title import TitleData, broken_references, schema_faults

    try:
        document = read_json(file, TitleError)
        with naming(file):
            faults = schema_faults(document) or broken_references(TitleData.from_json(document))
    except TitleError as error:
        return [str(error)]
    return [f"{file}: {fault}" for fault in faults]
