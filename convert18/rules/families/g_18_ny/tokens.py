"""Stations cost more with each hex from the nearest one, and the Stagecoach gives one in Albany for a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Entity,
    GameVar,
    Hex,
    Leg,
    Offers,
    Operator,
    PlaceToken,
    RemoveToken,
    Rulebook,
    State,
    Step,
    Stop,
    Token,
    TokenStep,
    as_operator,
    closing,
    companies,
    money,
    override,
    reach,
    rule,
    stations,
)
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_18_ny.track import is_free

_STAGECOACH = GameVar[Token | None](None)
_LAST_STAGE = GameVar(False)  # The private companies have closed.
_REPLACE, _REMOVE = "Replace", "Remove"


def stagecoach_rules(book: Rulebook) -> None:
    book.after_taking(PlaceToken, _note_stagecoach)
    book.after(companies.close_all, _end_of_the_road)
    book.before(closing.close, _close_with_holder)


@rule
def surcharge(game: State, hex: Hex) -> int:
    """What a station on a hex costs besides its token."""
    return 0


def _hexes_by_track(game: State, operator: Operator) -> dict[Hex, int]:
    """For each hex, a lower bound on how many more a trail must enter to come to one of the operator's stations."""
    least = {city.hex: 0 for city in stations.cities_of(game, operator)}
    waiting, reached = deque(least), reach.of(game, operator).hexes
    while waiting:
        hex = waiting.popleft()
        for edge in game.laid[hex].tile.exits:
            beyond, further = game.neighbors[hex][edge], least[hex] + (not is_free(game, hex))
            if beyond and beyond in reached and further < least.get(beyond, further + 1):
                least[beyond] = further
                waiting.append(beyond)
    return least


def _distance(game: State, operator: Operator, city: Stop) -> int:
    """The fewest hexes that a trail from a city enters on its way to a station, found by A* search."""
    bounds, ties = _hexes_by_track(game, operator), count()
    goals = {own.hex for own in stations.cities_of(game, operator)}
    trails: list[tuple[int, int, Leg, int, frozenset[Hex]]] = []

    def extend(leg: Leg, used: int, hexes: frozenset[Hex]) -> None:
        if leg.hex in bounds and not leg.mask & used:
            hexes = hexes if is_free(game, leg.hex) else hexes | {leg.hex}
            estimate = len(hexes) - 1 + min(bounds[hex] for hex in hexes)
            heappush(trails, (estimate, -next(ties), leg, used | leg.mask, hexes))

    for leg in city.legs:
        extend(leg, 0, frozenset())
    while trails:
        estimate, _, leg, used, hexes = heappop(trails)
        if leg.hex in goals:
            return estimate
        if leg.node is None or not (leg.node is city or leg.node.bit & used):
            for onward in reach.legs_after(game, leg, operator):
                extend(onward, used | (leg.node.bit if leg.node else 0), hexes)
    raise IllegalAction(f"{operator} has no route to that city on {city.hex.id}")


def _cost(game: State, token: Token, city: Stop) -> int:
    return token.price * _distance(game, token.owner, city) + surcharge(game, city.hex)


class DistantTokenStep(TokenStep):
    """Only for majors. The action carries the cost, which the site does not work out again when it loads a game."""

    @override
    def can_place(self, game: State, operator: Operator) -> bool:
        return not is_minor(game, operator) and super().can_place(game, operator)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator = as_operator(action.entity)
        token = stations.unplaced(game, operator)[0]
        cost = action.cost if game.trusting and action.cost is not None else _cost(game, token, action.city)
        if action.cost not in (None, cost) or cost > game.cash[operator]:
            raise IllegalAction(f"a station on {action.city.hex.id} costs {operator} {money.as_text(game, cost)}")
        action.cost = cost
        stations.reprice(game, token, cost)
        super().on_place_token(game, action)

    @override
    def placements_in(
        self, game: State, entity: Entity, owner: Operator, cities: Iterable[Stop], kind: str = "normal"
    ) -> Iterator[PlaceToken]:
        token = stations.unplaced(game, owner)[0]
        open_cities = (city for city in dict.fromkeys(cities) if not stations.token_objection(game, city, owner))
        tries = (
            PlaceToken(entity, city, stations.slot_for(game, city, owner), owner, cost=_cost(game, token, city))
            for city in open_cities
        )
        return self.workable(game, tries)


# The Stagecoach


def _note_stagecoach(game: State, action: PlaceToken) -> None:
    company = game.rules.companies["SC"]
    if action.entity is company:
        _STAGECOACH[game] = game.tokens[as_operator(game.owner[company])][-1]
        companies.close(game, company)


def _end_of_the_road(game: State) -> None:
    _LAST_STAGE[game] = True


def _close_with_holder(game: State, operator: Operator) -> None:
    if _holder(game) is operator:
        _STAGECOACH[game] = None


def _holder(game: State) -> Operator | None:
    stagecoach = _STAGECOACH[game]
    return stagecoach.owner if stagecoach else None


def hand_over_stagecoach(game: State, giver: Operator, taker: Operator) -> None:
    if (old := _STAGECOACH[game]) and old.owner is giver:
        _STAGECOACH[game] = new = stations.add_token(game, taker)
        stations.substitute(game, old, new)
        stations.strike_off(game, giver, old)


def _withdraw_stagecoach(game: State, *, replaced: bool) -> None:
    stagecoach, _STAGECOACH[game] = _STAGECOACH[game], None
    assert stagecoach
    holder, city = stagecoach.owner, game.placed[stagecoach]
    game.note("The Stagecoach of {} leaves {}", holder, city.hex)
    stations.lift(game, stagecoach)
    stations.strike_off(game, holder, stagecoach)
    if replaced and not stations.token_objection(game, city, holder):
        stations.place(game, stations.unplaced(game, holder)[0], city)


class ReplaceStagecoachStep(Step):
    """In its turn, its holder may make a station of it for nothing."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        holder = _holder(game)
        is_open = holder and entity is holder and holder is game.operator and stations.unplaced(game, holder)
        return (RemoveToken,) if is_open else ()

    def list_remove_token(self, game: State, holder: Entity) -> list[RemoveToken]:
        stagecoach = _STAGECOACH[game]
        assert stagecoach
        city = game.placed[stagecoach]
        return [RemoveToken(holder, city, game.slots[city].index(stagecoach))]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        if action.city is not self.list_remove_token(game, action.entity)[0].city:
            raise IllegalAction(f"the Stagecoach is not on {action.city.hex.id}")
        _withdraw_stagecoach(game, replaced=True)


class LastStageStep(Step):
    """When the private companies close, the Stagecoach is replaced or lost."""

    task = "replace the Stagecoach with a station, or remove it"

    @override
    def is_active(self, game: State) -> bool:
        return _LAST_STAGE[game] and _STAGECOACH[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _holder(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is _holder(game) and stations.unplaced(game, as_operator(entity)) else ()

    def list_choose(self, game: State, holder: Entity) -> list[Choose]:
        return [Choose(holder, _REPLACE), Choose(holder, _REMOVE)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice not in (_REPLACE, _REMOVE):
            raise IllegalAction(f"the choice is {_REPLACE} or {_REMOVE}")
        _withdraw_stagecoach(game, replaced=action.choice == _REPLACE)

    @override
    def skip(self, game: State) -> None:
        _withdraw_stagecoach(game, replaced=False)
