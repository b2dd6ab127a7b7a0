"""The private companies: a bonus at one port, a landing anywhere on the coast, and the first presidency."""

from collections.abc import Mapping, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Assign,
    Bonus,
    Choose,
    Company,
    Entity,
    Hex,
    LayTile,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    Stop,
    TrackStep,
    Train,
    TurnVar,
    abilities,
    closing,
    companies,
    markers,
    opening,
    override,
    reach,
    routes,
    stations,
    tokens,
    upgrades,
)
from convert18.mechanics import company_powers, company_prices

_SHIPPING, _LANDING, _FOUNDERS = "CNM", "SMS", "RSA"
_PORT_BONUS = 20
_LAND, _DECLINE = "Close SMS", "Pass"
_COAST = TurnVar[tuple[Hex, ...]](())  # After a landing, the only places for this turn's tile and station.


def add_to(book: Rulebook, coast: Sequence[str]) -> None:
    company_prices.priced_between(book, lambda value: (1, 2 * value))

    book.keep_standard("Assign")
    company_powers.closed_by(book, Assign)
    book.replace(routes.route_bonuses, _port_bonus)

    book.use_steps(SMSTeleport=lambda: LandingStep(coast=coast), Track=TrackAfterLandingStep)
    book.adjust(upgrades.restriction_objection, lambda game, laid, tile, _, usual: None if _COAST[game] else usual)
    book.adjust(tokens.token_reach, _coastal_cities)
    book.replace(tokens.waits_for_station, _waits_for_station)

    book.after(opening.set_up, _tie_founders_to_first_corporation)
    book.before(closing.close, _untie_founders)


def _port_bonus(game: State, operator: Operator, train: Train) -> list[Bonus]:
    if not markers.is_marked(game, operator, _SHIPPING):
        return []
    return [Bonus(_PORT_BONUS, at) for at, marks in game.markers.items() if isinstance(at, Hex) and _SHIPPING in marks]


def _tie_founders_to_first_corporation(game: State) -> None:
    company, first = game.rules.companies[_FOUNDERS], game.corporations[0]
    abilities.grant(game, abilities.new(company, "close", when=("bought_train",), corporation=first.id))


def _untie_founders(game: State, closed: Operator) -> None:
    """The company then lasts as long as the others, and has nothing to do with a fresh start."""
    held = game.abilities[game.rules.companies[_FOUNDERS]]
    if any(ability.corporation == closed.id for ability in held):
        for ability in held:
            if ability.kind in ("close", "shares"):
                abilities.remove(game, ability)


def _coastal_cities(game: State, operator: Operator, usual: Sequence[Stop]) -> Sequence[Stop]:
    return [city for hex in _COAST[game] for city in game.laid[hex].cities] if _COAST[game] else usual


def _waits_for_station(game: State, operator: Operator, usual: bool) -> bool:
    return bool(stations.unplaced(game, operator)) if _COAST[game] else usual


def _landing_company(game: State) -> Company:
    return game.rules.companies[_LANDING]


class LandingStep(Step):
    """It is asked once in a turn, as soon as the corporation has the company, unless it has finished with track."""

    task = "close its shipping company for a tile and a station on the coast, or not"

    @override
    def is_active(self, game: State) -> bool:
        is_owned = game.operator is not None and game.owner[_landing_company(game)] is game.operator
        return is_owned and game.done.isdisjoint((self, game.round.step(TrackStep)))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, operator: Entity) -> list[Choose]:
        return [Choose(operator, _LAND), Choose(operator, _DECLINE)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice not in (_LAND, _DECLINE):
            raise IllegalAction(f"the choice is {_LAND} or {_DECLINE}")
        if action.choice == _LAND:
            companies.close(game, _landing_company(game))
            _COAST[game] = tuple(game.rules.hexes[name] for name in self.options["coast"])
        else:
            game.note("{} keeps {}", action.entity, _landing_company(game))
        self.finish(game)


class TrackAfterLandingStep(TrackStep):
    """After a landing the tile needs no route, and the station must go on the same hex."""

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return dict.fromkeys(_COAST[game], reach.ALL_EDGES) or super().open_edges(game, layer)

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        super().on_lay_tile(game, action)
        if _COAST[game]:
            _COAST[game] = (action.hex,)
