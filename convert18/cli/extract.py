"""`convert18 extract`."""

from pathlib import Path
from typing import Annotated

import typer

from convert18.cli.output import print_json
from convert18.errors import SourceError, did_you_mean


def extract(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A title's Ruby folder.")],
    names: Annotated[list[str] | None, typer.Argument(metavar="[CONSTANT...]", help="By default, all.")] = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a title's constants as JSON, as Ruby would evaluate them."""
    from convert18 import importer
    from convert18.importer import spelling

    constants = importer.extract(folder)
    for name in names or ():
        if name not in constants:
            raise SourceError(f"{folder} has no data constant {name}.{did_you_mean(name, constants)}")
    print_json(spelling.as_json({name: constants[name] for name in names or constants}))
