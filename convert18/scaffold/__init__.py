"""A small title in upstream's Ruby, for a designer to start from."""

import hashlib
import re
import unicodedata
from contextlib import ExitStack
from os.path import lexists
from pathlib import Path
from string import Template

from convert18.errors import Convert18Error
from convert18.export.ruby.syntax import literal
from convert18.files import writing_to

__all__ = ["write_new_title"]

_TEMPLATES = Path(__file__).with_name("templates")
_LONGEST_NAME = 100


def write_new_title(name: str, out: Path | str) -> Path:
    """Write `<out>/<folder>/` and `<out>/<folder>.rb`, both or neither, and give the folder. Nothing is replaced."""
    name = name.strip()
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise Convert18Error(f"a title's name is one line of 1 to {_LONGEST_NAME} characters, not {name!r:.120}")
    module = _module_name(name)
    folder = Path(out, _folder_name(module))
    stub = folder.with_suffix(".rb")
    if taken := next(filter(lexists, (folder, stub)), None):
        raise Convert18Error(f"{taken} exists; choose another name, or another folder with --out")

    with writing_to(folder), ExitStack() as undo:
        folder.mkdir(parents=True)
        undo.callback(folder.rmdir)
        for template in sorted(_TEMPLATES.glob("*.rb")):
            path = stub if template.stem == "module" else folder / template.name
            text = Template(template.read_text(encoding="utf-8")).substitute(module=module, title=literal(name))
            with path.open("x", encoding="utf-8", newline="") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.pop_all()
    return folder


def _module_name(name: str) -> str:
    """Letters that have no Latin form are stood for by a digest, so that each name has a module of its own."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    words = re.findall("[A-Za-z0-9]+", re.sub("['\u2019]", "", letters))
    if not words or any(each.isalnum() and not each.isascii() for each in letters):
        words.append(f"title{hashlib.sha256(name.encode()).hexdigest()[:6]}")
    return "G" + "".join(word[0].upper() + word[1:] for word in words)


def _folder_name(module: str) -> str:
    """Where the site looks for a module: G18AL is in g_18_al."""
    return re.sub("(.)([A-Z]+)", r"\1_\2", f"g_{module[1:]}").replace("__", "_", 1).lower()
