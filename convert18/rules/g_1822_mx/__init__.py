"""1822MX: the minors and trains that nobody bids for go to a national railway, which the last phase sells off."""

from collections.abc import Sequence

from convert18.kit import (
    Company,
    CompanyTrackStep,
    Entity,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    TrackStep,
    Work,
    construction,
    opening,
    stations,
)
from convert18.mechanics import attached_trains
from convert18.rules.families.g_1822 import acquisitions, boxes, cubes, family_rules, fleet, pieces, track
from convert18.rules.families.g_1822.cards import is_minor_card, method_data
from convert18.rules.g_1822_mx import national, private_companies, privatisation

FINGERPRINT = "6f6f6cba2604762d"
_BUNDLED_MINOR = "M18"  # It comes with the first concession.
_CUBES_FOR = {"mountain": (2, 80), "hill": (1, 40), "river": (1, 20)}  # How many pay for each, and what they save.


def rules(book: Rulebook) -> None:
    constants = book.setup.constants
    family_rules(book, private_companies.TRAINS, (*private_companies.BUILDERS, *constants["PRIVATE_MAIL_CONTRACTS"]))
    boxes.three_stacks(book)
    book.after(opening.set_up, _shuffle)
    book.after(boxes.award, _start_bundled_minor)
    book.set(sell_movement="left_share_pres" if book.players == 2 else "left_per_10_if_pres_else_left_one")

    book.round("operating").replace(TrackStep, national.SharedTrackStep).replace(CompanyTrackStep, pieces.PieceStep)
    cubes.cube_rules(book)
    book.replace(cubes.capacity, lambda game, laid: sum([count for count, _ in _obstacles(laid)]))
    book.adjust(construction.terrain_cost, _less_the_cubes)
    book.adjust(track.siting_objection, lambda game, laid, tile, usual: usual or _dead_end_objection(game, laid, tile))
    book.before(stations.place_home_token, _home_despite_another_station)
    acquisitions.ferry(book, method_data(book, "G1822MX::Step::MinorAcquisition#connected_to_port?")[0])

    attached_trains.offer(book, fleet.pullman())
    private_companies.company_rules(book)
    national.national_rules(book)
    privatisation.privatisation_rules(book)


def _shuffle(game: State) -> None:
    boxes.shuffle_stacks(game, boxes.starting_cards(game))
    game.companies = tuple(
        sorted(game.companies, key=lambda card: (not is_minor_card(game, card), card.id == _BUNDLED_MINOR))
    )


def _start_bundled_minor(game: State, card: Company, player: Entity) -> None:
    minor_card = game.rules.companies[_BUNDLED_MINOR]
    if card.id == game.rules.constants["BIDDING_BOX_START_CONCESSION"] and minor_card not in game.closed:
        boxes.start_minor(game, minor_card, player, game.terms[minor_card].value)


def _obstacles(laid: LaidTile) -> Sequence[tuple[int, int]]:
    return [terms for terrain, terms in _CUBES_FOR.items() if terrain in laid.tile.terrain]


def _less_the_cubes(game: State, work: Work, cost: int) -> int:
    """The cubes go to the dearest terrain that they can pay for whole."""
    left = cubes.on(game, work.old.hex)
    for count, saving in _obstacles(work.old):
        if left >= count:
            left, cost = left - count, cost - saving
    return cost


def _dead_end_objection(game: State, laid: LaidTile, tile: Tile) -> str | None:
    """On the twin towns outside the capital, the line from there must meet other track, unless it has an owner."""
    if len(laid.tile.towns) < 2 or not laid.tile.stubs or track.is_claimed(game, laid.hex):
        return None
    (stub,) = laid.tile.stubs
    for edge in next(exits for exits in tile.stop_exits if stub in exits) - {stub}:
        if (beyond := laid.hex.adjacent[edge]) and (edge + 3) % 6 in game.laid[beyond].tile.exits:
            return None
    return "the line from the capital must join track that is already there"


def _home_despite_another_station(game: State, operator: Operator) -> None:
    """A major may have bought one of the national's stations on its home hex before it first operates."""
    home, held = game.tokens[operator][0], stations.cities_of(game, operator)
    if held and home not in game.placed:
        for city in game.laid[game.rules.hexes[game.charter[operator].homes[0]]].cities:
            if stations.reserved_slot(game, city, operator) is not None:
                stations.place(game, home, city)
