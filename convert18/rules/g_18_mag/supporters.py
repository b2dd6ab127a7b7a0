"""Supporters, each of which helps one of its owner's minors once in an operating round."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Ability,
    Action,
    BuyTrain,
    ChooseAbility,
    Company,
    Minor,
    Operator,
    RoundVar,
    Rulebook,
    RunRoutes,
    State,
    Train,
    TrainModel,
    abilities,
    as_operator,
    faults,
    laying,
    money,
    routes,
    snapshot,
    trains,
)
from convert18.mechanics import special_steps
from convert18.rules.g_18_mag import building, rail_cars

_LENGTHENED = RoundVar[tuple[Train, TrainModel] | None](None)  # With what it was before. The next run undoes it.

_GRANT = 10


def add_to(book: Rulebook) -> None:
    book.use_steps(SpecialChoose=special_steps.SpecialChooseStep)
    if not book.has_option("supporters"):
        return
    book.replace(special_steps.ability_choices, _choices)
    book.after(special_steps.make_choice, _help)
    book.adjust(snapshot.move_words, _in_words)
    book.after_taking(RunRoutes, _shorten)
    book.replace(laying.waits_for_track, _waits_for_free_upgrade)
    book.forbid(BuyTrain, _discount_objection)


def _choices(game: State, ability: Ability) -> Sequence[str]:
    """The supporter with no choices on its card lengthens a train."""
    if game.operator is None or not (isinstance(game.operator, Minor) or game.trusting):
        return ()
    return list(
        ability.extras["choices"] or {trains.model(game, train).name: None for train in game.trains[game.operator]}
    )


def _help(game: State, ability: Ability, choice: str) -> None:
    operator = as_operator(game.operator)
    if choice == "claim":
        money.pay(game, BANK, _GRANT, operator)
        game.note("{} gets {:$} from {}", operator, _GRANT, ability.holder)
    elif choice == "virtual_token":
        building.TERRAIN_IS_FREE[game] = True
    else:
        train = next(each for each in game.trains[operator] if trains.model(game, each).name == choice)
        model = trains.model(game, train)
        _LENGTHENED[game] = train, model
        trains.amend(game, train, name=f"{model.name}+1", distance=rail_cars.with_more_towns(model, 1))


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, ChooseAbility):
        return usual
    (ability,) = game.abilities[action.entity]
    return f"use {action.entity}", ability.extras["choices"].get(
        action.choice, f"one more town for the {action.choice}"
    )


def _shorten(game: State, action: RunRoutes) -> None:
    if lengthened := _LENGTHENED[game]:
        if rail_cars.PLUS in rail_cars.HIRED[game] and _comes_before_a_long_route(game, lengthened[0]):
            faults.SITE_FAULT[game] = "it cannot measure a supporter's longer train against a rail car"
        game.train_models[lengthened[0]] = lengthened[1]
        _LENGTHENED[game] = None


def _comes_before_a_long_route(game: State, train: Train) -> bool:
    """The site measures the routes in turn, until one needs the rail car."""
    measured = (route for route in routes.TAKINGS[game].routes if route.train is train or rail_cars.is_long(route))
    return next((route.train is train for route in measured), False)


def _waits_for_free_upgrade(game: State, minor: Operator, usual: bool) -> bool:
    owner = game.owner[minor]
    held = game.privates[owner] if owner and "green" in game.phase.tiles else ()
    return usual or any(abilities.usable(game, each, "tile_lay") for each in held)


def _discount_objection(game: State, action: BuyTrain) -> str | None:
    is_refused = isinstance(action.entity, Company) and action.train is not game.upcoming[0]
    return "18xx.games gives the discount only on the train at the top of the depot" if is_refused else None
