"""1877 Stockholm Tramways: corporations are auctioned and absorb each other, until SL forms and building stops."""

from collections.abc import Sequence

from convert18.kit import (
    DividendStep,
    Entity,
    GameVar,
    Offers,
    OperatingRound,
    Rulebook,
    State,
    Step,
    TokenStep,
    TrackStep,
    opening,
    override,
    payouts,
    routes,
    schedule,
    standard,
    trading,
    turns,
)
from convert18.mechanics import dividends
from convert18.rules.g_1877_stockholm_tramways import acquisitions, purchases, stock
from convert18.rules.g_1877_stockholm_tramways.stock import SL_HAS_FORMED

FINGERPRINT = "d834472d217fe030"

_SL_IS_DUE = GameVar(False)


def rules(book: Rulebook) -> None:
    book.after(opening.set_up, stock.deal_corporations)
    book.replace(trading.price_drop, stock.price_drop)
    book.use_steps(
        BuySellParShares=stock.StockTurn,
        AcquireStart=_AcquireLaterStep,
        Track=_TrackStep,
        Token=_TokenStep,
        Dividend=DividendStep,
        BuyTrain=_BuyTrainStep,
        AcquireEnd=_AcquireEarlierStep,
    )

    # A train's length counts hex edges. Trains may share track, but each stop pays only once.
    book.replace(routes.link_length, lambda game, link, model: len(link.hexes) - 1)
    book.replace(routes.stop_length, lambda game, stop, model: 0)
    book.replace(routes.track_pool, lambda game, train, model: train)
    book.replace(routes.stops_pay_once, lambda game: True)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(3))
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)

    book.on_event("sl_trigger", _announce_sl)
    book.set_round("last_trains", OperatingRound([purchases.LastChanceStep()]))
    book.replace(schedule.next_round, _next_round)
    book.end_when("sl_formed", lambda game: SL_HAS_FORMED[game])


def _announce_sl(game: State) -> None:
    _SL_IS_DUE[game] = True


def _next_round(game: State) -> None:
    """When SL forms, the trainless corporations have one chance to buy a train before they are removed."""
    if game.round.name == "last_trains":
        game.turn += 1
        for corporation in game.corporations:
            if not game.trains[corporation]:
                acquisitions.dissolve(game, corporation)
        schedule.begin_round(game, "stock", 1)
    elif _SL_IS_DUE[game]:
        game.note("SL forms")
        _SL_IS_DUE[game], SL_HAS_FORMED[game] = False, True
        for corporation in game.corporations:
            if corporation not in game.started:
                acquisitions.dissolve(game, corporation)
        schedule.begin_round(game, "last_trains", 1)
    else:
        standard(schedule.next_round)(game)


class _UntilSL(Step):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if SL_HAS_FORMED[game] else super().offers(game, entity)


class _AcquireLaterStep(_UntilSL, acquisitions.AcquireStep):
    @override
    def within_reach(self, game: State) -> Sequence[Entity]:
        return turns.later(game)


class _AcquireEarlierStep(_UntilSL, acquisitions.AcquireStep):
    @override
    def within_reach(self, game: State) -> Sequence[Entity]:
        return turns.earlier(game)


class _TrackStep(_UntilSL, TrackStep):
    pass


class _TokenStep(_UntilSL, TokenStep):
    pass


class _BuyTrainStep(_UntilSL, purchases.BuyTramStep):
    pass
