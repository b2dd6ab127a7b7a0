"""The rule constants, the end of the game, and the steps that make up the rounds."""

from collections.abc import Iterator, Mapping
from typing import Any

from convert18.errors import did_you_mean
from convert18.title.checks.flaws import ANY_CODE, FATAL, ODD, WRONG, Flaw, Scope
from convert18.title.entries import fields_of
from convert18.title.setup import RoundSpec

_END_TRIGGERS = ("all_closed", "bank", "bankrupt", "final_phase", "final_train", "fixed_round", "stock_market")
# Values that the engine knows, though upstream's base game does not list them.
_UNLISTED = {
    "BANKRUPTCY_ENDS_GAME_AFTER": ("all",),
    "CAPITALIZATION": ("none",),
    "HOME_TOKEN_TIMING": ("bid",),
    "NEXT_SR_PLAYER_ORDER": ("next_clockwise", "most_cash_keep_order"),
}
_LEAST = {"MIN_BID_INCREMENT": 1, "MARKET_SHARE_LIMIT": 0, "TILE_COST": 0, "DISCARDED_TRAIN_DISCOUNT": 0}
_LAY_FIELDS = ("lay", "upgrade", "cost", "upgrade_cost", "cannot_reuse_same_hex")
_BUY_TRAIN = ("BuyTrain", "BuySingleTrainOfType", "SingleDepotTrainBuy")
_AUCTIONS = ("WaterfallAuction", "SelectionAuction", "ConcessionAuction", "SimpleDraft")
_STOCK_STEPS = ("BuySellParShares", "CompanyPendingPar", *_AUCTIONS)
_OPERATING_STEPS = (
    *("Track", "TrackAndToken", "Token", "Route", "Dividend", *_BUY_TRAIN, "IssueShares"),
    *("CorporateBuyShares", "CorporateSellShares"),
)
_STEPS: Mapping[str, tuple[list[tuple[str, ...]], tuple[str, ...]]] = {
    "Round::Auction": ([_AUCTIONS], (*_OPERATING_STEPS, "BuySellParShares")),
    "Round::Stock": ([("BuySellParShares",)], (*_OPERATING_STEPS, *_AUCTIONS)),
    "Round::Operating": ([("Track", "TrackAndToken"), ("Route",), ("Dividend",), _BUY_TRAIN], _STOCK_STEPS),
}
"""For each round, the steps that it needs (one of each group), and those that it cannot hold."""


def check(scope: Scope) -> Iterator[Flaw]:
    setup = scope.setup
    for name, value in setup.rules.items():
        yield from _constant(name, value)
    for lay in setup.rules.get("TILE_LAYS", ()):
        yield from _tile_lay(lay)
    yield from _end(scope)
    if not scope.code:
        for name in ("initial", "stock", "operating"):
            if spec := getattr(setup.rounds, name):
                yield from (Flaw(FATAL, "rounds", "", name, f"its {name} round {text}") for text in _round(name, spec))


def values_of(constant: str) -> list[str]:
    """The symbols that a rule constant may be. Empty where it is not a symbol."""
    examples = fields_of("rules")[constant].get("examples", ())
    return [*(example for example in examples if isinstance(example, str)), *_UNLISTED.get(constant, ())]


def _constant(name: str, value: Any) -> Iterator[Flaw]:
    if isinstance(value, str) and (known := values_of(name)) and value not in known:
        hint = did_you_mean(value, known) or f" Its values are {', '.join(known)}."
        yield Flaw(FATAL, "rules", "", name, f"the standard game has no {name} of {value!r}.{hint}", value)
    elif name in _LEAST and value < _LEAST[name]:
        yield Flaw(FATAL, "rules", "", name, f"{name} must be {_LEAST[name]} or more", remedy=ANY_CODE)


def _tile_lay(lay: Mapping[str, Any]) -> Iterator[Flaw]:
    for key, value in lay.items():
        if key not in _LAY_FIELDS:
            text = f"TILE_LAYS: nothing reads the key {key!r}.{did_you_mean(key, _LAY_FIELDS)}"
            yield Flaw(WRONG, "rules", "", "TILE_LAYS", text, key)
        elif key.endswith("cost") and (type(value) is not int or value < 0):
            yield Flaw(FATAL, "rules", "", "TILE_LAYS", f"TILE_LAYS: {key} must be a whole number, 0 or more")
        elif not key.endswith("cost") and value not in (True, False, None, "not_if_upgraded"):
            text = f"TILE_LAYS: {key} is true, false or :not_if_upgraded, not {value!r}"
            yield Flaw(FATAL, "rules", "", "TILE_LAYS", text, str(value))


def _end(scope: Scope) -> Iterator[Flaw]:
    setup = scope.setup
    own = (name[15:-1] for name in scope.code if name.startswith("game_end_check_"))
    known: dict[str, Any] = {"trigger": [*_END_TRIGGERS, *own], "timing": setup.rules.get("GAME_END_TIMING_PRIORITY")}
    for pair in setup.game_end.items():
        for (what, names), name in zip(known.items(), pair, strict=True):
            if names is not None and name not in names:
                text = f"the end {what} {name!r} does not exist.{did_you_mean(name, names)}"
                yield Flaw(FATAL, "game_end", "", "", text, name)
    ends = setup.game_end.keys() - ({"bank"} if setup.money.bank is None else set())
    if scope.knows("game_end") and ends <= {"bankrupt", "all_closed", "fixed_round"}:
        yield Flaw(ODD, "game_end", "", "", "nothing ends a game that goes well", remedy="end|round")


def _round(name: str, spec: RoundSpec) -> Iterator[str]:
    """What is amiss in a round that is built from the standard steps."""
    kinds = {"initial": ("Auction", "Draft", "Stock"), "stock": ("Stock",), "operating": ("Operating",)}[name]
    if spec.name.removeprefix("Round::") not in kinds:
        yield f"must be a Round::{kinds[0]}, not a {spec.name}"
        return
    steps = [step.name.removeprefix("Step::") for step in spec.steps]
    needed, strangers = _STEPS.get(spec.name, _STEPS["Round::Auction"])
    yield from (f"has no Step::{choice[0]}" for choice in needed if not any(step in steps for step in choice))
    yield from (f"cannot hold Step::{step}" for step in steps if step in strangers)
    if "Route" in steps and "Dividend" in steps[: steps.index("Route")]:
        yield "has Step::Dividend before Step::Route"
