"""`convert18 extract`."""

from pathlib import Path

import click

from convert18.cli.options import PATH, as_list
from convert18.cli.output import print_json
from convert18.errors import SourceError, did_you_mean


@click.command()
@click.argument("folder", type=PATH, metavar="FOLDER", help="A title's Ruby folder.")
@click.argument("names", nargs=-1, callback=as_list, metavar="[CONSTANT...]", help="By default, all.")
@click.option("--json", "as_json", is_flag=True, hidden=True)
def extract(folder: Path, names: list[str] | None, as_json: bool) -> None:
    """Print a title's constants as JSON, as Ruby would evaluate them."""
    from convert18 import importer
    from convert18.importer import spelling

    constants = importer.extract(folder)
    for name in names or ():
        if name not in constants:
            raise SourceError(f"{folder} has no data constant {name}.{did_you_mean(name, constants)}")
    print_json(spelling.as_json({name: constants[name] for name in names or constants}))
