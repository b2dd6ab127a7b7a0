"""18NY, second edition: a station in New York costs extra, and the last trains earn most from red areas."""

from dataclasses import replace

from convert18.kit import (
    Allowance,
    Hex,
    LayTile,
    Operator,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    events,
    money,
    routes,
    stations,
    trains,
)
from convert18.mechanics.places import hex_named
from convert18.rules.families.g_18_ny import shared_rules, tokens

FINGERPRINT = "853e26a27e9cad2a"

_DIESEL_BONUS = 100  # For each red stop.
_PASSED_BY = "passed"  # A kind of stop.


def rules(book: Rulebook) -> None:
    shared_rules(book)
    book.replace(tokens.surcharge, _new_york_fee)
    book.before(stations.place_home_token, _pay_for_home)
    book.forbid(LayTile, _gray_new_york_lies_one_way)
    book.adjust(routes.stop_bonus, _diesel_bonus)
    book.adjust(routes.running_model, _express_passes_by)
    book.replace(routes.stop_kind, _express_stop_kind)


def _new_york_fee(game: State, hex: Hex) -> int:
    return int(game.rules.constants["NYC_TOKEN_COST"]) if hex is hex_named(game, "New York") else 0


def _pay_for_home(game: State, operator: Operator) -> None:
    for home in () if game.tokens[operator][0] in game.placed else game.charter[operator].homes:
        if fee := _new_york_fee(game, game.rules.hexes[home]):
            money.pay(game, operator, fee)
            game.tell(events.StationBought(operator, fee))


def _gray_new_york_lies_one_way(game: State, action: LayTile) -> str | None:
    is_turned = action.tile.rotation and action.hex is hex_named(game, "New York") and not game.trusting
    return "New York's tiles lie only one way" if is_turned else None


def _is_red(stop: Stop) -> bool:
    return stop.laid.tile.color == "red"


def _diesel_bonus(game: State, operator: Operator, train: Train, stop: Stop, usual: int) -> int:
    return usual + _DIESEL_BONUS if _is_red(stop) and trains.model(game, train).name == "D" else usual


def _express_passes_by(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    """An express is paid only for red stops and its operator's stations."""
    if isinstance(model.distance, int):
        return model
    distance = (*model.distance, Allowance((_PASSED_BY,), 0, model.distance[0].visit))
    return replace(model, distance=distance, extras={**model.extras, "stations": stations.cities_of(game, operator)})


def _express_stop_kind(game: State, stop: Stop, model: TrainModel) -> str:
    is_passed = "stations" in model.extras and not _is_red(stop) and stop not in model.extras["stations"]
    return _PASSED_BY if is_passed else stop.kind
