"""What one game adds to a balance report, read from its events."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from convert18.game import Game

Key = tuple[str, str, str]
"""A table, a row and a column."""


def measure(game: Game) -> dict[Key, float]:
    """A figure that the game does not have, such as the price of a private that nobody bought, is left out."""
    story = _Story()
    for event in game.events:
        story.follow(event)
    return {
        (table, row, column): float(value)
        for table, row, figures in _rows(game, story)
        for column, value in figures.items()
        if value is not None
    }


class _Story:
    def __init__(self) -> None:
        self.actions = 0
        self.rounds = Counter[str]()
        self.phases: dict[str, int] = {}
        self.floats: dict[str, int] = {}
        self.prices: dict[str, int] = {}
        self.presidents: dict[str, str] = {}
        self.revenues = Counter[str]()
        self.sales: dict[str, tuple[str, int]] = {}
        self.incomes = Counter[str]()

    def follow(self, event: Mapping[str, Any]) -> None:
        self.actions = event["action"]
        match event:
            case {"kind": "round_began", "name": name}:
                self.rounds[name.split()[0]] += 1
            case {"kind": "phase_began", "phase": phase}:
                self.phases.setdefault(phase, self.rounds["Operating"])
            case {"kind": "floated", "corporation": sym}:
                self.floats.setdefault(sym, self.rounds["Stock"])
            case {"kind": "started" | "price_moved", "corporation": sym, "price": price}:
                self.prices[sym] = price
            case {"kind": "operator_closed", "operator": sym} | {"kind": "merged", "absorbed": sym}:
                self.prices.pop(sym, None)
            case {"kind": "president_changed", "corporation": sym, "president": str(president)}:
                self.presidents[sym] = president
            case {"kind": "turn_began", "operator": sym, "president": president}:
                self.floats.setdefault(sym, self.rounds["Stock"])  # Some operate from the start.
                self.presidents[sym] = president or self.presidents.get(sym, "")
            case {"kind": "train_ran", "operator": sym, "revenue": revenue}:
                self.revenues[sym] += revenue
            case {"kind": "company_bought", "company": sym, "buyer": buyer} if buyer.startswith("player:"):
                self.sales.setdefault(sym, (buyer, event["price"]))
            case {"kind": "auction_won", "lot": lot, "bidder": buyer} if lot.startswith("company:"):
                self.sales.setdefault(lot.removeprefix("company:"), (buyer, event["price"]))
            case {"kind": "company_paid", "company": sym, "amount": amount}:
                self.incomes[sym] += amount


def _rows(game: Game, story: _Story) -> Iterator[tuple[str, str, Mapping[str, float | None]]]:
    setup, scores = game.state.rules.setup, game.result()
    ranked = sorted(scores.values(), reverse=True)
    winners = {f"player:{player}" for player, score in scores.items() if score == ranked[0]}

    yield "length", "rounds", {"mean": story.rounds.total()}
    yield "length", "stock rounds", {"mean": story.rounds["Stock"]}
    yield "length", "operating rounds", {"mean": story.rounds["Operating"]}
    yield "length", "actions", {"mean": story.actions}
    yield "end_reasons", game.end_reason or "unfinished", {"share": True}
    for phase in setup.phases:
        began = story.phases.get(phase.name)
        yield "phases", phase.name, {"reached": began is not None, "operating_round": began}

    yield "scores", "winner", {"mean": ranked[0]}
    yield "scores", "last", {"mean": ranked[-1]}
    yield "scores", "lead", {"mean": ranked[0] - ranked[1] if len(ranked) > 1 else None}
    yield "scores", "spread", {"mean": ranked[0] - ranked[-1]}
    for seat, player in enumerate(game.players, 1):
        figures = {"wins": f"player:{player.id}" in winners, "score": scores.get(player.id)}
        yield "seats", f"{seat} of {len(game.players)}", figures

    for sym in (card.sym for card in (*setup.corporations, *setup.minors)):
        yield "corporations", sym, {"floats": sym in story.floats}
        if sym in story.floats:
            president = story.presidents.get(sym)
            yield "corporations", sym, {"stock_round": story.floats[sym], "revenue": story.revenues[sym]}
            yield "corporations", sym, {"final_price": story.prices.get(sym)}
            yield "corporations", sym, {"president_wins": president in winners if president else None}
    for sym in (card.sym for card in setup.companies):
        yield "privates", sym, {"bought": sym in story.sales}
        if sym in story.sales:
            buyer, price = story.sales[sym]
            yield "privates", sym, {"price": price, "income": story.incomes[sym], "buyer_wins": buyer in winners}
