"""Coal and the engineer lengthen a train for one run, the hotel adds to a route, and the lease opens the gorge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from convert18.kit import (
    Action,
    Bonus,
    Choose,
    Company,
    Entity,
    GameTable,
    GameVar,
    Offers,
    Operator,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    Step,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    companies,
    company_sales,
    depot,
    faults,
    money,
    override,
    refuse_if,
    routes,
    snapshot,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_royal_gorge import building, dealing, treaty

_ENGINEER, _DEPOT, _MINES = "engineer", "coal_depot", "coal_mines"
_AIDS = {_ENGINEER: "B5", _DEPOT: "G6", _MINES: "Y3"}
_HOTEL, _LEASE = "Y1", "G3"
_PRICE_OF_A_CUBE = 10
_MOST_CUBES = 2

COAL = GameTable[str, int](0)  # The cubes that the owner of each coal company may spend.
_MINED = GameVar(0)
_LESSEE = GameVar[Entity | None](None)  # On the site it keeps the way through the gorge when the lease has closed.
_QUEUE = TurnVar(tuple(_AIDS))  # The aids that are yet to be used, in the order in which they are offered.
_LENGTHENED = TurnVar[tuple[tuple[Train, int], ...]](())
_TOLL = TurnVar(0)


def add_to(book: Rulebook) -> None:
    book.use_steps(Route=LengthenOrRunStep, BridgeLease=TollStep)
    book.after(company_sales.sell_to_player, _stock_the_depot)
    book.after(companies.sell_to_operator, _note_lessee)
    book.adjust(routes.running_model, _lengthened)
    book.adjust(routes.route_bonuses, _add_hotel)
    book.adjust(routes.is_dead_end, _gorge_is_open_to_lessee)
    book.after_taking(RunRoutes, _mine_coal)
    book.after_taking(RunRoutes, _charge_toll)
    show_figures(book, _show_coal)
    book.adjust(snapshot.move_words, _word_the_choice)


def _stock_the_depot(game: State, company: Company, player: Entity, price: int) -> None:
    if company.id == _AIDS[_DEPOT]:
        COAL[game, _DEPOT] = price // _PRICE_OF_A_CUBE


class LengthenOrRunStep(RouteStep):
    """A choice is "aid/train/stops" for the first aid of the queue, or "aid/skip/0" to put that last."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        run = tuple(super().offers(game, entity))
        return (*run, Choose) if run and any(self.list_choose(game, as_operator(entity))) else run

    def list_choose(self, game: State, operator: Operator) -> Iterator[Choose]:
        owned = [aid for aid in _QUEUE[game] if dealing.owner_of(game, _AIDS[aid]) is operator]
        aids = [aid for aid in owned if aid == _ENGINEER or COAL[game, aid]]
        plain = [train for train in game.trains[operator] if train not in dict(_LENGTHENED[game])]
        if aids and plain:
            most = 1 if aids[0] == _ENGINEER else min(_MOST_CUBES, COAL[game, aids[0]])
            for train in depot.one_of_each(game, plain):
                yield from (Choose(operator, f"{aids[0]}/{train.id}/{stops}") for stops in range(1, most + 1))
            if aids[1:]:
                yield Choose(operator, f"{aids[0]}/skip/0")

    def on_choose(self, game: State, action: Choose) -> None:
        operator = as_operator(action.entity)
        refuse_if(None if action in self.list_choose(game, operator) else "no company can do that for a train now")
        aid, train_id, stops = str(action.choice).split("/")
        _QUEUE[game] = (*(other for other in _QUEUE[game] if other != aid), *[aid] * (train_id == "skip"))
        for train in (each for each in game.trains[operator] if each.id == train_id):
            _LENGTHENED[game] += ((train, int(stops)),)
            COAL[game, aid] -= 0 if aid == _ENGINEER else int(stops)
            game.note("{} lengthens a {} train by {}", dealing.company(game, _AIDS[aid]), train.symbol, stops)


def _lengthened(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    stops = dict(_LENGTHENED[game]).get(train)
    if not stops or isinstance(model.distance, int):
        return model
    cities, *towns = model.distance
    return replace(model, distance=(cities._replace(pay=cities.pay + stops, visit=cities.visit + stops), *towns))


def _calls_at(game: State, place: str) -> list[routes.Route]:
    hex = game.rules.constants[place]
    return [route for route in routes.TAKINGS[game].routes if any(stop.hex.id == hex for stop in route.stops)]


def _mine_coal(game: State, action: RunRoutes) -> None:
    mines = dealing.company(game, _AIDS[_MINES])
    if isinstance(owner := game.owner[mines], Operator) and _calls_at(game, "COAL_CREEK_MINES_HEX"):
        if _MINED[game] == game.rules.printed.abilities[mines][0].count:
            faults.SITE_FAULT[game] = "it crashes when a train calls at the exhausted coal mines"
            return
        _MINED[game] += 1
        COAL[game, _MINES] += 1
        game.note("{} gets a coal cube from {}", owner, mines)


def _add_hotel(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    if dealing.owner_of(game, _HOTEL) is not operator:
        return others
    return [*others, Bonus(game.rules.constants["ST_CLOUD_BONUS"], _hotel_hex(game))]


def _hotel_hex(game: State) -> str:
    return str(game.rules.constants["ST_CLOUD_BROWN_HEX" if "brown" in game.phase.tiles else "ST_CLOUD_START_HEX"])


def _note_lessee(game: State, company: Company, buyer: Entity, price: int) -> None:
    if company.id == _LEASE:
        _LESSEE[game] = buyer


def _gorge_is_open_to_lessee(game: State, operator: Operator, stop: Stop, usual: bool) -> bool:
    return usual and not (operator is _LESSEE[game] and stop.hex in building.gorge(game))


def _charge_toll(game: State, action: RunRoutes) -> None:
    if action.entity is dealing.owner_of(game, _LEASE) and action.entity.id != treaty.RIO_GRANDE:
        _TOLL[game] = sum(route.revenue // 10 for route in _calls_at(game, "ROYAL_GORGE_TOWN_HEX")[:1])


class TollStep(Step):
    """The lessee, or its president, pays Rio Grande a tenth of what a route through the gorge has earned."""

    task = "pay for the bridge"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if _TOLL[game] and entity is self.actor(game) else ()

    def payers(self, game: State, lessee: Entity) -> dict[str, Entity]:
        both = {"corporation": lessee, "president": game.owner[lessee] or lessee}
        return {choice: payer for choice, payer in both.items() if game.cash[payer] >= _TOLL[game]}

    def list_choose(self, game: State, lessee: Entity) -> list[Choose]:
        return [Choose(lessee, choice) for choice in self.payers(game, lessee)]

    def on_choose(self, game: State, action: Choose) -> None:
        payer, landlord = self.payers(game, action.entity).get(str(action.choice)), treaty.rio_grande(game)
        refuse_if(None if payer else 'the "corporation" or the "president" pays, and must have the money')
        assert payer
        money.pay(game, payer, _TOLL[game], landlord)
        game.note("{} pays {} {:$} for the bridge", payer, landlord, _TOLL[game])
        _TOLL[game] = 0


def _show_coal(game: State) -> Figures:
    for aid, cubes in COAL.items(game):
        if owner := dealing.owner_of(game, _AIDS[aid]):
            yield owner, aid.replace("_", " ").capitalize(), f"{cubes} cubes"
    if owner := dealing.owner_of(game, _HOTEL):
        yield owner, "Hotel", _hotel_hex(game)


def _word_the_choice(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and "/" in str(action.choice):
        aid, train, stops = str(action.choice).split("/")
        use = "later" if train == "skip" else f"a {train.rpartition('-')[0]} train by {stops}"
        return "lengthen a train", dealing.company(game, _AIDS[aid]).name, use
    return usual
