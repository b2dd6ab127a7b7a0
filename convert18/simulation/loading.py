"""Whether a game that was played by the rules comes out the same when it is loaded as 18xx.games loads it."""

from convert18.errors import IllegalAction
from convert18.game import Game
from convert18.records import Header


def loading_fault(game: Game) -> str | None:
    """The site skips checks as it loads, and with them whatever it would have worked out on the way."""
    record = game.record()
    header, actions = Header.of(record), record["actions"]
    try:
        if Game(game.title, header, past=[(action, True) for action in actions]).snapshot() == game.snapshot():
            return None
    except IllegalAction as refusal:
        return str(refusal)
    played, loaded = Game(game.title, header), Game(game.title, header)
    for action in actions:
        played.apply(action)
        loaded.apply(action, trust=True)
        found = loaded.snapshot()
        if fields := [field for field, value in played.snapshot().items() if found[field] != value]:
            return f"action {action['id']}: it leads to other {', '.join(fields)}"
    return "it ends otherwise than it was played"
