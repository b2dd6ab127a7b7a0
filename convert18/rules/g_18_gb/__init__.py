"""18GB: five-share corporations that convert to ten, private companies whose powers begin when they close, and
insolvent corporations that lease a train."""

from functools import partial

from convert18.kit import (
    DEPOT,
    Entity,
    OperatingRound,
    Operator,
    RoundVar,
    Rulebook,
    State,
    StockRound,
    Train,
    buying,
    certificates,
    closing,
    depot,
    ending,
    operators,
    payouts,
    progress,
    schedule,
)
from convert18.mechanics import dividends, insolvency, mazes, receivership
from convert18.rules.g_18_gb import building, conversion, fleet, privates, revenue, scenarios, stock

FINGERPRINT = "a91d85621e0d8245"

_TRAIN_SOLD = RoundVar(False)
_LAST_TRAINS = 2  # With no more in the depot, no more stations are placed.
_MOST_SWITCHES = 35


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound, Operating=OperatingRound)
    scenarios.add_to(book)
    privates.add_to(book)
    stock.add_to(book)
    conversion.add_to(book)
    receivership.presidencies_go_to_market(book)
    receivership.trainless_shares_at_half(book)

    building.add_to(book)
    mazes.built_in_player_stops_at(book, _MOST_SWITCHES)
    revenue.add_to(book)
    book.keep_standard("Dividend")
    book.replace(payouts.treasury_stake, lambda game, own: certificates.percent_held(game, own, own))
    dividends.price_follows_dividend(book, lambda paid, price: min(max(paid // price, 1), 4) if paid else -1)
    insolvency.insolvent_corporations_lease(book)
    fleet.add_to(book)

    book.after(buying.complete_purchase, _note_sale)
    book.after(schedule.after_operating_round, _export_unless_one_was_sold)
    book.on_event("float_60", partial(operators.amend_unfloated, float_percent=60))
    book.on_event("remove_unstarted", _remove_unfloated)
    book.set(closed_corp_tokens_removed=False)


def _note_sale(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    _TRAIN_SOLD[game] |= seller is DEPOT


def _export_unless_one_was_sold(game: State) -> None:
    if game.upcoming and not _TRAIN_SOLD[game]:
        progress.export(game)
    if not game.upcoming:
        ending.end_game(game, "final_train")
    elif len(game.upcoming) <= _LAST_TRAINS:
        building.end_station_building(game)


def _remove_unfloated(game: State) -> None:
    """Each takes one of the last trains with it, and leaves its home station in the way."""
    last = game.rules.setup.trains[-1].name
    for corporation in game.corporations:
        if corporation not in game.floated:
            closing.close(game, corporation)
            if game.upcoming and game.upcoming[-1].symbol == last:
                game.note("A {} train leaves the game with {}", last, corporation)
                depot.remove(game, game.upcoming[-1])
