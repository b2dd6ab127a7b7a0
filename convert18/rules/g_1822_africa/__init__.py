"""1822Africa: a short 1822, with one stack of cards for three bid boxes, and two stock rounds in a row."""

from convert18.kit import Cell, Direction, Operator, Rulebook, State, market
from convert18.rules.families.g_1822 import acquisitions, family_rules
from convert18.rules.g_1822_africa import bidding, private_companies, reserved_tiles, running

FINGERPRINT = "293acddd7cca1882"
_COMPANY_TRAINS = {"P1": "LP-0", "P2": "2P-0", "P3": "2P-1", "P4": "P+-0", "P18": "S-0"}


def rules(book: Rulebook) -> None:
    family_rules(book, _COMPANY_TRAINS)
    bidding.one_stack(book)
    bidding.two_stock_rounds(book)
    book.replace(acquisitions.is_seasoned, lambda game, corporation: True)
    book.adjust(market.next_cell, _minors_have_a_ceiling)
    running.running_rules(book)
    private_companies.company_rules(book)
    reserved_tiles.reserving_company(book, book.setup.constants["COMPANY_RESERVE_THREE_TILES"])


def _minors_have_a_ceiling(game: State, operator: Operator, cell: Cell, direction: Direction, usual: Cell) -> Cell:
    is_held = direction == "right" and "max_price" in cell.types and game.charter[operator].type == "minor"
    return cell if is_held else usual
