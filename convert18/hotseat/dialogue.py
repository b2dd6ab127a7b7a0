"""The conversation with the people at the table."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from convert18.engine import journal, routes, trains
from convert18.engine.actions import Action, Priced, RunRoutes
from convert18.engine.entities import Operator, Player
from convert18.errors import IllegalAction
from convert18.hotseat import overview, questions
from convert18.hotseat.lookups import LOOKUPS, Lookups, run_summary, show_run
from convert18.hotseat.menu import Menu, Option
from convert18.hotseat.options import is_drawn_next, options
from convert18.hotseat.sight import Sight
from convert18.hotseat.table import Table
from convert18.hotseat.terminal import Terminal
from convert18.solver import BestRunAction

_COMMANDS = {
    "back": "Start this action again",
    "undo": "Go back to before the last decision that a person made",
    "quit": "Leave. The game is saved after every action.",
}
_HOW_TO_ANSWER = "Answer with the number or letter beside a choice, or the start of it."
_EARLIER_LINES = 8


class _StartOver(Exception):
    """Leave the questions about this action."""


class _Quit(Exception):
    pass


class Dialogue:
    def __init__(self, table: Table, terminal: Terminal) -> None:
        self.table, self.terminal = table, terminal
        self._told = table.game.state.journal
        self._viewer: Player | None = None  # Who was last at the screen.
        self._scene: tuple[object, ...] = ()  # The turn for which the position was last shown.

    def play(self) -> None:
        """Play until the game ends or the people leave. Every action is saved as it is taken."""
        table = self.table
        self.terminal.say(f"{_HOW_TO_ANSWER} At any question: {', '.join([*LOOKUPS, *_COMMANDS])}, help.")
        self._recall()
        try:
            while not table.game.finished:
                with suppress(_StartOver):  # From a question that a bot's deal has put.
                    self._turn()
        except (_Quit, EOFError):
            return
        finally:
            table.draw()
        self._show_result()

    def _turn(self) -> None:
        table = self.table
        if table.waits_for_people:
            table.draw()
            self._person_acts()
        elif action := table.bots_choice():
            self._scene = ()
            if self._is_agreed(action):
                table.take(action)
        else:
            self.terminal.say(f"{table.game.acting} has no legal action.")
            raise _Quit
        for line in journal.lines(table.game.state, self._told):
            self.terminal.say(f"  {line}")
        self._told = table.game.state.journal

    def _recall(self) -> None:
        """The last lines of the log, or all of the set-up."""
        for line in self.table.game.log[-_EARLIER_LINES if self.table.actions else 0 :]:
            self.terminal.say(f"  {line}")

    def _seat(self, player: Player) -> Sight:
        """Give the screen to a person. While there are secrets, nobody finds the last one's still on it."""
        if player is not self._viewer and self.table.has_secrets_between_people:
            self.terminal.hand_over(f"Only {player} may look. Press Enter> ")
            self._recall()
            self._scene = ()
        self._viewer = player
        return Sight(self.table.game, player)

    def _person_acts(self) -> None:
        game = self.table.game
        assert game.decider
        sight, state = self._seat(game.decider), game.state
        scene = (state.round, state.turn, state.round_number, state.phase, state.operator, game.decider)
        if scene != self._scene:
            overview.show_position(self.terminal, sight, whole=False)
            self._scene = scene
        while self.table.game is game:  # Undo loads the game anew.
            try:
                if self._viewer is not game.decider:  # A rival has been asked about a deal.
                    self._seat(game.decider)
                action = self._choose_action(sight)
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
            sight = self._seat(rival)
            self.terminal.say(f"{action.entity} proposes to {questions.proposal(sight.state, action)}.")
            agreed = bool(self._pick(f"{rival}, do you agree?", [Option("no"), Option("yes")]))
        elif not (agreed := table.bot_agrees(action, rival)) and table.waits_for_people:
            self.terminal.say(f"{rival} does not agree.")
        if not agreed:
            table.note_refusal(rival)
        return agreed

    def _show_result(self) -> None:
        game = self.table.game
        sight = Sight(game, self._viewer or game.players[0])
        overview.show_position(self.terminal, sight, whole=False)
        names = {player.id: player for player in game.players}
        scores = ", ".join(f"{names[player]} {sight.money(score)}" for player, score in game.result().items())
        self.terminal.say("")
        self.terminal.say(f"The game is over. {scores}.")

    def _choose_action(self, sight: Sight) -> Action | dict[str, Any]:
        acting = self.table.game.acting
        left: Sequence[questions.Choice] = questions.choices(sight.state, self.table.choices(), acting)
        if not left:
            self._read(f"{acting} has no legal action: undo or quit")
            raise _StartOver
        self.terminal.say("")
        self.terminal.say(overview.task(sight, acting))
        while any(choice.answers for choice in left):
            branches = questions.branches(left)
            question = next(choice.answers[0].question for choice in left if choice.answers)
            if question == "Hex" and len(branches) == 1:
                place = 0
                self.terminal.say(f"On {next(iter(branches)).text}:")
            else:
                place = self._pick(str(acting) if question == "Action" else question, options(sight, branches))
            answer, left = list(branches.items())[place]
            if not is_drawn_next(answer, left):
                left = questions.settled(left)[1]  # The menu has named these.
        action = left[0].action
        if isinstance(action, BestRunAction):
            return self._choose_routes(sight, action)
        return self._choose_price(sight, action) if isinstance(action, Priced) else action

    def _pick(self, question: str, choices: Sequence[Option]) -> int:
        menu = Menu(choices)
        menu.show(self.terminal)
        while len(places := menu.meant_by(self._read(question, menu))) != 1:
            fitting = ", ".join(menu.keys[place] for place in places)
            problem = f"That fits {fitting}. " if places else ""
            self.terminal.say(f"{problem}Choose one of {menu.keys[0]} to {menu.keys[-1]}, or type help.")
        return places[0]

    def _choose_price(self, sight: Sight, action: Priced) -> Action:
        while len(action.prices) > 1:
            answer = self._read(f"Price, {questions.price_text(sight.state, action)}")
            digits = "".join(filter(str.isdecimal, answer))[:10]
            if digits and answer in (digits, sight.money(int(digits))) and int(digits) in action.prices:
                return action.at_price(int(digits))
            self.terminal.say("That is not one of the prices.")
        return action

    def _choose_routes(self, sight: Sight, action: RunRoutes) -> Action | dict[str, Any]:
        game, operator = sight.state, action.entity
        assert isinstance(operator, Operator)
        best = self.table.game.best_routes()
        show_run(self.terminal, sight, best)
        if self._pick("Run", [Option(f"accept {run_summary(sight, best)}"), Option("enter routes by hand")]) == 0:
            return best.action
        typed = []
        for train in trains.runnable(game, operator):
            name = routes.running_model(game, operator, train).name
            answer = self._read(f"The {name} train's stops, as hexes in order (nothing if it does not run)")
            if hexes := answer.upper().replace(",", " ").split():
                typed.append({"train": train.id, "hexes": hexes})
        return {"type": "run_routes", "entity": operator.file_id, "entity_type": operator.entity_type, "routes": typed}

    def _read(self, question: str, menu: Menu | None = None) -> str:
        """An answer, once any commands have been dealt with."""
        while True:
            answer = self.terminal.ask(f"{question}> ").strip()
            word, _, name = answer.partition(" ")
            lookup = LOOKUPS.get(word.casefold())
            match answer.casefold():
                case "quit" | "exit":
                    raise _Quit
                case "back":
                    raise _StartOver
                case "undo":
                    self.terminal.say("Undone." if self.table.undo() else "There is nothing to undo.")
                    self._told, self._scene = self.table.game.state.journal, ()
                    raise _StartOver
                case "help" | "?":
                    self._help()
                case _ if lookup and (not name or (lookup.argument and not (menu and menu.meant_by(answer)))):
                    assert self._viewer
                    sight = Sight(self.table.game, self._viewer)
                    lookup.answer(Lookups(self.table, self.terminal, sight), name.strip())
                case "" if menu and len(menu.options) > 1:
                    menu.show(self.terminal)
                case _:
                    return answer

    def _help(self) -> None:
        self.terminal.say(f"{_HOW_TO_ANSWER} Enter takes an only choice, or lists the choices again.")
        rows = [[f"{name} {each.argument}", each.meaning] for name, each in LOOKUPS.items()]
        self.terminal.table(["At any question", ""], [*rows, *_COMMANDS.items()])
