"""How the major nationals form: from a concession, or from the minor states of Germany and Italy."""

from convert18.kit import (
    POOL,
    Bundle,
    Cell,
    Company,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    State,
    board,
    certificates,
    closing,
    companies,
    faults,
    market,
    operating_round,
    reach,
    standard,
    trading,
    turns,
)
from convert18.mechanics import nationals
from convert18.rules.g_1866 import finance, order, regions, turn_tokens

_FORMING_ORDER = ("CH", "ESP", "BNL", "AHE", "IT", "FR", "DE", "GB")


def add_to(book: Rulebook) -> None:
    book.on_event("formation", _form_all)
    book.after(operating_round.begin_operating, _drift_without_president)


def states_of(game: State, national: Corporation) -> list[Corporation]:
    """The minors from which it forms, if it does. The first one's owner may form it early."""
    constants = game.rules.constants
    lots = {
        constants["GERMANY_NATIONAL"]: constants["MINOR_GERMANY_COMPANIES"],
        constants["ITALY_NATIONAL"]: constants["MINOR_ITALY_COMPANIES"],
    }
    return [game.rules.corporations[constants["MINOR_COMPANY_CORPORATION"][lot]] for lot in lots.get(national.id, ())]


def concession_for(game: State, national: Corporation) -> Company | None:
    for company in game.companies:
        if any(national.id in ability.corporations for ability in game.abilities[company]):
            return company
    return None


def lowest_cell(game: State) -> Cell:
    return (turn_tokens.par_cells(game) or turn_tokens.phase_cells(game))[0]


def start(game: State, national: Corporation, founder: Entity, cell: Cell) -> None:
    """The holder of the concession buys the first share, and the others go to the market."""
    market.set_par(game, national, cell)
    _release_shares(game, national)
    trading.buy(game, founder, Bundle.of(POOL, certificates.held(game, POOL, national)[0]), cell.price)
    _close_concession(game, national)


def unify(game: State, national: Corporation) -> None:
    """Each minor state becomes one share."""
    _open(game, national)
    states = states_of(game, national)
    owners = [game.owner[state] for state in states]
    for owner, state in sorted(zip(owners, states, strict=True), key=lambda pair: owners.index(pair[0])):
        if owner:
            game.note("{} receives a share of {} for {}", owner, national, state)
            _give_share(game, national, owner)
        closing.close(game, state)
    standard(closing.close_worthless)(game)
    _release_shares(game, national)
    if national.id == game.rules.constants["ITALY_NATIONAL"]:
        for name in regions.scenario(game)["region_corporations"][regions.AUSTRIA]:
            regions.withdraw_stations(game, game.rules.corporations[name])


def _form_all(game: State) -> None:
    for name in _FORMING_ORDER:
        national = game.rules.corporations.get(name)
        if national is None or national in game.started or national in game.closed:
            continue
        if states_of(game, national):
            unify(game, national)
            continue
        _open(game, national)
        concession = concession_for(game, national)
        if concession and (holder := game.owner[concession]):
            game.note("{} must buy a share of {} for {:$}", holder, national, game.price[national].price)
            _give_share(game, national, holder)
            finance.charge_player(game, holder, game.price[national].price)
        _release_shares(game, national)
        _close_concession(game, national)
    reach.forget(game)
    order.admit_newcomers(game)


def _open(game: State, national: Corporation) -> None:
    if not turn_tokens.par_cells(game):
        faults.SITE_FAULT[game] = f"it finds no par price for {national}"
    nationals.open_at(game, national, lowest_cell(game))
    game.note("{} forms at {:$}", national, game.price[national].price)


def _give_share(game: State, national: Corporation, player: Entity) -> None:
    trading.transfer(game, Bundle.of(national, certificates.in_ipo(game, national)[0]), player)


def _release_shares(game: State, national: Corporation) -> None:
    if certs := [cert for cert in certificates.in_ipo(game, national) if cert.buyable]:
        trading.transfer(game, Bundle.of(national, *certs), POOL)


def _close_concession(game: State, national: Corporation) -> None:
    if concession := concession_for(game, national):
        companies.close(game, concession)


def _drift_without_president(game: State, operator: Operator) -> None:
    """A national that no player holds only moves its price: up if any of its cities has track."""
    assert isinstance(operator, Corporation)
    if regions.kind(game, operator) == regions.MAJOR and not any(certificates.player_stakes(game, operator).values()):
        land = (board.tile_on(game, name) for name in regions.rights(game, operator))
        has_track = operator.id in game.rules.constants["NATIONAL_PREPRINTED_TILES"] or any(
            laid.cities and not laid.preprinted for laid in land
        )
        market.move(game, operator, "right" if has_track else "left")
        if operator is game.order[-1]:
            faults.SITE_FAULT[game] = f"it waits for {operator}, which has no president and is the last to operate"
        turns.end_turn(game)
