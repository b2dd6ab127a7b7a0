"""The private companies: their auction, the old landing site, the contract, the laboratory, terminal and tunnels."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from convert18.kit import (
    Action,
    Assign,
    Bundle,
    Choose,
    Company,
    CompanyTokenStep,
    Entity,
    GameVar,
    Hex,
    HomeTokenStep,
    LayTile,
    Minor,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Step,
    TrackStep,
    WaterfallAuctionStep,
    as_operator,
    auction,
    companies,
    company_sales,
    construction,
    depot,
    exchanges,
    override,
    reach,
    refuse_if,
    snapshot,
    stations,
    tokens,
)
from convert18.mechanics import company_powers

_LANDING = RoundVar[Minor | None](None)  # It has yet to lay its tile.
_CONTRACTOR = RoundVar[Entity | None](None)  # It may add a train to the depot, or remove one.
_LOST_STATION = GameVar[Operator | None](None)  # It bought the landing site, but had a station on that hex.

_LANDING_SITE, _CONTRACT = "OLS", "UNC"
_PRICE_CUT = 10
_ADDED_TRAIN = 999  # Its number in game files.


def add_to(book: Rulebook) -> None:
    book.use_steps(
        WaterfallAuction=FallingPriceAuctionStep,
        OLSTrack=LandingStep,
        OLSToken=HomeTokenStep,
        TrainMod=ContractStep,
        SpecialToken=TerminalStationStep,
    )
    book.after(company_sales.hand_out_gifts, _land)
    book.adjust(construction.total_cost, lambda game, work, cost: 0 if isinstance(work.layer, Minor) else cost)
    book.after(companies.sell_to_operator, _use_at_once)
    book.adjust(snapshot.token_hexes, _with_lost_station)
    book.adjust(snapshot.move_words, _word_the_contract)
    company_powers.closed_by(book, Assign)
    book.after_taking(LayTile, _terminal_is_an_extra_lay)
    company_powers.exchanges_ignore_limits(book)
    book.adjust(exchanges.exchangeable, _not_in_first_turn)


class FallingPriceAuctionStep(WaterfallAuctionStep):
    """Whenever all pass, the cheapest company is marked down."""

    @override
    def all_passed(self, game: State) -> None:
        self.cut_price(game, auction.LOTS[game][0], _PRICE_CUT)


def _land(game: State, company: Company, player: Entity) -> None:
    if company.id == _LANDING_SITE:
        _LANDING[game] = site = game.minors[0]
        game.owner[site] = player


class LandingStep(TrackStep):
    """The buyer of the landing site lays a free tile on any mineral hex, and puts its station there."""

    @override
    def is_active(self, game: State) -> bool:
        return _LANDING[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _LANDING[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (LayTile,) if entity is _LANDING[game] else ()

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        return {game.rules.hexes[hex]: reach.ALL_EDGES for hex in game.rules.constants["MINERAL_HEXES"]}

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        site = as_operator(action.entity)
        self.lay(game, action, site)
        cities, token = game.laid[action.hex].cities, game.tokens[site][0]
        refuse_if(None if cities else "the landing site needs a city")
        if len(cities) == 1:
            stations.place(game, token, cities[0])
        else:
            stations.ask_for_city(game, site, token, [action.hex])
        _LANDING[game] = None


def _use_at_once(game: State, company: Company, buyer: Entity, price: int) -> None:
    if company.id == _LANDING_SITE:
        _take_over_landing_site(game, as_operator(buyer))
    elif company.id == _CONTRACT:
        _CONTRACTOR[game] = buyer
    else:
        return
    companies.close(game, company)


def _take_over_landing_site(game: State, buyer: Operator) -> None:
    token = game.tokens[game.minors[0]][0]
    city = game.placed[token]
    stations.lift(game, token)
    if stations.token_objection(game, city, buyer):
        _LOST_STATION[game] = buyer
    else:
        stations.place(game, stations.add_token(game, buyer), city)


def _with_lost_station(game: State, operator: Operator, hexes: list[str]) -> list[str]:
    """The site counts it as a second one at home."""
    return [*hexes, *game.charter[operator].homes] if operator is _LOST_STATION[game] else hexes


class ContractStep(Step):
    """The choice is "+" or "-", and the name of a train."""

    task = "add a train to the depot, or remove one"

    @override
    def is_active(self, game: State) -> bool:
        return _CONTRACTOR[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _CONTRACTOR[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is _CONTRACTOR[game] else ()

    def list_choose(self, game: State, corporation: Entity) -> Iterator[Choose]:
        limited = [train.symbol for train in game.rules.printed.upcoming if not train.unlimited]
        left = [train.symbol for train in game.upcoming]
        for name in dict.fromkeys(limited):
            if name in left or name == game.phase.name:
                yield Choose(corporation, f"+{name}")
            if name in left:
                yield Choose(corporation, f"-{name}")

    def on_choose(self, game: State, action: Choose) -> None:
        refuse_if(None if action in self.list_choose(game, action.entity) else "that train cannot be added or removed")
        sign, name = str(action.choice)[0], str(action.choice)[1:]
        place = next((place for place, train in enumerate(game.upcoming) if train.symbol == name), 0)
        if sign == "+":
            printed = next(train for train in game.rules.printed.upcoming if train.symbol == name)
            depot.add(game, replace(printed, number=_ADDED_TRAIN), place)
        else:
            depot.remove(game, game.upcoming[place])
        game.note("{} {} a {} train", action.entity, "adds" if sign == "+" else "removes", name)
        _CONTRACTOR[game] = None

    @override
    def finish(self, game: State) -> None:
        _CONTRACTOR[game] = None


def _word_the_contract(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and _CONTRACTOR[game]:
        choice = str(action.choice)
        return "add a train" if choice.startswith("+") else "remove a train", choice[1:]
    return usual


def _terminal_is_an_extra_lay(game: State, action: LayTile) -> None:
    construction.LAYS_USED[game] -= isinstance(action.entity, Company)


class TerminalStationStep(CompanyTokenStep):
    """The terminal company closes once its station has been placed or declined."""

    @override
    def end_teleport(self, game: State) -> None:
        company = tokens.TELEPORTED[game]
        super().end_teleport(game)
        if company:
            companies.close(game, company)


def _not_in_first_turn(game: State, company: Entity, bundles: Iterable[Bundle]) -> Iterable[Bundle]:
    return bundles if game.turn > 1 else ()
