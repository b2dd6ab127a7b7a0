"""1877 Stockholm Tramways: corporations are auctioned and absorb each other, until SL forms and building stops."""

from functools import partial

from convert18.kit import (
    BuyTrainStep,
    DividendStep,
    GameVar,
    Merge,
    OperatingRound,
    Rulebook,
    State,
    TokenStep,
    TrackStep,
    ending,
    opening,
    payouts,
    routes,
    schedule,
    seats,
    stock_turn,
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
    book.adjust(seats.counterparty, seats.imposed(Merge))
    book.replace(trading.price_drop, stock.price_drop)
    book.replace(stock_turn.purchase_objection, stock.presidency_is_not_for_sale)
    purchases.purchase_rules(book)
    book.use_steps(
        BuySellParShares=stock.StockTurn,
        AcquireStart=partial(acquisitions.AcquireStep, turns.later),
        Track=TrackStep,
        Token=TokenStep,
        Dividend=DividendStep,
        AcquireEnd=partial(acquisitions.AcquireStep, turns.earlier),
    )

    # A train's length counts hex edges. Trains may share track, but each stop pays only once.
    book.replace(routes.link_length, lambda game, link, model: len(link.hexes) - 1)
    book.replace(routes.stop_length, lambda game, stop, model: 0)
    book.replace(routes.track_pool, lambda game, train, model: train)
    book.replace(routes.stops_pay_once, lambda game: True)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(3))
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)

    book.on_event("sl_trigger", _announce_sl)
    book.round("operating").on_end(_form_sl)
    book.set_round("last_trains", OperatingRound([purchases.BuyTramStep()]))
    book.round("last_trains").only_if(BuyTrainStep, purchases.has_no_train).on_end(_remove_the_trainless)
    for step in (acquisitions.AcquireStep, TrackStep, TokenStep, BuyTrainStep):
        book.round("operating").only_if(step, lambda game, entity: not SL_HAS_FORMED[game])
    book.end_when("sl_formed", lambda game: SL_HAS_FORMED[game])
    book.adjust(ending.closes_operations, lambda game, usual: usual and game.round.name != "last_trains")


def _announce_sl(game: State) -> None:
    _SL_IS_DUE[game] = True


def _form_sl(game: State) -> None:
    """That ends the set. The trainless corporations have one chance to buy a train before they are removed."""
    if _SL_IS_DUE[game]:
        game.note("SL forms")
        _SL_IS_DUE[game], SL_HAS_FORMED[game] = False, True
        for corporation in game.corporations:
            if corporation not in game.started:
                acquisitions.dissolve(game, corporation)
        schedule.play_next(game, "last_trains")


def _remove_the_trainless(game: State) -> None:
    game.set_length = game.round_number
    for corporation in game.corporations:
        if not game.trains[corporation]:
            acquisitions.dissolve(game, corporation)
