"""1858 Switzerland: the rules of 1858, with mountain railways, bonuses from border to border, and a robot for two."""

from collections.abc import Sequence

from convert18.kit import Bonus, Hex, Operator, Rulebook, State, Train, board, events, progress, routes, trains
from convert18.rules.families.g_1858 import family_rules, fleet, railways, track
from convert18.rules.g_1858_switzerland import mountains, robot

FINGERPRINT = "0e73882b6e1ef3f1"

_CROSSINGS = (("north", "south", "revenue_ns"), ("east", "west", "revenue_ew"))
_LINES_AT_GOTTHARD = {"FOB": "narrow", "GB": "broad"}


def rules(book: Rulebook) -> None:
    family_rules(book)
    book.keep_standard("Route")
    mountains.add_to(book)
    book.replace(routes.route_bonuses, _crossing_bonuses)
    book.replace(railways.home_gauge, _own_line_at_gotthard)
    book.after(fleet.after_gray_train, _age_trains)
    if book.has_option("robot"):
        robot.add_to(book)
    else:
        book.use_steps(Track=track.TwoGaugeTrackStep, BuyTrain=fleet.OptionalTrainStep)


def _crossing_bonuses(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    places, model = game.rules.constants["BONUS_HEXES"], trains.model(game, train)
    return [
        Bonus(routes.stop_revenue(game, board.tile_on(game, places[box]).stops[0], model), places[one], places[other])
        for one, other, box in _CROSSINGS
    ]


def _own_line_at_gotthard(game: State, minor: Operator, hex: Hex) -> str | None:
    """It is the home hex that the two railways share."""
    is_shared = all(hex.id in game.charter[game.rules.minors[name]].homes for name in _LINES_AT_GOTTHARD)
    return _LINES_AT_GOTTHARD.get(minor.id) if is_shared else None


def _age_trains(game: State, count: int) -> None:
    if count == game.rules.constants["PHASE3_TRAINS_RUST"]:
        for train in fleet.of_phase(game, "3"):
            progress.rust(game, train)
    if count == game.rules.constants["PHASE4_TRAINS_OBSOLETE"]:
        for train in fleet.of_phase(game, "4"):
            game.obsolete |= {train}
            if isinstance(owner := game.train_owner[train], Operator):
                game.tell(events.TrainObsolete(owner, trains.model(game, train).name))
            else:
                progress.rust(game, train)
