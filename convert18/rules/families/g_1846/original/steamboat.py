"""The Steamboat Company: while a player owns it, each operating round opens with the placing of its markers."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Assign,
    AssignStep,
    Company,
    Entity,
    Offers,
    Operator,
    Pass,
    Player,
    RoundVar,
    Rulebook,
    State,
    abilities,
    company_steps,
    markers,
    operating_round,
    override,
    standard,
)

_CHOOSING = RoundVar[Company | None](None)


def rules(book: Rulebook) -> None:
    book.use_steps(Assign=_MarkerStep)
    book.replace(operating_round.begin_turns, _place_markers_first)
    book.adjust(abilities.occasion_holds, _is_opening)
    book.adjust(company_steps.assignable_operators, _independents_too)


def _independents_too(game: State, company: Entity, usual: Sequence[Operator]) -> Sequence[Operator]:
    return [*(minor for minor in game.minors if minor in game.floated), *usual]


def _is_opening(game: State, ability: Ability, time: str, usual: bool | None) -> bool | None:
    """The start of the round lasts for just as long as the choice does."""
    return _CHOOSING[game] is not None if time == "or_start" else usual


def _place_markers_first(game: State) -> None:
    steamboat = game.rules.companies["SC"]
    if game.order and isinstance(game.owner[steamboat], Player):
        _CHOOSING[game] = steamboat
    else:
        standard(operating_round.begin_turns)(game)


class _MarkerStep(AssignStep):
    @override
    def actor(self, game: State) -> Entity | None:
        return _CHOOSING[game] or super().actor(game)

    @override
    def waits(self, game: State) -> bool:
        return _CHOOSING[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Assign, Pass) if entity is _CHOOSING[game] else super().offers(game, entity)

    def has_choice_left(self, game: State, company: Entity) -> bool:
        if abilities.usable(game, company, "assign_hexes"):
            return True
        others = (
            each
            for each in company_steps.assignable_operators(game, company)
            if not markers.is_marked(game, each, company.id)
        )
        return bool(abilities.usable(game, company, "assign_corporation")) and any(others)

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        super().on_assign(game, action)
        if _CHOOSING[game] and not self.has_choice_left(game, action.entity):
            self.start_operations(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} leaves its markers as they are", action.entity)
        self.start_operations(game)

    def start_operations(self, game: State) -> None:
        _CHOOSING[game] = None
        standard(operating_round.begin_turns)(game)
