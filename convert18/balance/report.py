"""A balance report as people read it: tables of text, and a page with charts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from convert18.balance.layout import TABLES, Column, Table
from convert18.balance.tallies import Figure, Figures

_COLORS = ("#1d4f7c", "#d9730d")
_CHANGE = "change"


class Variant(NamedTuple):
    name: str
    games: int
    figures: Figures


class Grid(NamedTuple):
    """One table, in text."""

    table: Table
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Report:
    variants: Sequence[Variant]
    player: str
    """Who played, in words."""
    circumstances: str
    """The seeds, the player counts and the optional rules, in words."""
    difference: Figures | None = None

    @property
    def labels(self) -> list[str]:
        return ["A", "B"] if self.difference else [""]

    @property
    def notes(self) -> list[str]:
        compared = [
            "The change is B less A, over the seeds in which both have the figure. * marks one whose interval leaves "
            "out 0; about one in twenty does so by chance."
        ]
        return [
            f"Played by {self.player}. The figures are only as good as the player: people may play otherwise.",
            self.circumstances,
            "In brackets is the 95% interval of each mean or share.",
            *(compared if self.difference else ()),
        ]

    def grids(self) -> Iterator[Grid]:
        sides = [*zip(self.labels, (variant.figures for variant in self.variants), strict=True)]
        sides += [(_CHANGE, self.difference)] if self.difference else []
        for table in TABLES:
            rows = []
            for row in self._rows(table):
                for place, (label, figures) in enumerate(sides):
                    found = figures[table.key].get(row, {})
                    cells = [_cell(found.get(column.key), column, label == _CHANGE) for column in table.columns]
                    ranges = [_range(found.get("mean"))] if _has_range(table) else []
                    rows.append(["" if place else row, *filter(None, [label]), *cells, *ranges])
            headings = [table.rows, *([""] if self.difference else ()), *(column.heading for column in table.columns)]
            if rows:
                yield Grid(table, headings + ["Range"] * _has_range(table), rows)

    def page(self) -> str:
        """One self-contained page. Everything from a title is escaped."""
        from convert18.render.pages import templates

        sections = [(grid, list(self._charts(grid.table))) for grid in self.grids()]
        legend = list(zip(self.labels, self.variants, _COLORS, strict=False))
        return templates().get_template("balance.html").render(report=self, sections=sections, legend=legend)

    def _rows(self, table: Table) -> list[str]:
        return list(dict.fromkeys(row for variant in self.variants for row in variant.figures[table.key]))

    def _charts(self, table: Table) -> Iterator[tuple[str, str]]:
        from convert18.render.interval_charts import Estimate, interval_chart

        rows = [row for row in self._rows(table) if (table.key, row) != ("length", "actions")]  # Of another scale.
        for column in table.columns:
            scale = 100 if column.is_share else 1
            estimates = [
                Estimate(row, color, scale * figure["value"], *(scale * end for end in figure["interval"] or ()))
                for variant, color in zip(self.variants, _COLORS, strict=False)
                for row in rows
                if (figure := variant.figures[table.key].get(row, {}).get(column.key))
            ]
            if estimates:
                name = f"{table.heading}: {column.heading}"
                yield column.heading, interval_chart(name, rows, estimates, "%" if column.is_share else "")


def _has_range(table: Table) -> bool:
    return table.columns[0].key == "mean"


def _range(figure: Figure | None) -> str:
    return "{:,.0f} to {:,.0f}".format(*figure["range"]) if figure and "range" in figure else ""


def _cell(figure: Figure | None, column: Column, is_change: bool) -> str:
    if figure is None:
        return "-"
    values = [(100 if column.is_share else 1) * value for value in (figure["value"], *(figure["interval"] or ()))]
    digits = 0 if column.is_share or max(map(abs, values)) >= 100 else 1
    middle, *ends = (f"{value:{'+' if is_change else ''}z,.{digits}f}" for value in values)
    mark = " *" if is_change and ends and (values[1] > 0 or values[2] < 0) else ""
    return middle + "%" * column.is_share + (f" ({ends[0]} to {ends[1]}){mark}" if ends else "")
