"""The private companies, three of which have two sides."""

from convert18.errors import UnplayableTitle
from convert18.kit import (
    BANK,
    Company,
    Corporation,
    Entity,
    Rulebook,
    State,
    abilities,
    board,
    chance,
    companies,
    company_sales,
    events,
    gifts,
    market,
    money,
    opening,
    operators,
    standard,
    stations,
    tiles,
    trading,
)
from convert18.mechanics import company_prices
from convert18.mechanics.places import hex_named
from convert18.title import tile as printed

LAKE_STEAMER, TUNNEL_WORKS, SHIPYARD, DIRECTOR = "P2B", "P3A", "P4A", "P5"
_ORE_LINE, _NORTHERN_STATION, _FOUNDER = "P3B", "P4B", "P7"
_ROYALTY = 10
_NORTHERN_CITY = "G18Norway::Game#after_phase_change"  # Its tile text.


def add_to(book: Rulebook) -> None:
    if _NORTHERN_CITY not in book.setup.constants:
        raise UnplayableTitle("its file was written by an older release and lacks the city of Bodø, so import it again")
    company_prices.within_half_of_face_value(book)
    book.after(opening.prepare, _choose_sides)
    book.after(opening.set_up, _delay_ore_line)
    book.replace(company_sales.hand_out_gifts, _gifts_but_the_founders)
    book.after(company_sales.sell_to_player, _start_first_corporation)
    book.before(companies.close_all, _open_northern_station)


def owner_of(game: State, company: str) -> Entity | None:
    return game.owner[game.rules.companies[company]]


def pay_royalty(game: State, company: str) -> None:
    if owner := owner_of(game, company):
        money.pay(game, BANK, _ROYALTY, owner)
        game.tell(events.CompanyPaid(owner, game.rules.companies[company], _ROYALTY))


def _choose_sides(game: State) -> None:
    options = game.rules.setup.optional_rules
    for card in [company.id.removesuffix("A") for company in game.companies if company.id.endswith("A")]:
        shows_back = "random_private_companies" in options and chance.draw(game) % 2 == 0
        unused = "A" if shows_back or "private_b_companies" in options else "B"
        companies.remove_from_game(game, game.rules.companies[card + unused])


def _delay_ore_line(game: State) -> None:
    """It pays nothing in the first phase."""
    company = game.rules.companies[_ORE_LINE]
    if company not in game.closed:
        phase, revenue = game.rules.phases[1].name, game.terms[company].revenue
        abilities.grant(game, abilities.new(company, "revenue_change", on_phase=phase, revenue=revenue))
        companies.amend(game, company, revenue=0)


def _gifts_but_the_founders(game: State, company: Company, player: Entity) -> None:
    if company.id != _FOUNDER:
        standard(company_sales.hand_out_gifts)(game, company, player)


def _start_first_corporation(game: State, company: Company, player: Entity, price: int) -> None:
    """The winning bid becomes its treasury, and half of that is its par price."""
    if company.id == _FOUNDER:
        (office,) = gifts.gift_shares(game, company)
        corporation = office.corporation
        par = next(cell for cell in operators.par_cells(game, corporation) if 2 * cell.price <= price)
        market.set_par(game, corporation, par)
        trading.buy(game, player, office, 0)
        money.pay(game, BANK, price, corporation)
        game.note("{} receives the winning bid of {:$}", corporation, price)


def _open_northern_station(game: State) -> None:
    """As the company closes, the red area becomes a city with a free station of the corporation that owned it."""
    owner = owner_of(game, _NORTHERN_STATION)
    if isinstance(owner, Corporation):
        hex = hex_named(game, "Bodø")
        (code,) = game.rules.constants[_NORTHERN_CITY]
        design = printed.Tile.from_code(str(hex.location_name).upper(), game.laid[hex].tile.color, code)
        board.lay(game, hex, tiles.tile_at(design, 0), 0)
        stations.place(game, stations.add_token(game, owner), game.laid[hex].cities[0])
