"""Where the files that ship with the package, and the user's cache, are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "_shipped" if (PACKAGE / "_shipped").is_dir() else PACKAGE.parent

SCHEMAS = _ROOT / "schemas"
BUNDLED_SOURCES = _ROOT / "vendor_titles"

DEFAULT_CORPUS = Path("generated")
CORPUS_VARIABLE = "CONVERT18_CORPUS"
RULES_ENTRY_POINTS = "convert18.rules"

UPSTREAM_URL = "https://github.com/tobymao/18xx"
UPSTREAM_COMMIT = "111f7f698005a057d68877682486da3f1705e551"
UPSTREAM_YEAR = 2026
UPSTREAM_CODE_DIGEST = "688d8bdcd43bedbb0054ba39e29e085913341fc57f3f2657866ef2bdbb6dedd2"
"""What `importer.remote` works out for the Ruby files of that commit."""


def bundled_titles() -> list[Path]:
    """The JSON of each bundled title. In a checkout, `generated` also holds the user's own imports."""
    files = (_ROOT / "generated" / f"{folder.name}.json" for folder in sorted(BUNDLED_SOURCES.glob("g_*/")))
    return [file for file in files if file.is_file()]


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("convert18")


def cached_titles() -> Path:
    """Where `import` keeps a copy of the titles from upstream's URL."""
    return cache_folder() / "titles"


def cached_upstream() -> Path:
    """Where `import` keeps its clone of upstream."""
    return cache_folder() / "upstream"
