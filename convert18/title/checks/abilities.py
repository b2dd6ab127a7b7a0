"""Abilities that lack what their type needs, or that could never be used."""

from collections.abc import Iterator

from convert18.errors import did_you_mean
from convert18.title.checks.flaws import FATAL, ODD, SUSPECT, WRONG, Flaw, Gravity, Scope, misspelling_of
from convert18.title.entities import ABILITY_FIELDS, Ability

_NEEDS = {
    **{"acquire_company": ("company",), "exchange": ("corporations", "from"), "hex_bonus": ("amount",)},
    **{"reservation": ("hex",), "revenue_change": ("revenue",), "shares": ("shares",), "tile_income": ("income",)},
    **{"teleport": ("hexes", "tiles"), "tile_discount": ("discount",), "train_discount": ("discount",)},
}
_POINTLESS_WITHOUT = dict.fromkeys(("assign_hexes", "blocks_hexes", "blocks_hexes_consent", "hex_bonus"), "hexes")
_CHOICES = {
    "owner_type": ("player", "corporation"),
    "from": ("ipo", "market", "reserved", "par"),
    "when": (
        *("any", "owning_corp_or_turn", "owning_player_or_turn", "owning_player_sr_turn", "owning_player_track"),
        *("owning_player_token", "or_between_turns", "or_start", "stock_round", "track", "track_and_token", "token"),
        *("special_track", "special_token", "route", "dividend", "buy_train", "single_depot_train_buy", "exchange"),
        *("buy_single_train_of_type", "buying_train", "bought_train", "ran_train", "has_train", "operated", "par"),
        *("sold", "auction_end"),
    ),
}
_SET_LATER = ("discount", "hexes")  # Set-up code may fill these in.
_DRAWN_SHARES = ("first_president", "random_president", "random_share")

_Found = tuple[Gravity, str, str, str | None]
"""The gravity, field, text and value of a flaw."""


def check(scope: Scope) -> Iterator[Flaw]:
    for section, entity in scope.entities():
        for ability in entity.abilities:
            for gravity, field, text, value in (*_form(ability), *_targets(scope, entity.sym, ability)):
                yield Flaw(gravity, section, entity.sym, field, text, value, "^setup" if field in _SET_LATER else "")


def _form(ability: Ability) -> Iterator[_Found]:
    kind, fields = ability.type, ability.fields
    if kind not in ABILITY_FIELDS:
        if "subtype" not in fields:
            yield FATAL, "type", f"no ability is called {kind!r}.{did_you_mean(kind, ABILITY_FIELDS)}", kind
        return
    if "subtype" in fields and kind != "generic":
        yield FATAL, "subtype", f"a generic ability cannot take the name of the standard {kind}", None
        return
    for field in (field for field in _NEEDS.get(kind, ()) if fields[field] in (None, (), "")):
        yield FATAL, "abilities", f"its {kind} ability needs `{field}`", None
    if kind in _POINTLESS_WITHOUT and not fields[_POINTLESS_WITHOUT[kind]]:
        yield SUSPECT, "hexes", f"its {kind} ability names no hex", None
    if kind == "train_limit" and fields["increase"] is None and fields["constant"] is None:
        yield FATAL, "abilities", "its train_limit ability needs `increase` or `constant`", None
    if not _is_discount(kind, fields.get("discount")):
        yield FATAL, "discount", f"its {kind} ability cannot give a discount of {fields['discount']!r}", None
    for field in ("cost", "price", "teleport_price", "income", "slot", "city", "lay_count", "upgrade_count"):
        if (fields.get(field) or 0) < 0:
            yield FATAL, field, f"the {field} of its {kind} ability is negative", None
    given = {"owner_type": [ability.owner_type], "when": ability.when, "from": fields.get("from", ())}
    for field, known in _CHOICES.items():
        for name in (name for name in given[field] if name is not None and name not in known):
            gravity = WRONG if field != "when" or misspelling_of(name, known) else ODD
            yield gravity, field, f"{kind} {field} has no value {name!r}.{did_you_mean(name, known)}", name


def _is_discount(kind: str, discount: object) -> bool:
    """A token's is a fraction of its price. A train's may be that, or a sum, or either for each train."""
    if kind == "train_discount" and isinstance(discount, dict):
        return all(each is not None and _is_discount("", each) for each in discount.values())
    if not isinstance(discount, int | float):
        return discount is None
    return discount >= 0 and (discount <= 1 if kind == "token" else type(discount) is int or "tile" not in kind)


def _targets(scope: Scope, holder: str, ability: Ability) -> Iterator[_Found]:
    setup, fields = scope.setup, ability.fields
    sizes = {corporation.sym: len(corporation.shares) for corporation in setup.corporations}
    if fields.get("company") == holder:
        yield FATAL, "company", "it comes with itself", None
    if not scope.knows("corporations"):
        return
    for share in (share for share in fields.get("shares", ()) if share not in _DRAWN_SHARES):
        corporation, _, number = share.rpartition("_")
        if corporation not in sizes:
            text = f"the share {share} is of no corporation.{did_you_mean(corporation or share, sizes)}"
            name = corporation if number.isdigit() else share
            yield FATAL, "shares", text, None if scope.names.has("corporation", corporation) else name
        elif number not in map(str, range(sizes[corporation])):
            yield FATAL, "shares", f"there is no share {share}: {corporation} has 0 to {sizes[corporation] - 1}", None
