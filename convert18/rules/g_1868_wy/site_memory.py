"""What 18xx.games still believes after a boom or a bust, since it looks at the map again only when someone builds."""

from convert18.kit import (
    GameTable,
    Operator,
    Rulebook,
    State,
    TokenStep,
    as_operator,
    construction,
    override,
    presumed_routes,
    reach,
    stations,
    tokens,
    turns,
)

HAD_FREE_CITY = GameTable[Operator, bool | None](None)  # As each found at its last station step.


def stale_reach_stands(book: Rulebook) -> None:
    book.use_steps(Token=StationStep)
    book.adjust(tokens.has_free_city, _as_remembered)
    book.after(construction.after_lay, lambda game, work: look_again(game))
    book.after(tokens.after_placing, lambda game, operator, token, city: look_again(game))


def look_again(game: State) -> None:
    HAD_FREE_CITY.clear(game)


def remember_routes(game: State) -> None:
    """Call it before a stop or a station goes. A corporation that has had a route is always asked to run."""
    for operator in game.last_run:
        if operator not in presumed_routes.PRESUMED_ROUTE[game] and reach.needs_train(game, operator):
            presumed_routes.see(game, operator)


def _as_remembered(game: State, operator: Operator, usual: bool) -> bool:
    remembered = HAD_FREE_CITY[game, operator]
    return usual if remembered is None else remembered


class StationStep(TokenStep):
    """It notes whether there was a city for a station that the corporation could afford."""

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        operator = as_operator(turns.current(game))
        spare = stations.unplaced(game, operator)
        if not tokens.TOKENED[game] and spare and stations.cities_of(game, operator):
            if self.lowest_price(game, spare) <= game.cash[operator]:
                HAD_FREE_CITY[game, operator] = tokens.has_free_city(game, operator)
