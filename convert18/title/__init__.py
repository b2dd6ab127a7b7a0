"""Title data: the JSON format, its typed and frozen model, the tile language and hex geometry."""

from convert18.title.board import Hex, TileSupply
from convert18.title.conditions import Condition, Gap
from convert18.title.data import Meta, OptionalRule, RuleCode, TitleData
from convert18.title.entities import Ability, Company, Corporation, Minor, Operator
from convert18.title.geometry import Axes
from convert18.title.library import Library, UnknownTitle
from convert18.title.market import Cell, Market
from convert18.title.references import BrokenReference, broken_references
from convert18.title.setup import Money, Rounds, RoundSpec, Setup, StepSpec
from convert18.title.tile import Tile
from convert18.title.tile_language import TileSyntaxError, format_tile, parse_tile
from convert18.title.trains import Distance, Event, Phase, Train
from convert18.title.validation import FORMAT_VERSION, schema_faults, validate
from convert18.title.writer import dumps

__all__ = [
    "FORMAT_VERSION",
    "Ability",
    "Axes",
    "BrokenReference",
    "Cell",
    "Company",
    "Condition",
    "Corporation",
    "Distance",
    "Event",
    "Gap",
    "Hex",
    "Library",
    "Market",
    "Meta",
    "Minor",
    "Money",
    "Operator",
    "OptionalRule",
    "Phase",
    "RoundSpec",
    "Rounds",
    "RuleCode",
    "Setup",
    "StepSpec",
    "Tile",
    "TileSupply",
    "TileSyntaxError",
    "TitleData",
    "Train",
    "UnknownTitle",
    "broken_references",
    "dumps",
    "format_tile",
    "parse_tile",
    "schema_faults",
    "validate",
]
