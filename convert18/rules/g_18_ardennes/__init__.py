"""18Ardennes: fifteen minors build the network, and are exchanged one by one for shares of six public companies.

The right to start a public company is auctioned, with a minor as the pledge. Mines, ferries and forts add to revenue.
"""

from convert18.kit import (
    POOL,
    Action,
    BuyShares,
    Choose,
    Corporation,
    RemoveToken,
    Round,
    Rulebook,
    State,
    StockRound,
    schedule,
    snapshot,
    standard,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.companies import SellCompany
from convert18.rules.g_18_ardennes import (
    building,
    concessions,
    earnings,
    exchanges,
    fleet,
    growth,
    insolvency,
    minor_auction,
    sites,
    stock,
)

FINGERPRINT = "54d1b1a767462a96"


def rules(book: Rulebook) -> None:
    moves.use(book, SellCompany)
    book.use_rounds(Stock=StockRound)
    book.replace(schedule.begin_usual_round, begin_next_round)
    minor_auction.minors_are_auctioned(book)
    concessions.public_companies_are_auctioned(book)
    stock.concessions_come_first(book)
    exchanges.minors_become_shares(book)
    growth.public_companies_grow(book)
    building.track_and_stations(book)
    earnings.routes_and_dividends(book)
    fleet.train_rules(book)
    insolvency.play_goes_on(book)
    book.adjust(snapshot.move_words, word_move)


def begin_next_round(game: State, last: Round) -> None:
    """The minors operate before the first stock round. From the second phase, an auction leads up to each."""
    if last.name == "initial":
        schedule.begin_round(game, "operating", 1)
    elif last.kind == "operating" and game.round_number >= game.set_length and concessions.auction_is_due(game):
        game.turn += 1
        schedule.begin_round(game, concessions.ROUND, 1)
    else:
        standard(schedule.begin_usual_round)(game, last)


def word_move(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    match action:
        case BuyShares(entity=Corporation() as minor, shares=share):
            source = "market" if share.holder is POOL else "treasury"
            return (f"exchange minor {minor}", f"for a {source} share of {share.corporation}")
        case RemoveToken(city=city, slot=slot) if sites.is_site(game.slots[city][slot]):
            return (f"replace a {sites.kind_on(game, city.hex)} with a station", f"on {city.hex.id}, slot {slot}")
        case Choose(choice=str(fort)) if place := game.rules.constants["FORT_HEXES"].get(fort):
            return ("collect a fort", f"{fort} on {place}")
    return usual
