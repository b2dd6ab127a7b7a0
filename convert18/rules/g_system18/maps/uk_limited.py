"""UK Limited: trains rust by the calendar."""

from convert18.kit import GameVar, LaidTile, Operator, Rulebook, State, Tile, depot, events, schedule, trains, upgrades

_OPERATING_ROUNDS = GameVar(0)


def rules(book: Rulebook) -> None:
    book.set(currency_format_str="£%s")
    book.after(schedule.after_operating_round, _rust_on_time)
    book.adjust(upgrades.stops_match, _city_is_optional)


def _rust_on_time(game: State) -> None:
    _OPERATING_ROUNDS[game] += 1
    date = f"OR{_OPERATING_ROUNDS[game]}"
    for train, owner in list(game.train_owner.items()):
        model = trains.model(game, train)
        if date in model.rusts_on:
            if isinstance(owner, Operator):
                game.tell(events.TrainRusted(owner, model.name))
            else:
                game.note("A {} train rusts in the depot", model.name)
            depot.rust(game, train)


def _city_is_optional(game: State, laid: LaidTile, tile: Tile, usual: bool) -> bool:
    """The site refuses this in play, since the city has no successor, but takes it when it loads a game."""
    is_optional = laid.tile.color == "white" and any(city.outline for city in laid.tile.cities)
    return usual or (game.trusting and is_optional and not tile.towns)
