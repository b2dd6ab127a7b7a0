"""The powers that a player uses in a stock turn. None counts as acting."""

from collections.abc import Iterator

from convert18.kit import (
    DEPOT,
    ChooseAbility,
    Company,
    Corporation,
    Entity,
    GameTable,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    Train,
    buying,
    companies,
    depot,
    events,
    market,
    operating_round,
    override,
    phases,
    schedule,
    seats,
    stock_turn,
    trains,
    turns,
)
from convert18.rules.families.g_18_zoo import founding, powers
from convert18.rules.families.g_18_zoo.powers import Choice, PowerStep

_DAYS_OFF, _MIDAS, _GREEK, _WHATSUP = "DAYS_OFF", "MIDAS", "IT_S_ALL_GREEK_TO_ME", "WHATSUP"

CLAIMED_PRIORITY = RoundVar[Player | None](None)
PLAYS_AGAIN = RoundVar(False)
RESTING_TRAIN = GameTable[Entity, Train | None](None)  # Bought in a stock round: it misses its buyer's next turn.


def stock_round_powers(book: Rulebook) -> None:
    book.round("stock").insert_before(StockTurnStep, _StockPowerStep())
    book.adjust(stock_turn.holds_turn_open, _while_a_power_has_a_use)
    book.replace(schedule.reorder_players, _richest_first)
    book.after(operating_round.begin_operating, _rest_train)
    book.after(phases.begin, lambda game, phase: _cancel_pending_powers(game))


def _ways(game: State, power: Company, player: Entity) -> list[Choice]:
    if power.id == _DAYS_OFF:
        return [{"type": "days_off", "corporation_id": each.id} for each in game.corporations if each in game.started]
    if power.id == _MIDAS and not CLAIMED_PRIORITY[game]:
        return [{"type": "midas"}]
    if power.id == _GREEK and not PLAYS_AGAIN[game] and (stock_turn.TRADES[game] or founding.NEWEST[game]):
        return [{"type": "greek"}]
    return list(_train_purchases(game, player)) if power.id == _WHATSUP else []


def _train_purchases(game: State, player: Entity) -> Iterator[Choice]:
    for buyer in game.corporations:
        if game.owner[buyer] is player and trains.has_room(game, buyer):
            for train in depot.on_offer(game):
                for side in depot.sides(game, train):
                    if 0 < side.price <= game.cash[buyer]:
                        terms = {"train_id": train.id, "variant": side.name, "price": side.price}
                        yield {"type": "whatsup", "corporation_id": buyer.id, **terms}


def _while_a_power_has_a_use(game: State, player: Entity, usual: bool) -> bool:
    return usual or any(_ways(game, power, player) for power in game.privates[player])


def _buy_train(game: State, buyer: Corporation, choice: Choice) -> None:
    train = next(each for each in depot.on_offer(game) if each.id == choice["train_id"])
    if choice["variant"] != trains.model(game, train).name:
        game.train_models[train] = train.models[choice["variant"]]
    buying.complete_purchase(game, buyer, train, DEPOT, choice["price"])
    RESTING_TRAIN[game, buyer] = train


def _cancel_pending_powers(game: State) -> None:
    """On the site, a new phase closes a power that has been used and has yet to take effect."""
    if CLAIMED_PRIORITY[game]:
        powers.close(game, _MIDAS)
    if PLAYS_AGAIN[game]:
        powers.close(game, _GREEK)
    CLAIMED_PRIORITY[game], PLAYS_AGAIN[game] = None, False


def _rest_train(game: State, operator: Operator) -> None:
    if train := RESTING_TRAIN[game, operator]:
        game.has_run |= {train}
        RESTING_TRAIN[game, operator] = None


def _richest_first(game: State) -> None:
    """The draft leaves the seats as they are."""
    if game.round.kind == "stock":
        claimant = CLAIMED_PRIORITY[game]
        game.players = tuple(sorted(game.players, key=lambda player: (player is not claimant, -game.cash[player])))
        game.tell(events.PriorityTaken(game.players[0]))
        if claimant:
            powers.close(game, _MIDAS)


class _StockPowerStep(PowerStep):
    @override
    def ways(self, game: State, company: Company) -> list[Choice]:
        player = turns.current(game)
        return _ways(game, company, player) if game.owner[company] is player else []

    @override
    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        choice = action.choice
        if action.entity.id == _WHATSUP and isinstance(choice, dict):
            for train in depot.on_offer(game):
                if train.id == choice.get("train_id"):  # Older files name no side, and mean the one that is up.
                    side = trains.model(game, train)
                    action = ChooseAbility(action.entity, {"variant": side.name, "price": side.price, **choice})
        super().on_choose_ability(game, action)

    @override
    def use(self, game: State, company: Company, choice: Choice) -> None:
        player = seats.decider_for(game, company)
        game.note("{} uses {}", player, company)
        if company.id == _MIDAS:
            CLAIMED_PRIORITY[game] = player
        elif company.id == _GREEK:
            PLAYS_AGAIN[game] = True
        else:
            corporation = game.rules.corporations[choice["corporation_id"]]
            if company.id == _WHATSUP:
                _buy_train(game, corporation, choice)
            market.move(game, corporation, "right")
            companies.close(game, company)


class EncoreRound(StockRound):
    """A stock round in which one power gives a second turn straight after the first."""

    @override
    def advance(self, game: State) -> None:
        if PLAYS_AGAIN[game]:
            PLAYS_AGAIN[game] = False
            powers.close(game, _GREEK)
        else:
            super().advance(game)
