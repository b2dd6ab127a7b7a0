"""Starting minors: each takes a space of its own on the market, and in the first round it must be reserved first."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    Cell,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Par,
    Pass,
    RoundTable,
    RoundVar,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    chance,
    closing,
    depot,
    events,
    market,
    opening,
    operators,
    override,
    snapshot,
    stations,
    stock_turn,
    trains,
    turns,
)
from convert18.mechanics import draft, priority
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.figures import Figures, show_figures

_EARLY_MINORS = GameVar[tuple[Corporation, ...]](())  # The only ones that can start before the green phase.
_SPACES_USED = GameVar[frozenset[Cell]](frozenset())  # None is freed when its minor closes.
_RESERVED_BY = RoundTable[Corporation, Entity | None](None)
_WITHDRAWN = RoundVar[frozenset[Entity]](frozenset())  # They gave up a reservation, and take no more turns.


def founding_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _set_up)
    book.use_rounds(FirstStock=SnakingStockRound)
    book.use_steps(ReserveParShares=ReserveOrStartStep, BuySellParShares=StartMinorStep)
    priority.order_after_auction(book, "most_cash_keep_order")
    book.adjust(operators.can_start, _only_available_minors)
    book.replace(operators.par_cells, lambda game, minor: _free_spaces(game))
    book.after(market.set_par, _use_space)
    book.replace(operators.float_corporation, lambda game, corporation: game.tell(events.Floated(corporation)))
    book.before(stations.place_home_token, _buy_first_train)
    show_figures(book, _show_reservations)
    book.replace(snapshot.move_words, _word_reservation)


def is_green(game: State) -> bool:
    return "green" in game.phase.tiles


def _set_up(game: State) -> None:
    for marker in game.minors:  # The site draws the free and the spent spaces of the market with these.
        closing.withdraw(game, marker)
    minors = [each for each in game.corporations if is_minor(game, each)]
    count = game.rules.constants["NUM_START_MINORS"]
    count = count if isinstance(count, int) else count[str(len(game.players))]
    _EARLY_MINORS[game] = early = tuple(chance.shuffled(game, minors)[:count])
    game.note("These minors can start before the green phase: {}", ", ".join(sorted(each.id for each in early)))


def _spaces(game: State) -> list[Cell]:
    constants, rows = game.rules.constants, game.rules.market.rows
    prices = (*constants["YELLOW_PRICES"], *(constants["GREEN_PRICES"] if is_green(game) else ()))
    pairs = zip(rows[constants["BOTTOM_MINOR_ROW"]], rows[constants["TOP_MINOR_ROW"]], strict=True)
    return [cell for pair in pairs for cell in pair if cell and cell.price in prices]


def _free_spaces(game: State) -> list[Cell]:
    """Cheapest first."""
    used = _SPACES_USED[game]
    return [cell for cell in _spaces(game) if cell not in used]


def _use_space(game: State, operator: Operator, cell: Cell) -> None:
    if is_minor(game, operator):
        _SPACES_USED[game] |= {cell}


def _only_available_minors(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and is_minor(game, corporation) and (is_green(game) or corporation in _EARLY_MINORS[game])


def _buy_first_train(game: State, minor: Operator) -> None:
    """Those that start in the first round must, before anyone operates."""
    if game.turn == 1 and minor in game.floated and is_minor(game, minor) and not stations.cities_of(game, minor):
        train = game.upcoming[0]
        model = trains.model(game, train)
        game.tell(events.TrainBought(minor, model.name, game.train_owner[train], model.price))
        depot.sell(game, train, minor, model.price)


def _show_reservations(game: State) -> Figures:
    for player in game.players:
        if reserved := _reservations(game, player):
            yield player, "Reserved", ", ".join(each.id for each in reserved)


def _word_reservation(game: State, action: Action) -> tuple[str, ...]:
    if isinstance(action, Par) and game.round.name == "initial" and not _RESERVED_BY[game, action.corporation]:
        return "reserve", f"{action.corporation} ({action.corporation.name})"
    return ()


def _reservations(game: State, player: Entity) -> list[Corporation]:
    return [minor for minor, holder in _RESERVED_BY.items(game) if holder is player]


class StartMinorStep(StockTurnStep):
    def can_pay_for_minor(self, game: State, player: Entity) -> bool:
        return any(2 * cell.price <= game.cash[player] for cell in _free_spaces(game)[:1])

    @override
    def founding_bundle(self, game: State, corporation: Corporation, cell: Cell | None = None) -> Bundle:
        return super().founding_bundle(game, corporation, cell or game.par.get(corporation) or _free_spaces(game)[0])

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        return super().startable(game, player) if self.can_pay_for_minor(game, player) else iter(())


class SnakingStockRound(StockRound):
    @override
    def advance(self, game: State) -> None:
        draft.snake(game)


class ReserveOrStartStep(StartMinorStep):
    """A `par` starts a minor that the player has reserved. It reserves any other, whatever its price."""

    task = "reserve a minor, or start a reserved one"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_open = entity is self.actor(game) and entity not in _WITHDRAWN[game] and not self.has_bought(game)
        return (Par, Pass) if is_open and self.can_pay_for_minor(game, entity) else ()

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        return (minor for minor in super().startable(game, player) if _RESERVED_BY[game, minor] is player)

    def reservable(self, game: State) -> list[Corporation]:
        return [minor for minor in _EARLY_MINORS[game] if minor not in game.started and not _RESERVED_BY[game, minor]]

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        yield from super().list_par(game, player)
        yield from (Par(player, minor, _spaces(game)[0]) for minor in self.reservable(game))

    @override
    def on_par(self, game: State, action: Par) -> None:
        player, minor = action.entity, action.corporation
        if holder := _RESERVED_BY[game, minor]:
            if holder is not player:
                raise IllegalAction(f"{holder} has reserved {minor}")
            _RESERVED_BY[game, minor] = None
            super().on_par(game, action)
        elif minor in self.reservable(game):
            _RESERVED_BY[game, minor] = player
            game.note("{} reserves {}", player, minor)
            stock_turn.TRADES[game] += (action,)
        else:
            raise IllegalAction(f"{minor} is not one of the minors that can be reserved")

    @override
    def finish(self, game: State) -> None:
        """Whoever passes with a reservation loses it, and is out of the round."""
        player = turns.current(game)
        if stock_turn.TRADES[game]:
            turns.clear_passes(game)
        elif reserved := _reservations(game, player):
            game.note("{} gives up {}, and is out of this round", player, ", ".join(each.id for each in reserved))
            _WITHDRAWN[game] |= {player}
            for minor in reserved:
                _RESERVED_BY[game, minor] = None
        super().finish(game)
