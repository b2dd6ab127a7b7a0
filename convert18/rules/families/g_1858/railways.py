"""A private railway is a company, which is owned and pays, and a minor of the same name, which lays track."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    Company,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Minor,
    Operator,
    Reach,
    Rulebook,
    State,
    Stop,
    board,
    closing,
    companies,
    events,
    money,
    opening,
    reach,
    rule,
    stations,
)
from convert18.mechanics.gauges import OTHER_GAUGE
from convert18.title.tile import Stub

BATCHES = ("private_batch1", "private_batch2", "private_batch3")  # The types of company that are railways.
WITHHELD = GameVar[frozenset[Company]](frozenset())  # The railways that nobody may buy in this game.

_BATCHES_ON_SALE = {
    "yellow_privates": BATCHES[:1],
    "green_privates": BATCHES[:2],
    "all_privates": BATCHES,
    "blue_privates": BATCHES[2:],
}


def add_to(book: Rulebook) -> None:
    book.after(opening.prepare, _put_on_sale)
    book.replace(companies.pay_revenues, _pay_revenues)
    for event in ("green_privates_available", "blue_privates_available"):
        book.on_event(event, lambda game: game.note("More private railways can be auctioned"))


def of_batches(game: State, *batches: str) -> list[Company]:
    """The railways of some batches that are still open."""
    printed = (game.rules.companies[card.sym] for card in game.rules.setup.companies if card.type in batches)
    return [company for company in printed if company not in game.closed]


def in_season(game: State) -> list[Company]:
    """The open railways of the batches that this phase sells."""
    return of_batches(game, *(batch for status in game.phase.status for batch in _BATCHES_ON_SALE.get(status, ())))


def for_auction(game: State) -> list[Company]:
    return [each for each in in_season(game) if game.owner[each] is BANK and each not in WITHHELD[game]]


def held_by(game: State, owner: Entity) -> list[Company]:
    return [company for company in game.privates[owner] if company in of_batches(game, *BATCHES)]


def company_of(game: State, railway: Entity) -> Company:
    return game.rules.companies[railway.id]


def minor_of(game: State, railway: Entity) -> Minor | None:
    """None for a railway that is not on the map."""
    return game.rules.minors.get(railway.id)


def home_hexes(game: State, minor: Operator) -> list[Hex]:
    return [game.rules.hexes[name] for name in game.charter[minor].homes]


def reserved_cities(game: State, company: Company) -> list[Stop]:
    return [city for city, holders in game.reserved.items() if company in holders and isinstance(city, Stop)]


@rule
def home_gauge(game: State, minor: Operator, hex: Hex) -> str | None:
    """The one gauge that counts as a railway's own on one of its home hexes, if not all do."""
    return None


@rule
def pays_its_owner(game: State, company: Company) -> bool:
    """Whether a company pays when an operating round begins. A corporation's railways add to its run instead."""
    owner = game.owner[company]
    return not isinstance(owner, Corporation) or company not in held_by(game, owner)


def network(game: State, operator: Operator, gauge: str) -> Reach:
    """What is reached over one gauge: by a corporation from its stations, and by a railway from all its home hexes."""
    if not isinstance(operator, Minor):
        return reach.traced(game, operator, skip_gauge=OTHER_GAUGE[gauge])
    own_cities = reserved_cities(game, company_of(game, operator))
    homes = [game.laid[hex] for hex in home_hexes(game, operator)]
    stops = [stop for laid in homes for stop in laid.stops if len(laid.cities) < 2 or stop in own_cities]
    plain_track = [
        leg
        for laid in homes
        if not laid.stops
        for leg in laid.legs
        if home_gauge(game, operator, laid.hex) in (None, leg.path.track)
    ]
    starts = [stop for stop in stops if stop.kind != "offboard"]
    return reach.traced(game, operator, starts=starts, from_track=plain_track, skip_gauge=OTHER_GAUGE[gauge])


def networks(game: State, operator: Operator) -> Iterator[Reach]:
    return (network(game, operator, gauge) for gauge in OTHER_GAUGE)


def is_connected(game: State, corporation: Corporation, minor: Minor) -> bool:
    """Whether a corporation has a station on one of a railway's home hexes, or a route to one."""
    if corporation not in game.started:
        return False
    station_hexes = [city.hex for city in stations.cities_of(game, corporation)]
    for hex in home_hexes(game, minor):
        only = home_gauge(game, minor, hex)
        gauges = (only,) if only else OTHER_GAUGE
        if hex in station_hexes or any(hex in network(game, corporation, gauge).hexes for gauge in gauges):
            return True
    return False


def give_to_player(game: State, company: Company, player: Entity) -> None:
    companies.give(game, company, player)
    if minor := minor_of(game, company):
        game.owner[minor] = player
        game.floated |= {minor}


def absorb(game: State, railway: Entity, corporation: Corporation) -> None:
    """The railway builds no more. It holds its hexes and cities for the corporation until it closes."""
    company = company_of(game, railway)
    game.note("{} takes {} over from {}", corporation, company, game.owner[company])
    _stop_building(game, company)
    companies.give(game, company, corporation)


def close(game: State, railway: Entity, *, paid: bool = True) -> None:
    """The bank usually pays the owner its face value."""
    company = company_of(game, railway)
    owner, value = game.owner[company], game.terms[company].value
    if paid and owner and owner is not BANK:
        money.pay(game, BANK, value, owner)
        game.note("{} receives {:$} for {}", owner, value, company)
    _stop_building(game, company)
    companies.close(game, company)
    if minor := minor_of(game, company):
        for hex in home_hexes(game, minor):
            board.remove_icons(game, hex, company.id.replace("&", ""))
            settle_shared_slots(game, hex)


def settle_shared_slots(game: State, hex: Hex) -> None:
    """Where two railways laid claim to one slot, it is held for whichever is left."""
    for city in game.laid[hex].cities:
        if len(holders := game.reserved.get(city, ())) > len(game.slots[city]):
            game.reserved[city] = tuple(filter(None, holders))


def _stop_building(game: State, company: Company) -> None:
    minor = minor_of(game, company)
    if minor and minor not in game.closed:
        closing.withdraw(game, minor)
        game.closed |= {minor}
        for hex in home_hexes(game, minor):
            _draw_stubs(game, hex)


def _draw_stubs(game: State, hex: Hex) -> None:
    """The first tile on a home hex must lead to each neighbouring home of the same railway."""
    tile = game.laid[hex].tile
    if tile.color == "white":
        lines = [game.charter[minor].homes for minor in game.minors if hex.id in game.charter[minor].homes]
        beyond = enumerate(game.neighbors[hex])
        edges = tuple(edge for edge, other in beyond if other and any(other.id in line for line in lines))
        if edges != tile.stubs:
            others = (part for part in tile.design.parts if not isinstance(part, Stub))
            board.redraw(game, hex, (*others, *map(Stub, edges)))


def _put_on_sale(game: State) -> None:
    for company in of_batches(game, *BATCHES):
        companies.give(game, company, BANK)
    for minor in game.minors:
        for hex in home_hexes(game, minor):
            _draw_stubs(game, hex)


def _pay_revenues(game: State) -> None:
    for company in game.companies:
        if (owner := game.owner[company]) and owner is not BANK and pays_its_owner(game, company):
            money.pay(game, BANK, game.terms[company].revenue, owner)
            game.tell(events.CompanyPaid(owner, company, game.terms[company].revenue))
