"""1841: corporations start, control and merge with one another, in an Italy whose borders fall one by one."""

from convert18.kit import Rulebook
from convert18.rules.g_1841 import (
    agenda,
    concessions,
    emergency,
    mergers,
    operating,
    secession,
    stock,
    track,
    transformation,
    tuscany,
)

FINGERPRINT = "3b8d89f0dc952490"


def rules(book: Rulebook) -> None:
    concessions.auctioned_and_traded(book)
    stock.players_and_corporations_deal(book)
    agenda.settled_in_order(book)
    track.built_from_bases(book)
    operating.turns_and_runs(book)
    emergency.money_comes_down_the_chain(book)
    mergers.by_choice(book)
    transformation.by_choice(book)
    secession.ferdinandea_is_split(book)
    tuscany.tuscan_railways_merge(book)
