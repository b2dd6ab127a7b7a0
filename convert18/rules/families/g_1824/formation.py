"""A national railway is formed at the end of the operating round in which its train first comes out."""

from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Player,
    Round,
    Rulebook,
    State,
    Step,
    opening,
    override,
    progress,
    schedule,
    standard,
    stations,
    trains,
)
from convert18.rules.families.g_1837 import goods, mergers, shares
from convert18.rules.families.g_1837.railways import forerunners, is_national

_PRICE, _ROW = 120, 0
_ORDER_OF_FORMING = ("SD", "UG", "KK")
_CHOICES = ("Return one token", "Return the other token")  # As game files spell them.
_NEXT_TOKEN_PRICE, _LAST_TOKEN_PRICE = 40, 100

_DUE = GameVar[frozenset[str]](frozenset())  # The nationals that form when this operating round ends.
_CHOOSING = GameVar[Corporation | None](None)  # The national whose president must say which station to take back.


def between_rounds(book: Rulebook) -> None:
    book.after(opening.set_up, _price_nationals)
    for name in _ORDER_OF_FORMING:
        book.on_event(f"{name.lower()}_formation", partial(_announce, name))
    book.after(schedule.after_operating_round, _form_and_export)
    book.add_round(
        "discards",
        DiscardRound([mergers.DiscardInherited()]),
        after="operating",
        when=lambda game: bool(trains.crowded(game)),
    )
    book.use_steps(KkTokenChoice=TakeBackStation)
    book.replace(stations.place_home_token, _home_unless_inherited)


class DiscardRound(Round):
    title = "Exchange round"


def _price_nationals(game: State) -> None:
    for national in game.corporations:
        if is_national(game, national):
            shares.open_at(game, national, _PRICE, _ROW)


def is_due(game: State, corporation: Corporation) -> bool:
    """Whether it is a national that forms when this operating round ends."""
    return corporation.id in _DUE[game]


def _announce(name: str, game: State) -> None:
    _DUE[game] |= {name}


def _form_and_export(game: State) -> None:
    """After a set of rounds, the next passenger train is exported, which may bring on another national."""
    _form(game)
    if game.round_number >= game.set_length and game.upcoming and not goods.is_goods(game.upcoming[0]):
        progress.export(game)
        _form(game)


def _form(game: State) -> None:
    for national in [game.rules.corporations[name] for name in _ORDER_OF_FORMING if name in _DUE[game]]:
        mergers.form_national(game, national, forerunners(game, national))
        cities = stations.cities_of(game, national)
        if len(cities) == 2 and cities[0].hex is cities[1].hex:
            if cities[0] is cities[1]:
                _take_back(game, national, 1)
            elif isinstance(game.owner[national], Player):
                _CHOOSING[game] = national
    _DUE[game] = frozenset()


def _take_back(game: State, national: Corporation, which: int) -> None:
    token = [each for each in game.tokens[national] if each in game.placed][which]
    game.note("{} takes back a station from {}", national, game.placed[token].hex)
    stations.lift(game, token)
    stations.reprice(game, game.tokens[national][0], _NEXT_TOKEN_PRICE)
    if token is game.tokens[national][-1]:
        stations.reprice(game, token, _LAST_TOKEN_PRICE)


def _home_unless_inherited(game: State, operator: Operator) -> None:
    if not is_national(game, operator) or not stations.cities_of(game, operator):
        standard(stations.place_home_token)(game, operator)


class TakeBackStation(Step):
    """A national that is formed with two stations in Vienna keeps one."""

    task = "choose a station to take back"

    @override
    def is_active(self, game: State) -> bool:
        return _CHOOSING[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        national = _CHOOSING[game]
        return national and game.owner[national]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, president: Entity) -> list[Choose]:
        return [Choose(president, choice) for choice in _CHOICES]

    def on_choose(self, game: State, action: Choose) -> None:
        national = _CHOOSING[game]
        if national is None or action.choice not in _CHOICES:
            raise IllegalAction(f"the choice is {' or '.join(map(repr, _CHOICES))}")
        _take_back(game, national, _CHOICES.index(action.choice))
        _CHOOSING[game] = None
