"""18CZ: corporations come in three sizes, each with trains of its own, and the larger buy the smaller whole."""

from collections.abc import Sequence

from convert18.kit import (
    Direction,
    OperatingRound,
    Operator,
    Rulebook,
    State,
    StockRound,
    payouts,
    progress,
    schedule,
)
from convert18.mechanics import priority, shut_out, train_export
from convert18.mechanics.standard_steps import DraftRound
from convert18.rules.g_18_cz import building, fleets, local_railways, sizes, stock, takeovers, vaclav

FINGERPRINT = "023e7d8cad2bc5bc"


def rules(book: Rulebook) -> None:
    book.use_rounds(Draft=DraftRound, Stock=StockRound, Operating=OperatingRound)
    book.keep_standard("HomeToken", "Track", "Token", "Dividend", "BuyCompany")
    priority.order_after_auction(book, "least_cash")
    book.replace(schedule.set_length, lambda game: int(game.rules.constants["OR_SETS"][game.turn - 1]))
    book.end_when("fixed_round", lambda game: game.turn == len(game.rules.constants["OR_SETS"]))
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    book.replace(payouts.price_moves, _price_moves)

    sizes.size_rules(book)
    local_railways.local_railway_rules(book)
    stock.debt_rules(book)
    building.building_rules(book)
    fleets.train_rules(book)
    takeovers.takeover_rules(book)
    train_export.discards_wait_after_exports(book)
    if book.players == 2:
        vaclav.add_to(book)
    else:
        book.after(schedule.after_operating_set, progress.export)
    shut_out.until_someone_builds(book)


def _price_moves(game: State, corporation: Operator, paid_out: int) -> Sequence[tuple[Direction, int]]:
    return [("right", 2 if sizes.of(game, corporation) == sizes.LARGE else 1)] if paid_out else [("left", 1)]
