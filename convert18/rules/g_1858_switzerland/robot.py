"""A third player with no cash. It takes railways, builds their home hexes, and hands them to the national SBB.

The SBB improves its cities and takes a train from the depot in each set. It never runs.
"""

from collections.abc import Iterator, Mapping, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    DEPOT,
    Bid,
    BuyCompany,
    BuyTrain,
    Corporation,
    Entity,
    Hex,
    LayTile,
    Minor,
    Offers,
    Operator,
    Player,
    Rulebook,
    State,
    Step,
    Stop,
    TileLay,
    Work,
    as_operator,
    buying,
    certificates,
    construction,
    depot,
    events,
    faults,
    opening,
    operators,
    override,
    schedule,
    seats,
    stations,
    stock_turn,
    trains,
    turns,
    upgrades,
)
from convert18.rules.families.g_1858 import fleet, railways, station_rules, stock, track

_ROBOT_ID = -1
_NATIONAL = "national"


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=TrackStepWithRobot, BuyTrain=TrainStepWithRobot)
    for name in ("initial", "stock"):
        book.round(name).insert_before(stock.StockTurn, RobotTurnStep())
        book.round(name).only_if(stock.StockTurn, lambda game, entity: not _is_robots(game, entity))
    book.adjust(certificates.certificate_limit, lambda game, holder, usual: 0 if _is_robots(game, holder) else usual)
    book.after_taking(Bid, _note_if_robot_could_bid)
    book.after(opening.prepare, _seat_robot)
    book.replace(schedule.reorder_players, _reorder_with_robot_last)
    book.adjust(seats.decider_for, _stand_in)
    book.adjust(seats.counterparty, lambda game, action, party: None if _is_robots(game, party) else party)
    book.adjust(railways.pays_its_owner, lambda game, company, usual: usual and not _is_robots(game, company))
    book.adjust(construction.tile_lays, _one_lay)
    book.after(construction.after_lay, _nationalise_if_complete)
    book.on_event("sbb_starts", _start_national)
    book.adjust(operators.can_start, lambda game, each, founder, usual: usual and each is not _national(game))
    book.adjust(operators.operating_order, lambda game, usual: sorted(usual, key=lambda each: each is _national(game)))
    book.adjust(trains.must_discard, lambda game, operator, usual: usual and not _is_robots(game, operator))


def _is_robots(game: State, entity: Entity | None) -> bool:
    """Whether it is the robot, or something that the robot owns."""
    owner = game.owner.get(entity) if entity else None
    return owner is game.players[-1]


def _national(game: State) -> Corporation:
    return next(each for each in game.corporations if game.charter[each].type == _NATIONAL)


def _seat_robot(game: State) -> None:
    robot = Player(_ROBOT_ID, "Robot")
    game.players += (robot,)
    game.owner[robot], game.privates[robot], game.cash[robot] = robot, (), 0


def _reorder_with_robot_last(game: State) -> None:
    robot = game.players[-1]
    order = schedule.player_order(game, game.settings.next_sr_player_order)
    game.players = (*(player for player in order if player is not robot), robot)
    game.tell(events.PriorityTaken(game.players[0]))


def _stand_in(game: State, entity: Entity, usual: Player) -> Player:
    """The players take turns: by railway, and for the SBB by operating round."""
    *people, robot = game.players
    if usual is not robot:
        return usual
    queue = [each for each in game.order if isinstance(each, Minor) and _is_robots(game, each)]
    turn = queue.index(entity) if isinstance(entity, Minor) and entity in queue else game.round_number - 1
    return people[turn % len(people)]


def _one_lay(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    return usual[:1] if _is_robots(game, entity) else usual


def _start_national(game: State) -> None:
    national = _national(game)
    game.owner[national] = game.players[-1]
    game.floated |= {national}
    game.tell(events.Floated(national))
    turns.reorder(game, (*game.order, national), turns.current(game))


def _unbuilt_homes(game: State, minor: Operator) -> list[Hex]:
    return [hex for hex in railways.home_hexes(game, minor) if game.laid[hex].tile.color == "white"]


def _nationalise_if_complete(game: State, work: Work) -> None:
    minor = work.layer
    if not isinstance(minor, Minor) or not _is_robots(game, minor) or _unbuilt_homes(game, minor):
        return
    national, company = _national(game), railways.company_of(game, minor)
    railways.absorb(game, minor, national)
    city = min(railways.reserved_cities(game, company), key=lambda city: _place_in_box(game, city), default=None)
    token = stations.next_token(game, national)
    if token and city and city in station_rules.free_reserved_cities(game, national, company):
        stations.place(game, token, city)
    railways.close(game, company, paid=False)


def _place_in_box(game: State, city: Stop) -> tuple[int, int]:
    """Of a railway's two cities the site takes one printed on the map, or else that whose tile is listed first."""
    if city.laid.preprinted:
        return -1, list(game.laid).index(city.hex)
    return list(game.rules.tiles).index(city.laid.tile.name), city.laid.copy


def _note_if_robot_could_bid(game: State, bid: Bid) -> None:
    if game.cash[game.players[-1]] >= bid.price + game.settings.min_bid_increment:
        faults.SITE_FAULT[game] = "it lets the robot into an auction, in which that can neither bid nor pass"


class RobotTurnStep(Step):
    """In each stock turn the robot takes the dearest railway on sale, free."""

    task = "take a railway"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_due = entity is self.actor(game) and _is_robots(game, entity) and not stock_turn.TRADES[game]
        return (BuyCompany,) if is_due and railways.for_auction(game) else ()

    def list_buy_company(self, game: State, robot: Entity) -> list[BuyCompany]:
        return [BuyCompany(robot, 0, max(railways.for_auction(game), key=lambda company: game.terms[company].value))]

    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        if action not in self.list_buy_company(game, action.entity):
            raise IllegalAction("the robot takes the dearest railway on sale, for nothing")
        game.tell(events.CompanyBought(action.entity, action.company, BANK, 0))
        railways.give_to_player(game, action.company, action.entity)
        stock_turn.TRADES[game] += (action,)


class TrackStepWithRobot(track.TwoGaugeTrackStep):
    """The robot must lay a tile if it can. The SBB then goes straight on to its train."""

    def duties(self, game: State, operator: Operator) -> list[Hex]:
        if isinstance(operator, Minor):
            return _unbuilt_homes(game, operator)
        return [
            city.hex
            for city in stations.cities_of(game, operator)
            if any(tile.color in game.phase.tiles for tile in upgrades.successors(game, city.laid, operator))
        ]

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        usual = super().open_edges(game, layer)
        return {hex: usual[hex] for hex in self.duties(game, as_operator(layer))} if _is_robots(game, layer) else usual

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not _is_robots(game, entity):
            return super().offers(game, entity)
        return (LayTile,) if entity is self.actor(game) and any(self.list_lay_tile(game, as_operator(entity))) else ()

    @override
    def skip(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        if _is_robots(game, operator) and self.duties(game, operator):
            faults.SITE_FAULT[game] = f"it waits for {operator} to lay a tile, although none can be laid"
        super().skip(game)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        if self.actor(game) is _national(game):
            for step in game.round.steps:
                if not isinstance(step, TrainStepWithRobot):
                    Step.finish(step, game)


class TrainStepWithRobot(fleet.OptionalTrainStep):
    """In the last operating round of a set the SBB takes the depot's cheapest train, free."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not _national(game):
            return super().offers(game, entity)
        is_due = entity is self.operator(game) and game.round_number == game.set_length and depot.on_offer(game)
        return (BuyTrain,) if is_due else ()

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        if buyer is not _national(game):
            yield from super().list_buy_train(game, buyer)
        elif train := depot.cheapest(game):
            yield BuyTrain(buyer, 0, train, trains.model(game, train).name)

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        national = _national(game)
        if action.entity is not national:
            super().on_buy_train(game, action)
            return
        due = next(self.list_buy_train(game, national))
        if (action.train, action.price, action.variant or due.variant) != (due.train, 0, due.variant):
            raise IllegalAction(f"{national} takes the depot's cheapest train, for nothing")
        buying.complete_purchase(game, national, action.train, DEPOT, 0)
        self.finish(game)
