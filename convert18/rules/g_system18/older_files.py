"""Title files from before the importer kept the maps that are partly drawn by chance."""

from convert18.errors import UnplayableTitle
from convert18.kit import Rulebook


def require(book: Rulebook, section: str) -> None:
    if section in book.setup.unknown:
        raise UnplayableTitle(
            f"its file was written by an older release and lacks this map's {section}, so import it again"
        )
