"""Lays a title out in Ruby files, as upstream does."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from convert18.export.output import STAMP, stamped
from convert18.export.ruby import values
from convert18.export.ruby.syntax import (
    Code,
    Symbol,
    block,
    comment,
    constant,
    keywords,
    literal,
    spread,
    symbol_keys,
    symbols,
)
from convert18.export.setup import standard_rules
from convert18.importer.base_game.tables import defaults
from convert18.importer.document import IN_SECTIONS, META_FIELDS
from convert18.title import TitleData

Sections = Mapping[str, Any]


class Table(NamedTuple):
    """A section that is one constant, which the engine reads through one method."""

    constant: str
    method: str
    value: Callable[[Any], Any]


TABLES = {
    "game_end": Table("GAME_END_CHECK", "game_end_check_values", symbols),
    "market": Table("MARKET", "game_market", values.market),
    "phases": Table("PHASES", "game_phases", values.phases),
    "trains": Table("TRAINS", "game_trains", values.trains),
    "companies": Table("COMPANIES", "game_companies", values.companies),
    "corporations": Table("CORPORATIONS", "game_corporations", values.operators),
    "minors": Table("MINORS", "game_minors", values.operators),
    "tiles": Table("TILES", "game_tiles", values.tiles),
    "hexes": Table("HEXES", "game_hexes", values.hexes),
}
_ROUND_METHODS = {"initial": "init_round", "stock": "stock_round", "operating": "operating_round(round_num)"}
_OWN_CONSTANT = re.compile(r"(?!(BEGIN|END|META|\w+_CLASS)\Z)[A-Z][A-Z0-9_]*")


class RubySource:
    """`seatings` has the sections for each player count, first those that the plain constants are to hold."""

    def __init__(self, title: TitleData, rules: Sequence[str], seatings: Mapping[int, Sections]) -> None:
        self._title, self._rules, self._seatings = title, rules, seatings
        self._usual = next(iter(seatings.values()))
        self._methods: list[str] = []
        self.left_out: list[str] = []
        words = re.findall("[a-z0-9]+", title.folder.lower().removeprefix("g_")) or ["title"]
        self.folder = "_".join(["g", *words])
        self._module = _module_name(title.name, words)
        self.files = self._files()

    def _files(self) -> dict[str, str]:
        entities = block("module Entities", self._tables("companies", "corporations", "minors"))
        board = block("module Map", [*self._grid(), *self._tables("tiles", "hexes")])
        game = block("class Game < Game::Base", self._game())
        return {
            f"{self.folder}.rb": self._file(""),
            f"{self.folder}/meta.rb": self._file(block("module Meta", self._meta()), "../meta"),
            f"{self.folder}/entities.rb": self._file(entities),
            f"{self.folder}/map.rb": self._file(board),
            f"{self.folder}/game.rb": self._file(game, "entities", "map", "meta", "../base"),
        }

    def _file(self, body: str, *needs: str) -> str:
        for module in (self._module, "Game", "Engine"):
            body = block(f"module {module}", [body])
        requires = "\n".join(f"require_relative '{name}'" for name in needs)
        paragraphs = ["# frozen_string_literal: true", f"# Written by {STAMP}", requires, body]
        return stamped("\n\n".join(filter(None, paragraphs)) + "\n")

    def _meta(self) -> Iterator[str]:
        title, meta = self._title, self._title.document.get("meta", {})
        stated = {
            "GAME_TITLE": title.name if title.name != self._module[1:] else None,
            "GAME_ALIASES": list(title.meta.aliases),
            **{name: meta.get(key) for name, key in META_FIELDS.items() if key not in ("depends_on", "mutex_rules")},
        }
        stated |= {name: symbols(stated[name]) for name in ("DEV_STAGE", "GAME_PUBLISHER")}
        yield "include Game::Meta"
        yield "\n".join(constant(name, value) for name, value in stated.items() if value)
        yield constant("PLAYER_RANGE", [min(self._seatings), max(self._seatings)])
        if built_in := [rule for rule in title.optional_rules if rule.sym in self._rules]:
            cards = [
                {"sym": Symbol(r.sym), "short_name": r.short_name, "desc": r.desc, "hidden": True} for r in built_in
            ]
            heading = "# These are always in force. They are listed so that game files may name them."
            yield f"{heading}\n{constant('OPTIONAL_RULES', list(map(symbol_keys, cards)))}"

    def _game(self) -> Iterator[str]:
        standard, rules = standard_rules(), self._usual["rules"] or {}
        yield f"include_meta({self._module}::Meta)\ninclude Entities\ninclude Map"
        yield "\n".join(self._money())
        yield "\n".join(constant(name, values.rule(name, v)) for name, v in rules.items() if v != standard.get(name))
        yield from self._tables("game_end", "market", "phases", "trains")
        yield from self._constants()
        yield from self._methods
        yield self._market_method()
        yield from self._rounds()
        if names := [item.name for item in self._title.rule_code]:
            yield comment(f"The title's rule code is not here: {', '.join(names)}")

    def _money(self) -> Iterator[str]:
        money = {count: self._seatings[count]["money"] for count in sorted(self._seatings)}
        limits = {
            int(count): {int(size): inner for size, inner in limit.items()} if isinstance(limit, Mapping) else limit
            for count, limit in self._usual["money"].get("cert_limits", {}).items()
        }
        is_table = bool(limits)
        limits |= {n: each["cert_limit"] for n, each in money.items() if not isinstance(limits.get(n), Mapping)}
        limits = {count: limit for count, limit in limits.items() if limit is not None} or dict.fromkeys(money)
        yield constant("BANK_CASH", _one_if_alike({count: values.bank(each["bank"]) for count, each in money.items()}))
        yield constant("STARTING_CASH", {count: each["starting_cash"] for count, each in money.items()})
        yield constant("CERT_LIMIT", _one_if_alike(limits) if len(limits) == len(money) and not is_table else limits)

    def _grid(self) -> Iterator[str]:
        grid = self._usual["grid"]
        yield "\n".join(constant(key.upper(), symbols(value)) for key, value in grid.items())
        yield constant("LOCATION_NAMES", self._usual["location_names"] or {})
        if hidden := {place["id"]: True for place in self._usual["hexes"] if place.get("hide_location_name")}:
            yield constant("HEXES_HIDE_LOCATION_NAMES", hidden)

    def _tables(self, *sections: str) -> Iterator[str]:
        """Where player counts differ there is a constant for each value, and a method that chooses."""
        for section in sections:
            name, method, value = TABLES[section]
            counts_by_value: dict[str, list[int]] = {}
            for count, seating in self._seatings.items():
                counts_by_value.setdefault(repr(seating[section]), []).append(count)
            _, *others = counts_by_value.values()
            if self._usual[section] or others or section != "minors":
                yield constant(name, value(self._usual[section]))
            choices = []
            for counts in others:
                variant = f"{name}_FOR_{counts[0]}_PLAYERS"
                yield constant(variant, value(self._seatings[counts[0]][section]))
                choices.append(f"when {', '.join(map(str, counts))} then self.class::{variant}")
            if choices:
                choice = "\n".join(["case @players.size", *choices, f"else self.class::{name}", "end"])
                self._methods.append(block(f"def {method}", [choice]))

    def _constants(self) -> Iterator[str]:
        taken = IN_SECTIONS | standard_rules().keys() | defaults().meta.keys()
        in_code = []
        for name, value in (self._usual["constants"] or {}).items():
            if not _OWN_CONSTANT.fullmatch(name):
                in_code.append(name)
            elif re.sub(r"_FOR_\d+_PLAYERS$", "", name) not in taken:
                yield constant(name, values.other_constant(name, value))
        if in_code:
            self.left_out.append(f"data in rule code: {', '.join(in_code)}")

    def _market_method(self) -> str:
        shape = {key: value for key, value in self._usual["market"].items() if key != "rows" and value}
        if not shape:
            return ""
        arguments = [
            "game_market",
            "self.class::CERT_LIMIT_TYPES",
            "multiple_buy_types: self.class::MULTIPLE_BUY_TYPES",
            "sold_out_top_row_movement: self.class::SOLD_OUT_TOP_ROW_MOVEMENT",
            keywords(symbols(shape)),
        ]
        return block("def init_stock_market", [spread("StockMarket.new(", arguments, ")")])

    def _rounds(self) -> Iterator[str]:
        for kind, method in _ROUND_METHODS.items():
            spec = (self._usual["rounds"] or {}).get(kind)
            stated = [part["name"] for part in (spec, *spec["steps"])] if spec else []
            standard = [_namesake(name, "Step" if place else "Round") for place, name in enumerate(stated)]
            if not spec or not all(standard):
                if self._title.rule_code or spec:
                    self.left_out.append(f"the {kind} round, which is rule code: the standard one stands in")
                continue
            if standard != stated:
                self.left_out.append(f"the {kind} round's own classes: the standard ones of the same names stand in")
            steps = [_step(name, step.get("options")) for name, step in zip(standard[1:], spec["steps"], strict=True)]
            options = symbol_keys(spec.get("options", {}))
            options |= {Symbol("round_num"): Code("round_num")} if kind == "operating" else {}
            closing = f", {keywords(options)}" if options else ""
            call = spread(f"Engine::{standard[0]}.new(self, [", steps, f"]{closing})")
            yield block(f"def {method}", [call])


def _step(name: str, options: Mapping[str, Any] | None) -> str:
    return literal([Code(f"Engine::{name}"), symbol_keys(options)] if options else Code(f"Engine::{name}"))


def _namesake(name: str, kind: str) -> str:
    """The engine's own step or round with a class's last name, if there is one."""
    last = name.rpartition("::")[2]
    return f"{kind}::{last}" if last in (defaults().steps if kind == "Step" else defaults().rounds) else ""


def _module_name(name: str, words: Sequence[str]) -> str:
    """The site finds a title's folder from its module: G18AL is in g_18_al."""
    as_named = "G" + re.sub("[^A-Za-z0-9]", "", name)
    leads_to = re.sub("(.)([A-Z]+)", r"\1_\2", f"g_{as_named[1:]}").replace("__", "_", 1).lower()
    return as_named if leads_to == "_".join(["g", *words]) else "G" + "".join(word.capitalize() for word in words)


def _one_if_alike(by_count: Mapping[int, Any]) -> Any:
    first, *others = by_count.values()
    return first if all(other == first for other in others) else by_count
