"""Stations: one to a city, the destination's own slot, and the slot that one minor adds to the capital."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Company,
    CompanyTokenStep,
    Entity,
    GameVar,
    Hex,
    HomeTokenStep,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    Token,
    Work,
    abilities,
    as_operator,
    companies,
    construction,
    events,
    money,
    opening,
    override,
    reach,
    refuse_if,
    rule,
    stations,
    tokens,
    turns,
)
from convert18.mechanics import destination_tokens, shut_out
from convert18.mechanics.figures import show_figures
from convert18.rules.families.g_1822 import exchange_tokens
from convert18.rules.families.g_1822.track import RIGHT_OF_WAY

EXTRA_SLOT_EDGE = GameVar[int | None](None)  # It marks the city of the capital that has a slot more than is printed.


def station_rules(book: Rulebook) -> None:
    book.after(opening.prepare, exchange_tokens.deal)
    show_figures(book, exchange_tokens.show)
    destination_tokens.from_the_charters(book)
    book.after(stations.place_home_token, _place_second_home)
    book.replace(tokens.slot_objection, _slot_objection)
    book.adjust(tokens.waits_for_station, _while_an_ability_might_help)
    book.after(destination_tokens.place, lambda game, operator, city: _return_doubles(game, city.hex))
    book.after(construction.after_lay, _tidy_cities)
    shut_out.until_someone_builds(book)
    book.after(destination_tokens.place, lambda game, operator, city: shut_out.look_again(game))


def station_from_the_exchange(book: Rulebook, company_id: str) -> None:
    """A company places one of its owner's exchange tokens, and closes."""

    def if_one_is_left(game: State, company: Entity, usual: bool) -> bool:
        return usual and (company.id != company_id or exchange_tokens.LEFT[game, game.owner[company] or company] > 0)

    def unless_it_is_there(game: State, action: PlaceToken) -> str | None:
        owner = game.owner.get(action.entity)
        is_for_owner = action.entity.id == company_id and isinstance(owner, Operator)
        return _double_objection(game, action.city, as_operator(owner)) if is_for_owner else None

    def spend(game: State, action: PlaceToken) -> None:
        if isinstance(action.entity, Company) and action.entity.id == company_id and game.operator:
            exchange_tokens.LEFT[game, game.operator] -= 1
            companies.close(game, action.entity)

    book.adjust(company_may_place, if_one_is_left)
    book.forbid(PlaceToken, unless_it_is_there)
    book.after_taking(PlaceToken, spend)


@rule
def company_may_place(game: State, company: Entity) -> bool:
    """Whether a company may place its station now: usually in the token step."""
    step = turns.waiting_step(game)
    return step is not None and step.window == "token"


def _place_second_home(game: State, operator: Operator) -> None:
    if operator.id == game.rules.constants["TWO_HOME_CORPORATION"]:
        for city in destination_tokens.cities(game, operator)[:1]:
            destination_tokens.place(game, operator, city)


def _double_objection(game: State, city: Stop, operator: Operator) -> str | None:
    is_there = city in stations.cities_of(game, operator)
    return f"{operator} already has a station in that city on {city.hex.id}" if is_there else None


def _slot_objection(
    game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool
) -> str | None:
    constants = game.rules.constants
    if objection := _double_objection(game, city, operator):
        return objection
    if city.hex.id == constants["LONDON_HEX"] and stations.slot_for(game, city, operator) is not None:
        return None
    same_hex = constants.get("MULTIPLE_TOKENS_ON_SAME_HEX_ALLOWED", False)
    return stations.token_objection(game, city, operator, squeeze=squeeze, beside=beside, same_hex=same_hex)


def _while_an_ability_might_help(game: State, operator: Operator, _: bool, waits: bool) -> bool:
    return waits or bool(abilities.usable(game, operator, "token") and stations.unplaced(game, operator))


def _tidy_cities(game: State, work: Work) -> None:
    hex, edge = work.old.hex, EXTRA_SLOT_EDGE[game]
    if work.old.cities:
        _return_doubles(game, hex)
    if edge is not None and hex.id == game.rules.constants["MINOR_14_HOME_HEX"]:
        city = next(city for city in game.laid[hex].cities if any(leg.edge == edge for leg in city.legs))
        if len(game.slots[city]) <= city.printed.slots:
            game.slots[city] += (None,)


def _return_doubles(game: State, hex: Hex) -> None:
    """A corporation with two stations in one city takes back the later one, or the one that is not its destination."""
    for city in game.laid[hex].cities:
        here = [token for token in game.slots[city] if token]
        for owner in dict.fromkeys(token.owner for token in here if token.owner in game.tokens):
            own = [token for token in game.tokens[owner] if token in here]
            for token in sorted(own, key=lambda token: token.kind != destination_tokens.KIND)[1:]:
                stations.lift(game, token)
                stations.reprice(game, token, game.rules.constants["TOKEN_PRICE"])
                game.note("{} takes back its second station in a city of {}", owner, hex)
                slots = game.slots[city]
                if len(slots) > city.printed.slots and (free := stations.open_slots(game, city)):
                    game.slots[city] = (*slots[: free[0]], slots[-1], *slots[free[0] + 1 :])[:-1]


def vacate(game: State, token: Token) -> None:
    """Lift a token. If its city has grown a slot to fit one in, that slot goes."""
    city = game.placed[token]
    slots, reserved = game.slots[city], game.reserved.get(city, ())
    stations.lift(game, token)
    is_enlarged = (
        city.hex.id == game.rules.constants["MINOR_14_HOME_HEX"] and city.legs[0].edge == EXTRA_SLOT_EDGE[game]
    )
    if len(slots) > city.printed.slots + is_enlarged:
        at = slots.index(token)
        game.slots[city], game.reserved[city] = slots[:at] + slots[at + 1 :], reserved[:at] + reserved[at + 1 :]


@rule
def claim_right_of_way(game: State, minor: Operator, hex: Hex) -> None:
    """The minor that starts in the capital gets the right of way on the hex that its city leads to."""
    if game.laid[hex].preprinted:
        abilities.grant(game, abilities.new(minor, RIGHT_OF_WAY, owner_type="player", hexes=(hex.id,), hidden=True))


class ChooseCityStep(HomeTokenStep):
    """An operator chooses among the cities of a hex. A full one grows a slot, as the capital's minor's always does."""

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        pending, city, constants = stations.PENDING[game][0], action.city, game.rules.constants
        token, operator = pending.token, pending.token.owner
        if city.hex not in pending.hexes:
            raise IllegalAction(f"the token of {operator} cannot go to {city.hex.id}")
        refuse_if(_double_objection(game, city, operator))
        if not game.trusting and token is not game.tokens[operator][0] and city not in reach.of(game, operator).stops:
            raise IllegalAction(f"{operator} has no route to that city on {city.hex.id}")
        is_capital_minor = operator.id == constants["MINOR_14_ID"]
        if is_capital_minor or stations.slot_for(game, city, operator) is None:
            game.slots[city] += (None,)
        if token.price:
            money.pay(game, operator, token.price)
            game.tell(events.StationBought(operator, token.price))
        stations.place(game, token, city)
        stations.PENDING[game] = stations.PENDING[game][1:]
        if city.hex.id == constants["MINOR_14_HOME_HEX"]:
            edge = EXTRA_SLOT_EDGE[game] = city.legs[0].edge
            if is_capital_minor and (beyond := game.neighbors[city.hex][edge]):
                claim_right_of_way(game, operator, beyond)


class CompanyStationStep(CompanyTokenStep):
    """A company places a station for its owner. After laying a tile to make room for it, it must."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is tokens.TELEPORTED[game]:
            return (PlaceToken,)
        is_ready = game.owner.get(entity) is game.operator and self.ability(game, entity)
        return (PlaceToken,) if is_ready and company_may_place(game, entity) else ()
