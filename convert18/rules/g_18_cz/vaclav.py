"""Vaclav, the third player of a game for two. He is dealt a corporation of each size, and trains for nothing."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Corporation,
    Entity,
    GameVar,
    Operator,
    Player,
    Purpose,
    Rulebook,
    State,
    TokenPlacing,
    Train,
    buying,
    certificates,
    chance,
    closing,
    depot,
    market,
    money,
    opening,
    operators,
    payouts,
    presidency,
    progress,
    schedule,
    seats,
    snapshot,
    stations,
    stock_round,
    trains,
    turns,
)
from convert18.rules.g_18_cz import fleets, sizes, takeovers

_ID = -1  # As game files know him.
_MOST_OF_A_LARGE = 70  # Percent, for any player.
_AMPLE = 10**6

VACLAV = GameVar[Player | None](None)


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _join)
    book.after(sizes.make_available, _deal_corporation)
    book.after(schedule.after_operating_set, _renew_trains)
    book.replace(snapshot.unseated_players, lambda game: [_vaclav(game)])
    book.adjust(seats.decider_for, _a_player_decides)

    book.adjust(presidency.contenders, _he_stays_president)
    book.replace(stock_round.is_sold_out, _is_sold_out)
    book.adjust(money.funds, lambda game, entity, purpose, usual: _AMPLE if _he_pays(game, entity, purpose) else usual)
    book.replace(money.raise_cash, _pay_for_track)
    book.adjust(payouts.dividend_kinds, lambda game, operator, usual: ("payout",) if _is_his(game, operator) else usual)
    book.after(payouts.pay_shareholders, _pay_him)
    book.replace(buying.may_buy, _not_from_him)
    book.adjust(takeovers.targets, _not_with_him)


def _vaclav(game: State) -> Player:
    player = VACLAV[game]
    assert player
    return player


def _is_his(game: State, entity: Entity) -> bool:
    return game.owner.get(entity) is _vaclav(game)


def _join(game: State) -> None:
    player = VACLAV[game] = Player(_ID, "Vaclav")
    game.owner[player], game.privates[player], game.cash[player] = player, (), 0
    for corporation in game.corporations:
        if corporation.id in game.rules.constants["TWO_PLAYER_CORP_TO_REMOVE"]:
            closing.withdraw(game, corporation)
        elif sizes.of(game, corporation) == sizes.LARGE:
            operators.amend(game, corporation, max_ownership_percent=_MOST_OF_A_LARGE)
    _deal_corporation(game, sizes.SMALL)


def _deal_corporation(game: State, size: int) -> None:
    """It floats at its lowest par price, with no capital and with free stations."""
    corporation = chance.pick(game, [each for each in game.corporations if sizes.of(game, each) == size])
    market.set_par(game, corporation, operators.par_cells(game, corporation)[-1])
    game.started |= {corporation}
    presidency.appoint(game, corporation, _vaclav(game))
    for cert in certificates.in_ipo(game, corporation)[::2]:  # Every other one, as game files number those left.
        if corporation not in game.floated:
            certificates.hand_over(game, [cert], corporation, _vaclav(game))
            operators.check_float(game, corporation)
    for token in game.tokens[corporation]:
        stations.reprice(game, token, 0)
    _renew_train(game, corporation)


def _renew_trains(game: State) -> None:
    for corporation in [each for each in game.corporations if _is_his(game, each)]:
        _renew_train(game, corporation)


def _renew_train(game: State, corporation: Corporation) -> None:
    for old in game.trains[corporation]:
        depot.rust(game, old)
    train = game.upcoming[0]
    game.train_models[train] = fleets.side_for(game, train, corporation) or train.front
    depot.give(game, train, corporation)
    game.note("{} is given a new {} train", corporation, trains.model(game, train).name)
    progress.train_enters_play(game, train, corporation)


def _a_player_decides(game: State, entity: Entity, usual: Player) -> Player:
    """One lays its track and the other places its stations. For his medium corporation they change places."""
    if usual in game.players:
        return usual
    is_medium = isinstance(entity, Operator) and sizes.of(game, entity) == sizes.MEDIUM
    return game.players[is_medium != isinstance(turns.waiting_step(game), TokenPlacing)]


def _he_stays_president(game: State, corporation: Corporation, usual: dict[Entity, int]) -> dict[Entity, int]:
    return {_vaclav(game): certificates.percent_held(game, _vaclav(game), corporation), **usual}


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    return sum(presidency.contenders(game, corporation).values()) == 100


def _he_pays(game: State, entity: Entity, purpose: Purpose) -> bool:
    return purpose == "track" and _is_his(game, entity)


def _pay_for_track(game: State, entity: Entity, amount: int, purpose: Purpose) -> None:
    """His cash may fall below nothing."""
    if amount and _he_pays(game, entity, purpose):
        money.force_payment(game, _vaclav(game), amount, entity)
        game.note("{} pays {:$} for the track of {}", _vaclav(game), amount, entity)


def _pay_him(game: State, corporation: Operator, amount: int) -> None:
    if isinstance(corporation, Corporation) and _is_his(game, corporation):
        stake = certificates.percent_held(game, _vaclav(game), corporation)
        money.pay(game, BANK, money.percent_of(amount, stake), _vaclav(game))


def _not_from_him(game: State, buyer: Operator, train: Train) -> bool:
    return not _is_his(game, game.train_owner[train])


def _not_with_him(game: State, buyer: Operator, usual: Sequence[Corporation]) -> list[Corporation]:
    return [] if _is_his(game, buyer) else [each for each in usual if not _is_his(game, each)]
