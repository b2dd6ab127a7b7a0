"""Whether a game that was played by the rules comes out the same when it is loaded as 18xx.games loads it."""

from contextlib import suppress

from convert18.errors import IllegalAction
from convert18.game import Game, reloaded_on_trust
from convert18.records import Header


def loading_fault(game: Game) -> str | None:
    """The site skips checks as it loads, and with them whatever it would have worked out on the way."""
    with suppress(IllegalAction):
        if reloaded_on_trust(game).snapshot() == game.snapshot():
            return None
    record = game.record()
    header, actions = Header.of(record), record["actions"]
    played, loaded = Game(game.title, header), Game(game.title, header)
    for action in actions:
        played.apply(action)
        try:
            loaded.apply(action, trust=True)
        except IllegalAction as refusal:
            return str(refusal)
        found = loaded.snapshot()
        if fields := [field for field, value in played.snapshot().items() if found[field] != value]:
            return f"action {action['id']}: it leads to other {', '.join(fields)}"
    return "it ends otherwise than it was played"
