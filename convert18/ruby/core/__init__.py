"""Ruby's core library, as far as it is free of side effects. Importing it fills the dispatch tables."""

from convert18.ruby.core import arrays, enumerable, enumerators, hashes, kernel, modules, numbers, ranges, sets, strings
from convert18.ruby.core.modules import top_level

__all__ = [
    "arrays",
    "enumerable",
    "enumerators",
    "hashes",
    "kernel",
    "modules",
    "numbers",
    "ranges",
    "sets",
    "strings",
    "top_level",
]
