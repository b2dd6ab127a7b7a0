"""The Mississippi, which nobody bridges while a player owns the bridge company."""

from convert18.kit import (
    Company,
    Corporation,
    Entity,
    LaidTile,
    Rulebook,
    State,
    Tile,
    Work,
    abilities,
    as_operator,
    companies,
    company_steps,
    construction,
    upgrades,
)
from convert18.rules.families.g_1870 import early_companies, is_first_phase
from convert18.title.tile import Partition

_BRIDGE_COMPANY = "MRBC"


def mississippi(book: Rulebook) -> None:
    rivers = {hex.id: river for hex in book.setup.hexes for river in hex.tile.parts_of(Partition)}
    on_river = {card.sym for card in book.setup.corporations if card.coordinates[0] in rivers}

    def keep_to_one_bank(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
        river = rivers.get(laid.hex.id)
        if usual or not river or not abilities.usable(game, _bridge_company(game), "blocks_partition"):
            return usual
        banks = set(river.inner), set(river.outer)
        if all(any(bank.issuperset(path.edges) for bank in banks) for path in tile.paths):
            return None
        return f"the river cannot be bridged while a player owns {_bridge_company(game)}"

    def for_sale(game: State, buyer: Entity, usual: list[Company]) -> list[Company]:
        """In the first phase there is only the bridge company, for the corporations whose homes are on the river."""
        if not is_first_phase(game):
            return usual
        is_eligible = isinstance(buyer, Corporation) and buyer.id in on_river
        return [company for company in usual if is_eligible and company.id == _BRIDGE_COMPANY]

    def is_offered(game: State, buyer: Entity, waits: bool, usual: bool) -> bool:
        """The site asks them even when the company has been sold."""
        if not is_first_phase(game):
            return usual
        return buyer.id in on_river and game.terms[_bridge_company(game)].min_price <= game.cash[buyer]

    early_companies(book, _BRIDGE_COMPANY)
    book.adjust(companies.for_sale, for_sale)
    book.adjust(company_steps.can_buy_company, is_offered)
    book.adjust(upgrades.rotation_objection, keep_to_one_bank)
    book.adjust(construction.total_cost, lambda game, work, cost: 0 if _is_first_home_tile(game, work) else cost)
    book.after(construction.after_lay, _count_bridge_as_a_lay)


def _bridge_company(game: State) -> Company:
    return game.rules.companies[_BRIDGE_COMPANY]


def _is_first_home_tile(game: State, work: Work) -> bool:
    """In a corporation's first turn, the bridge company lays its home tile free, and as an extra lay."""
    if work.layer is not _bridge_company(game) or work.payer in game.last_run:
        return False
    return work.old.hex.id in game.charter[as_operator(work.payer)].homes


def _count_bridge_as_a_lay(game: State, work: Work) -> None:
    if work.layer is _bridge_company(game) and not _is_first_home_tile(game, work):
        construction.LAYS_USED[game] += 1
