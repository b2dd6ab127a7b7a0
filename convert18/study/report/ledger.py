"""The tables of one step of a report, worded. A title's own figures come from the position, and need no code here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from convert18.engine import secrecy, trains
from convert18.engine.entities import BANK, Corporation, Entity, Operator, Player
from convert18.engine.narration import party
from convert18.engine.play.auction import BIDS
from convert18.engine.state import State
from convert18.engine.stock import market
from convert18.engine.trains import depot
from convert18.engine.trains.fleet import Train
from convert18.game import Game
from convert18.render.wording import cash
from convert18.study import standings
from convert18.study.figures import Figures, short_name

PLAYER_COLUMNS = ("Cash", "Worth", "Certs", "Debt")
SHARE_COLUMNS = ("IPO", "Treas.", "Market")
OPERATOR_COLUMNS = ("Cash", "Trains", "Tokens", "Size", "Par", "Ran")
LAST_COLUMN = "Companies"


class Row(NamedTuple):
    party: str
    cells: dict[str, str]
    """By heading. A player's shares are headed by their party."""
    president: str | None = None


class Ledger:
    def __init__(self, game: Game) -> None:
        self._state = game.state.scratch()
        self._position = game.position()
        for variable in self._secret_variables():
            self._position["variables"].pop(variable.name, None)
        self._figures = Figures(self._state, self._position)
        self.task: str = self._position["round"]["task"] or "act"
        self._sizes_vary = _sizes_vary(self._state)
        self.standings = standings.players(self._state)

    def players(self) -> Iterator[Row]:
        """In order of priority."""
        game = self._state
        for each in self.standings:
            cells = {
                "Cash": self._cash(each.cash),
                "Worth": self._cash(each.worth),
                "Certs": standings.certificates_text(game, each.player),
                LAST_COLUMN: "bankrupt" if each.player in game.bankrupt else self._companies(each.player),
            }
            yield Row(party(each.player), cells | self._figures.of(each.player))

    def operators(self) -> Iterator[Row]:
        """Those that operate in this round, in their order; and then the rest, by share price."""
        game = self._state
        order = {each: place for place, each in enumerate(game.order)} if game.round.kind == "operating" else {}
        for operator in sorted(self.in_play, key=lambda each: order.get(each, len(order))):
            if operator not in game.closed:
                yield self._operator(operator)

    @cached_property
    def in_play(self) -> list[Operator]:
        game, held = self._state, {name for each in self.standings for name in each.holdings}
        return [
            *(minor for minor in game.minors if game.owner[minor]),
            *market.by_share_price(game, (each for each in game.corporations if each in game.price)),
            *(
                each
                for each in game.corporations
                if each not in game.price and (each.id in held or each in game.floated)
            ),
        ]

    def bank(self) -> Iterator[tuple[str, str]]:
        game, facts = self._state, self._position
        funds = "unlimited" if game.rules.setup.money.bank is None else self._cash(facts["bank"]["cash"])
        yield "Bank", f"{funds} (broken)" if facts["bank"]["broken"] else funds
        yield from self._figures.of(BANK).items()
        yield from self._depot()
        if facts["bids"] and BIDS not in self._secret_variables():
            yield "Bids", ", ".join(f"{bid.bidder} {self._cash(bid.price)} on {bid.lot.id}" for bid in BIDS[game])

    def other_figures(self) -> Iterator[tuple[str, str]]:
        """The plain variables of the title's rules, under the rules' own names."""
        return ((each.label, each.text) for each in self._figures.variables() if each.is_plain)

    def _operator(self, operator: Operator) -> Row:
        game, facts = self._state, self._position["corporations"][operator.id]
        cell, owner, run = game.price.get(operator), game.owner[operator], game.last_run.get(operator)
        tokens = facts["tokens"]
        cells = {
            "Price": self._cash(cell.price) if cell else "",
            "Cash": self._cash(facts["cash"]),
            "Trains": ", ".join(self._train(train) for train in game.trains[operator]),
            "Tokens": f"{sum(not token['city'] for token in tokens)}/{len(tokens)}" if tokens else "",
            "Ran": self._cash(run.takings.revenue) if run else "",
            LAST_COLUMN: self._companies(operator),
        }
        if isinstance(operator, Corporation) and standings.has_shares_to_show(game, operator):
            cells |= self._shares(operator, facts)
        elif isinstance(owner, Player):
            cells[party(owner)] = "owns"
        return Row(party(operator), cells | self._figures.of(operator), facts["owner"])

    def _shares(self, corporation: Corporation, facts: dict[str, Any]) -> dict[str, str]:
        charter, par = self._state.charter[corporation], self._state.par.get(corporation)
        offering, treasury = facts.get("offering", 0), facts.get("treasury", 0)
        if not charter.separate_ipo:  # They are the same shares, which go by the name that says who is paid for them.
            offering, treasury = (0, treasury) if charter.capitalization == "incremental" else (offering, 0)
        percents = dict(zip(SHARE_COLUMNS, (offering, treasury, facts.get("pool", 0)), strict=True))
        percents |= {party(each.player): each.holdings.get(corporation.id, 0) for each in self.standings}
        cells = {heading: f"{percent}%" for heading, percent in percents.items() if percent}
        at_par = {"Par": self._cash(par.price)} if par and offering and not charter.always_market_price else {}
        return cells | at_par | ({"Size": str(charter.total_shares)} if self._sizes_vary else {})

    def _depot(self) -> Iterator[tuple[str, str]]:
        game, offered = self._state, depot.on_offer(self._state)
        endless = {train.name for train in game.rules.setup.trains if train.count is None}
        new, discarded = (Counter(train.front.name for train in pile) for pile in (game.upcoming, game.discarded))

        def left(name: str) -> str:
            return "" if name in endless else f" ({new[name]} left)"

        def told(train: Train) -> str:
            name = train.front.name
            sides = " or ".join(f"{side.name} at {self._cash(side.price)}" for side in depot.sides(game, train))
            return sides + (f" ({discarded[name]} discarded)" if train in game.discarded else left(name))

        if offered:
            yield "Trains for sale", "; ".join(map(told, offered))
        on_sale = {train.front.name for train in offered if train not in game.discarded}
        if later := [name if name in endless else f"{name} ({new[name]})" for name in new if name not in on_sale]:
            yield "To come", ", ".join(later)

    def _secret_variables(self) -> list[Any]:
        return [variable for secret in secrecy.in_force(self._state) for variable in secret.variables]

    def _train(self, train: Train) -> str:
        return trains.model(self._state, train).name + (" (obsolete)" if train in self._state.obsolete else "")

    def _companies(self, holder: Entity) -> str:
        return ", ".join(map(short_name, self._state.privates[holder]))

    def _cash(self, amount: int) -> str:
        return cash(self._state.rules.setup, amount)


def _sizes_vary(game: State) -> bool:
    """Whether any corporation has, or was printed with, other than ten shares."""
    printed = (100 // card.price_percent for card in game.rules.setup.corporations if card.price_percent)
    return {*printed, *(game.charter[each].total_shares for each in game.corporations)} != {10}


def market_markers(game: State) -> list[tuple[str, str]]:
    """Each marker's cell and party. In a cell, the one that operates first comes first."""
    listed = (each for each in game.corporations if each in game.price)
    return [(game.price[each].id, party(each)) for each in market.by_share_price(game, listed)]
