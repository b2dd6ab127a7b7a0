"""The third player of a game for two. He has no seat, and is given whole corporations that pay for nothing."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bundle,
    Choose,
    Corporation,
    Dividend,
    Entity,
    GameVar,
    Offers,
    Operator,
    Player,
    Rulebook,
    State,
    Step,
    TurnRound,
    abilities,
    buying,
    certificates,
    companies,
    depot,
    ending,
    money,
    opening,
    operators,
    override,
    payouts,
    progress,
    seats,
    snapshot,
    stations,
    stock_round,
    tokens,
    trading,
    trains,
)
from convert18.mechanics import nationals
from convert18.rules.g_18_sj.revenue import ELECTRIC

_EDELSWARD = GameVar[Player | None](None)
_FLEET = 2  # The trains that each of his corporations wants, unless its first is permanent.


def add_to(book: Rulebook) -> None:
    book.after(opening.prepare, _join)
    book.replace(snapshot.unseated_players, lambda game: [_edelsward(game)])
    book.adjust(ending.worth, lambda game, player, usual: 0 if player is _edelsward(game) else usual)
    book.adjust(seats.decider_for, _richest_decides)
    book.add_round("requisition", RequisitionRound([RequisitionStep()]), after="stock", when=_is_requisition_due)

    book.adjust(operators.operating_order, _his_come_last)
    book.adjust(companies.for_sale, lambda game, buyer, usual: [] if _is_his(game, buyer) else usual)
    book.adjust(
        tokens.token_price, lambda game, token, city, ability, usual: 0 if _is_his(game, token.owner) else usual
    )
    book.adjust(tokens.waits_for_station, _station_needs_no_cash)
    book.forbid(Dividend, _always_pays_out)
    book.after(payouts.pay_shareholders, _pay_him)
    book.adjust(payouts.price_moves, lambda game, operator, paid_out, usual: () if _is_his(game, operator) else usual)
    book.adjust(stock_round.is_sold_out, lambda game, corporation, usual: usual and not _is_his(game, corporation))
    book.after(payouts.settle, _requisition_trains)
    book.adjust(buying.buys_trains, lambda game, operator, usual: usual and not _is_his(game, operator))


def _join(game: State) -> None:
    player = _EDELSWARD[game] = Player(game.rules.constants["EDELSWARD_PLAYER_ID"], "Edelswärd")
    game.owner[player], game.privates[player], game.cash[player] = player, (), 0


def _edelsward(game: State) -> Player:
    player = _EDELSWARD[game]
    assert player
    return player


def _is_his(game: State, entity: Entity) -> bool:
    return game.owner.get(entity) is _edelsward(game)


def _richest_decides(game: State, entity: Entity, usual: Player) -> Player:
    return usual if usual in game.players else max(game.players, key=lambda player: ending.worth(game, player))


def _his_come_last(game: State, order: list[Operator]) -> list[Operator]:
    return sorted(order, key=lambda operator: operator.id if _is_his(game, operator) else "")


def _station_needs_no_cash(game: State, operator: Operator, usual: bool, waits: bool) -> bool:
    if not _is_his(game, operator):
        return waits
    return bool(stations.unplaced(game, operator)) and tokens.has_free_city(game, operator)


def _always_pays_out(game: State, dividend: Dividend) -> str | None:
    is_kept = dividend.kind != "payout" and _is_his(game, dividend.entity)
    return f"the corporations of {_edelsward(game)} always pay out" if is_kept else None


def _pay_him(game: State, operator: Operator, amount: int) -> None:
    if _is_his(game, operator):
        money.pay(game, BANK, amount, _edelsward(game))


def _requisition_trains(game: State, operator: Operator, kind: str) -> None:
    while _is_his(game, operator) and _wants_train(game, operator):
        train = game.upcoming[0]
        if ELECTRIC in train.models:
            trains.amend(game, train, name=ELECTRIC)
        game.note("{} requisitions a {} train", operator, trains.model(game, train).name)
        depot.sell(game, train, operator, 0)
        progress.train_enters_play(game, train, operator)


def _wants_train(game: State, operator: Operator) -> bool:
    owned = game.trains[operator]
    return not owned or (len(owned) < _FLEET and bool(trains.model(game, owned[0]).rusts_on))


def _unstarted(game: State) -> list[Corporation]:
    return [corporation for corporation in game.corporations if corporation not in game.price]


def _is_requisition_due(game: State) -> bool:
    return game.turn % 2 == 0 and bool(_unstarted(game))


class RequisitionRound(TurnRound):
    """After every second stock round, the poorer player has a turn."""

    title = "Requisition round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return [min(game.players, key=lambda player: ending.worth(game, player))]


class RequisitionStep(Step):
    """He gets all of a corporation that nobody has started, at the lowest par price and with no capital."""

    task = "choose a corporation to be requisitioned"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, corporation.id) for corporation in _unstarted(game)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action not in self.list_choose(game, action.entity):
            raise IllegalAction(f"the choice is one of {', '.join(each.id for each in _unstarted(game))}")
        corporation = game.rules.corporations[action.choice]
        game.note("{} has {} requisitioned", action.entity, corporation)
        nationals.open_at(game, corporation, game.rules.market.par_cells[-1])
        whole = Bundle.of(certificates.ipo_holder(game, corporation), *certificates.in_ipo(game, corporation))
        trading.transfer(game, whole, _edelsward(game))
        free_track = abilities.new(corporation, "tile_lay", when=("track",), reachable=True, free=True, special=False)
        abilities.grant(game, free_track)
        self.finish(game)
