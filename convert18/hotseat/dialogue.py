"""The conversation with the people at the table."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Protocol

from convert18.engine import journal, money, routes, trains
from convert18.engine.actions import Action, Priced, RunRoutes
from convert18.engine.entities import BANK, Operator
from convert18.engine.trains import depot
from convert18.errors import IllegalAction
from convert18.hotseat.questions import answers, price_text, proposal
from convert18.hotseat.table import Table
from convert18.study import standings

HELP = "Answer with a number, or the start of a choice. At any question: back, undo, show, log, quit."
_LOG_LINES = 30


class Terminal(Protocol):
    def say(self, line: str) -> None: ...
    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None: ...
    def ask(self, prompt: str) -> str: ...


class _StartOver(Exception):
    """Leave the questions about this action."""


class _Quit(Exception):
    pass


class Dialogue:
    def __init__(self, table: Table, terminal: Terminal) -> None:
        self.table, self.terminal = table, terminal
        self._told = table.game.state.journal

    def play(self) -> None:
        """Play until the game ends or the people leave. Every action is saved as it is taken."""
        table = self.table
        self.terminal.say(HELP)
        try:
            while not table.game.finished:
                with suppress(_StartOver):  # From a question that a bot's deal has put.
                    self._turn()
        except (_Quit, EOFError):
            return
        finally:
            table.draw()
        self.show_position()

    def _turn(self) -> None:
        table = self.table
        if table.waits_for_people:
            table.draw()
            self.show_position()
            self._person_acts()
        elif action := table.bots_choice():
            if self._is_agreed(action):
                table.take(action)
        else:
            self.terminal.say(f"{table.game.acting} has no legal action.")
            raise _Quit
        for line in journal.lines(table.game.state, self._told):
            self.terminal.say(f"  {line}")
        self._told = table.game.state.journal

    def _person_acts(self) -> None:
        before = self.table.game
        while self.table.game is before:  # Undo loads the game anew.
            try:
                action = self._choose_action()
                if not self._is_agreed(action):
                    continue
                self.table.take(action)
            except _StartOver:
                continue
            except IllegalAction as refusal:
                self.terminal.say(str(refusal))
            else:
                return

    def _is_agreed(self, action: Action | dict[str, Any]) -> bool:
        """Ask whoever must agree to a deal. What bots refuse each other is not told."""
        if not isinstance(action, Action) or action.consent is None:
            return True
        table, rival = self.table, action.consent
        if table.is_person(rival):
            self.terminal.say(f"{action.entity} proposes: {proposal(table.game.state, action)}.")
            agreed = self._pick(f"{rival}, do you agree?", ["no", "yes"]) == "yes"
        elif not (agreed := table.bot_agrees(action, rival)) and table.waits_for_people:
            self.terminal.say(f"{rival} does not agree.")
        if not agreed:
            table.note_refusal(rival)
        return agreed

    def show_position(self) -> None:
        game, terminal = self.table.game.state, self.terminal
        terminal.say("")
        offered = [
            f"{model.name} for {money.as_text(game, model.price)}"
            for train in depot.on_offer(game)
            for model in depot.sides(game, train)
        ]
        bank = money.as_text(game, game.cash[BANK])
        terminal.say(f"{standings.round_name(game)}, phase {game.phase.name}. Bank {bank}.")
        terminal.say(f"Trains in the depot: {', '.join(offered) or 'none'}.")
        players = [
            [each.player, each.cash, each.worth, standings.holdings_text(each.holdings), " ".join(each.companies)]
            for each in standings.players(game)
        ]
        terminal.table(["Player", "Cash", "Worth", "Shares", "Companies"], players)
        operators = [
            [
                each.operator,
                each.president,
                each.cash,
                each.price,
                each.market_percent,
                " ".join(each.trains),
                each.tokens_left,
                each.loans or None,
                " ".join(each.companies),
            ]
            for each in standings.operators(game)
        ]
        if operators:
            terminal.table(
                ["Corporation", "President", "Cash", "Price", "Market %", "Trains", "Tokens", "Loans", "Companies"],
                operators,
            )

    def _choose_action(self) -> Action | dict[str, Any]:
        game = self.table.game
        left = [(action, answers(game.state, action, game.acting)) for action in self.table.choices()]
        if not left:
            self._read(f"{game.acting} has no legal action: undo or quit")
            raise _StartOver
        depth = 0
        while depth < len(left[0][1]):
            question = f"{game.acting}" if depth == 0 else left[0][1][depth][0]
            options = list(dict.fromkeys(given[depth][1] for _, given in left if depth < len(given)))
            chosen = options[0] if depth and len(options) == 1 else self._pick(question, options)
            left = [(action, given) for action, given in left if given[depth:] and given[depth][1] == chosen]
            depth += 1
        action = left[0][0]
        if isinstance(action, RunRoutes):
            return self._choose_routes(action)
        return self._choose_price(action) if isinstance(action, Priced) else action

    def _pick(self, question: str, options: Sequence[str]) -> str:
        for number, option in enumerate(options, 1):
            self.terminal.say(f"{number:>4}  {option}")
        while True:
            answer = self._read(question).casefold()
            matching = [option for number, option in enumerate(options, 1) if answer == str(number)]
            matching = matching or [
                option for option in options if answer in (option.casefold(), option.casefold().split()[0])
            ]
            matching = matching or [option for option in options if option.casefold().startswith(answer)]
            if len(matching) == 1:
                return matching[0]
            self.terminal.say(f"Choose one of 1 to {len(options)}. {HELP}")

    def _choose_price(self, action: Priced) -> Action:
        while len(action.prices) > 1:
            answer = self._read(f"Price, {price_text(self.table.game.state, action)}")
            if answer.isdecimal() and len(answer) < 10 and int(answer) in action.prices:
                return action.at_price(int(answer))
            self.terminal.say("That is not one of the prices.")
        return action

    def _choose_routes(self, action: RunRoutes) -> Action | dict[str, Any]:
        game, operator = self.table.game, action.entity
        assert isinstance(operator, Operator)
        best = game.best_routes()
        for run in best.runs:
            self.terminal.say(f"  {run.train} train, {money.as_text(game.state, run.revenue)}: {' '.join(run.stops)}")
        if best.forfeit:
            self.terminal.say(f"  less {money.as_text(game.state, best.forfeit)} that is forfeited")
        accept = f"accept the best run{'' if best.optimal else ' found'}, {money.as_text(game.state, best.paid)}"
        if best.subsidy:
            accept += f" and a subsidy of {money.as_text(game.state, best.subsidy)}"
        if self._pick("Run", [accept, "enter routes by hand"]) == accept:
            return best.action
        typed = []
        for train in trains.runnable(game.state, operator):
            name = routes.running_model(game.state, operator, train).name
            if (
                hexes := self._read(f"The hexes of the {name} train's stops, in order (nothing if it does not run)")
                .upper()
                .replace(",", " ")
                .split()
            ):
                typed.append({"train": train.id, "hexes": hexes})
        return {"type": "run_routes", "entity": operator.file_id, "entity_type": operator.entity_type, "routes": typed}

    def _read(self, question: str) -> str:
        """An answer, once any commands have been dealt with."""
        while True:
            answer = self.terminal.ask(f"{question}> ").strip()
            match answer.casefold():
                case "quit" | "exit":
                    raise _Quit
                case "back":
                    raise _StartOver
                case "undo":
                    self.terminal.say("Undone." if self.table.undo() else "There is nothing to undo.")
                    self._told = self.table.game.state.journal
                    raise _StartOver
                case "show":
                    self.show_position()
                case "log":
                    for line in self.table.game.log[-_LOG_LINES:]:
                        self.terminal.say(f"  {line}")
                case "help" | "?":
                    self.terminal.say(HELP)
                case _:
                    return answer
