"""A title's codes and settings, in the words that a player would use."""

from collections.abc import Iterable

from convert18.title import Setup


def words(code: object) -> str:
    return str(code).replace("_", " ")


def cash(setup: Setup, amount: int) -> str:
    currency = str(setup.rules.get("CURRENCY_FORMAT_STR", "%s")).replace("%d", "%s")
    return "-" * (amount < 0) + currency.replace("%s", f"{abs(amount):,}")


def listed(items: Iterable[object], joint: str = "or") -> str:
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def places(setup: Setup, hexes: object, joint: str = "or") -> str:
    """One hex or any nesting of them, each with its name."""
    if isinstance(hexes, list | tuple):
        return listed((places(setup, each, joint) for each in hexes), joint)
    name = setup.location_names.get(str(hexes))
    return f"{name} ({hexes})" if name else str(hexes)
