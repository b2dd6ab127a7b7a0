"""The gallery of a corpus: an index, and a fact sheet and a map for each title."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from convert18.errors import TitleError
from convert18.files import write_atomically
from convert18.render.maps import has_map, map_svg
from convert18.render.pages import sheet_with_map, templates
from convert18.title import Library, TitleData


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A title's place in a gallery."""

    folder: str
    title: TitleData | None = None
    drawn: bool = False
    error: str | None = None
    """Why it has no page."""
    status: str | None = None

    @property
    def name(self) -> str:
        return self.title.name if self.title else self.folder


def write_gallery(
    library: Library,
    index: Path,
    advance: Callable[[], object] = lambda: None,
    status: Callable[[TitleData], str] | None = None,
) -> list[Exhibit]:
    """Write an index, and beside it a page and a map for each title. One bad title does not stop the others.

    `status` gives a word by which the reader can choose titles, such as whether they play.
    """
    exhibits = []
    for name in library:
        try:
            title = TitleData.load(library.path(name))
            setup = title.setup(optional_rules=_rules_to_show(title))
            picture = map_svg(setup) if has_map(setup) else None
            page = sheet_with_map(title, setup, picture, index.name)
        except TitleError as error:
            exhibits.append(Exhibit(name, error=str(error)))
        else:
            if picture:
                write_atomically(index.parent / f"{name}.svg", picture)
            write_atomically(index.parent / f"{name}.html", page)
            exhibits.append(Exhibit(name, title, picture is not None, status=status(title) if status else None))
        advance()
    by_title = sorted(exhibits, key=lambda exhibit: exhibit.name.replace(" ", "").casefold())
    write_atomically(index, templates().get_template("gallery.html").render(exhibits=by_title))
    return exhibits


def _rules_to_show(title: TitleData) -> Iterable[str]:
    """None, unless the title has a map only under some optional rule."""
    for rules in [(), *((rule.sym,) for rule in title.optional_rules)]:
        allowed = any(not title.refusal(players, rules) for players in title.player_counts)
        if allowed and has_map(title.setup(optional_rules=rules)):
            return rules
    return ()
