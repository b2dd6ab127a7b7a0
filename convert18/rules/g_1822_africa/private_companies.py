"""The private companies: track, the game reserve, the gold mine, the coffee plantation, old trains and a share sale."""

from collections.abc import Iterable, Mapping, Sequence

from convert18.kit import (
    BANK,
    DEPOT,
    Ability,
    Assign,
    AssignStep,
    Bonus,
    Bundle,
    Company,
    CompanyTrackStep,
    Corporation,
    Entity,
    GameVar,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Tile,
    Token,
    Train,
    as_operator,
    certificates,
    companies,
    company_steps,
    depot,
    events,
    faults,
    laying,
    money,
    opening,
    override,
    phases,
    reach,
    routes,
    snapshot,
    stations,
    tokens,
    trading,
    trains,
    upgrades,
)
from convert18.rules.families.g_1822 import company_lays, fleet, powers, privates
from convert18.rules.families.g_1822.cards import owner_of
from convert18.rules.g_1822_africa.running import game_reserves

PLANTATION = GameVar[Hex | None](None)  # Where the coffee grows.
GOLD_MINE = GameVar[Hex | None](None)  # Where the mine's token lies.
_MINE_FOUNDER = GameVar[Operator | None](None)
_RECYCLED = "R"  # It ends the name of the train that stands in for a rusted one.


def company_rules(book: Rulebook) -> None:
    constants = book.setup.constants
    privates.phase_revenue(book, {constants["COMPANY_10X_REVENUE"]: 10})
    privates.station_swap(book, constants["COMPANY_TOKEN_SWAP"], holds_turn=False)
    add_town = company_lays.LayTerms(suits=lambda game, laid: not laid.stops, changes_towns=True)
    company_lays.grant(book, [constants["COMPANY_ADD_TOWN"]], add_town)
    company_lays.grant(book, [constants["COMPANY_REMOVE_TOWN"]], company_lays.REMOVE_TOWN)
    company_lays.grant(book, constants["COMPANY_EXTRA_TILE_LAYS"], company_lays.EXTRA_TILES)

    book.use_steps(LayGameReserve=GameReserveStep)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or _is_reserve(game, tile))
    _coffee_plantation(book)
    _gold_mine(book, constants["COMPANY_GOLD_MINE"])

    book.after(opening.prepare, _set_recycled_trains_aside)
    recycling = powers.Power(("buy_train",), lambda game, company: list(_recyclable(game, company)), _recycle)
    powers.grant(book, constants["COMPANY_RECYCLED_TRAIN"], recycling)
    sale = powers.Power(
        ("track", "token", "buy_train", "acquire_minor", "issue"),
        lambda game, company: ["sell"] if _treasury_share(game, company) else [],
        _sell_share,
    )
    powers.grant(book, constants["COMPANY_SELL_SHARE"], sale)


def _is_reserve(game: State, tile: Tile) -> bool:
    return bool(tile.name == game.rules.constants["GAME_RESERVE_TILE"])


class GameReserveStep(CompanyTrackStep):
    """The company's new owner must lay the second reserve, and earns by its distance from the first."""

    task = "lay the game reserve"

    @override
    def holds_for(self, game: State) -> Company | None:
        held = game.privates[game.operator] if game.operator else ()
        return next((company for company in held for each in game.abilities[company] if "sold" in each.when), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is self.holds_for(game) else ()

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        hexes = (game.rules.hexes[name] for name in self.lay_abilities(game, layer)[0].hexes)
        return {hex: reach.ALL_EDGES for hex in hexes if game.laid[hex].tile.color == "white"}

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        return [game.rules.tiles[game.rules.constants["GAME_RESERVE_TILE"]]]

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        return _is_reserve(game, tile)

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        owner = as_operator(game.owner[action.entity])
        super().on_lay_tile(game, action)
        reserves = [hex.id for hex in game_reserves(game)]
        one, other = (hex for hex in game.rules.setup.hexes if hex.id in reserves)
        across, down = abs(one.x - other.x) - 1, abs(one.y - other.y) - 1
        if bonus := (across + max(0, (down - across) // 2)) * game.rules.constants["GAME_RESERVE_MULTIPLIER"]:
            money.pay(game, BANK, bonus, owner)
            game.note("{} receives {:$} for the game reserve", owner, bonus)


def _coffee_plantation(book: Rulebook) -> None:
    """It is planted on a bare mountain, which then takes only a yellow tile, and pays for each train that crosses."""
    constants = book.setup.constants

    def bare(game: State, ability: Ability, usual: Sequence[Hex]) -> Sequence[Hex]:
        return [hex for hex in usual if game.laid[hex].tile.color == "white"]

    def plant(game: State, action: Assign) -> None:
        assert isinstance(action.target, Hex) and game.operator
        PLANTATION[game], bonus = action.target, constants["COFFEE_PLANTATION_PLACEMENT_BONUS"]
        money.pay(game, BANK, bonus, game.operator)
        game.note("{} receives {:$} for the coffee plantation", game.operator, bonus)

    def stays_yellow(game: State, layer: Entity, hex: Hex, other: str | None) -> str | None:
        is_built = hex is PLANTATION[game] and game.laid[hex].tile.color == "yellow"
        return "the coffee plantation's track cannot be upgraded" if is_built else other

    def add_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
        hex = PLANTATION[game]
        return [*others, Bonus(constants["COFFEE_PLANTATION_ROUTE_BONUS"], hex, over="track")] if hex else others

    book.use_steps(Assign=AssignStep)
    book.adjust(company_steps.assignable_hexes, bare)
    book.after_taking(Assign, plant)
    book.adjust(laying.hex_objection, stays_yellow)
    book.adjust(routes.route_bonuses, add_bonus)


def _gold_mine(book: Rulebook, company_id: str) -> None:
    """Its token takes a slot, belongs to nobody, and makes the city worth more to all."""

    def disown(game: State, action: PlaceToken) -> None:
        if isinstance(action.entity, Company) and action.entity.id == company_id and game.operator:
            city, placed, mine = action.city, game.tokens[game.operator][-1], Token(Operator("MINE"))
            if stations.tokens_in(game, city)[-1].owner is not game.operator:
                faults.SITE_FAULT[game] = "it turns another corporation's station into the gold mine"
            stations.lift(game, placed)
            stations.strike_off(game, game.operator, placed)
            stations.put(game, mine, city, squeeze=True)
            GOLD_MINE[game], _MINE_FOUNDER[game] = city.hex, game.operator
            game.note("That token is the gold mine")

    def as_the_site_lists_it(game: State, operator: Operator, hexes: list[str]) -> list[str]:
        mine = GOLD_MINE[game]
        return [*hexes, mine.id] if mine and operator is _MINE_FOUNDER[game] else hexes

    def add_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
        hex = GOLD_MINE[game]
        if hex and fleet.is_express(routes.running_model(game, operator, train)):
            hex = next((hex for city in stations.cities_of(game, operator) if city.hex is hex), None)
        return [*others, Bonus(game.rules.constants["GOLD_MINE_BONUS"], hex)] if hex else others

    def waits(game: State, operator: Operator, _: bool, usual: bool) -> bool:
        return usual or owner_of(game, company_id) is operator

    book.adjust(tokens.waits_for_station, waits)
    book.after_taking(PlaceToken, disown)
    book.adjust(snapshot.token_hexes, as_the_site_lists_it)
    book.adjust(routes.route_bonuses, add_bonus)


def _recycled_trains(game: State) -> dict[str, Train]:
    """Each by the name of the train that it stands in for."""
    return {each.symbol[:-1]: each for each in game.rules.trains.values() if each.symbol.endswith(_RECYCLED)}


def _set_recycled_trains_aside(game: State) -> None:
    for train in _recycled_trains(game).values():
        depot.remove(game, train)
        game.unbuyable |= {train}


def _recyclable(game: State, company: Company) -> dict[str, Train]:
    owner, models = as_operator(game.owner[company]), (trains.model(game, each) for each in game.rules.trains.values())
    rusted = {model.name for model in models if not phases.SEEN_TRAINS[game].isdisjoint(model.rusts_on)}
    return {
        name: train
        for name, train in _recycled_trains(game).items()
        if name in rusted and trains.has_room(game, owner) and train.front.price <= game.cash[owner]
    }


def _recycle(game: State, company: Company, name: str) -> None:
    owner, train = as_operator(game.owner[company]), _recycled_trains(game)[name]
    game.tell(events.TrainBought(owner, train.symbol, DEPOT, train.front.price))
    depot.sell(game, train, owner, train.front.price)
    companies.close(game, company)


def _treasury_share(game: State, company: Company) -> Bundle | None:
    owner = game.owner[company]
    certs = certificates.held(game, owner, owner) if isinstance(owner, Corporation) else ()
    return Bundle.of(certs[0].corporation, certs[0]) if certs else None


def _sell_share(game: State, company: Company, choice: str) -> None:
    """The share price does not fall."""
    bundle = _treasury_share(game, company)
    assert bundle
    trading.sell(game, bundle)
    companies.close(game, company)
