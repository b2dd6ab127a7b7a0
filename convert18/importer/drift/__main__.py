"""`python -m convert18.importer.drift [CHECKOUT]` renews the digests, from a checkout of the pinned commit."""

import sys
from pathlib import Path

from convert18.files import write_atomically
from convert18.importer import find_titles
from convert18.importer.conversion import reported
from convert18.importer.document import Conversion
from convert18.importer.drift import engine, lineage, store
from convert18.importer.loader import LoadedTitle
from convert18.resources import cached_upstream


def store_text(checkout: Path) -> str:
    folders, titles = find_titles(checkout.absolute()), []
    for folder in folders:
        with reported(folder):
            conversion = Conversion(LoadedTitle(folder))
            if conversion.rule_code.items:
                titles.append(lineage.record(conversion.rule_code, conversion.name))
    return store.text(engine.record(folders[0].parent), titles)


if __name__ == "__main__":
    write_atomically(store.FILE, store_text(Path(sys.argv[1]) if len(sys.argv) > 1 else cached_upstream()))
