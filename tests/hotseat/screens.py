from convert18.hotseat.menu import Menu
from convert18.hotseat.options import options
from convert18.hotseat.questions import branches, choices
from convert18.hotseat.sight import Sight


class Screen:
    """A terminal that gives these answers and then quits, and keeps all that was on it."""

    width = 80

    def __init__(self, *answers):
        self.answers, self.said = list(answers), []

    def say(self, line):
        self.said.append(line)

    def table(self, headings, rows):
        self.said += [" | ".join("" if cell is None else str(cell) for cell in row) for row in (headings, *rows)]

    def ask(self, prompt):
        self.said.append(prompt)
        return self.answers.pop(0) if self.answers else "quit"

    def hand_over(self, prompt):
        self.said += ["\f", prompt]

    @property
    def text(self):
        return "\n".join(self.said)


def reachable(game, actions):
    """The actions that some answers lead to, where no menu on the way has two lines that read alike."""
    sight = Sight(game, game.decider)

    def explore(left):
        if not any(choice.answers for choice in left):
            yield left[0].action
            return
        found = branches(left)
        menu = Menu(options(sight, found))
        assert len({option.text for option in menu.options}) == len(found), menu.options
        assert [menu.meant_by(key) for key in menu.keys] == [[place] for place in range(len(found))]
        for rest in found.values():
            yield from explore(rest)

    return list(explore(choices(sight.state, actions, game.acting)))
