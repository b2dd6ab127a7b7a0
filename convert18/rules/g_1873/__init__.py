"""Harzbahn 1873: mines that merge into public companies, and railways whose every train runs a network of routes."""

from convert18.kit import Rulebook
from convert18.rules.g_1873 import auctions, equipment, income, mines, purchases, runs, shares, station_tokens, track

FINGERPRINT = "f4fffae7a755149c"


def rules(book: Rulebook) -> None:
    auctions.premium_draft_and_concessions(book)
    shares.trade_and_form_companies(book)
    mines.mines_merge_and_close(book)
    track.build_around_concessions(book)
    station_tokens.idle_stations_can_be_bought(book)
    equipment.trains_machines_and_switchers(book)
    purchases.buy_and_scrap(book)
    runs.trains_run_networks(book)
    income.pay_after_maintenance(book)
