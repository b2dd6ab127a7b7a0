"""Rounds with no turns, in which every owner may act until they pass."""

from collections.abc import Iterable

from convert18.kit import Corporation, Entity, Pass, Player, State, Step, events, override, turns


def run_by(game: State, player: Entity) -> list[Corporation]:
    return [corporation for corporation in game.corporations if game.owner[corporation] is player]


def owners(game: State) -> list[Entity]:
    """The players who have a company, and then the other presidents."""
    presidents = (owner for each in game.corporations if isinstance(owner := game.owner[each], Player))
    return list(dict.fromkeys((*(player for player in game.players if game.privates[player]), *presidents)))


def first_to_act(game: State) -> Entity | None:
    return next((player for player in game.order if player not in game.passed), None)


class MeetingStep(Step):
    @override
    def actor(self, game: State) -> Entity | None:
        return first_to_act(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return game.order

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
