"""1849: poor corporations cross Sicily's mountains on broad or narrow gauge, until an earthquake levels Messina."""

from convert18.kit import Rulebook, State, closing, opening, stations
from convert18.rules.families.g_1849 import family_rules, starting
from convert18.rules.g_1849 import bonds, earthquake, electric, station_trade

FINGERPRINT = "0f6b24d8b82d4a97"

_STRONGEST = "IFT"


def rules(book: Rulebook) -> None:
    family_rules(book)
    earthquake.add_to(book)
    if book.has_option("delay_ift"):
        book.after(opening.prepare, _delay_strongest)
    if book.players == 3 or (book.players == 4 and book.has_option("reduced_4p_corps")):
        book.after(opening.prepare, _remove_last_corporation)
    if book.has_option("acquiring_station_tokens"):
        station_trade.add_to(book)
    if book.has_option("bonds"):
        bonds.add_to(book)
    if book.has_option("electric_dreams"):
        electric.add_to(book)


def _delay_strongest(game: State) -> None:
    order, earliest = list(game.corporations), game.rules.constants["IFT_BUFFER"]
    place = order.index(game.rules.corporations[_STRONGEST])
    if place < earliest:
        order[place], order[earliest] = order[earliest], order[place]
        starting.set_order(game, tuple(order))


def _remove_last_corporation(game: State) -> None:
    removed = game.corporations[-1]
    closing.withdraw(game, removed)
    stations.delete_reservations(game, removed)
    starting.set_order(game, game.corporations)
    game.note("{} is not in this game", removed)
