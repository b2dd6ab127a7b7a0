"""18GA: a free 2 train, a free station in Waycross, and border cities in which nobody can build one."""

from convert18.kit import (
    BuyCompanyStep,
    Company,
    CompanyTokenStep,
    Entity,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    TokenPlacing,
    TokenStep,
    abilities,
    board,
    companies,
    depot,
    opening,
    phases,
    stations,
    tokens,
    trains,
    turns,
)
from convert18.mechanics import company_powers, company_prices, extra_lays, places, rusting
from convert18.mechanics.named_upgrades import upgrade_only_to
from convert18.mechanics.several_homes import station_on_every_home

FINGERPRINT = "8fecac06ff6aedfe"

_FREE_TRAIN = "2-5"
_WAYCROSS_COMPANY = "W&SR"
_BORDER_CITIES = ("Montgomery", "Tallahassee")
_UPGRADES = {
    ("Augusta", "yellow"): "453a",
    ("Savannah", "yellow"): "454a",
    ("Brunswick", "green"): "457a",
    ("Macon", "green"): "458a",
}


def rules(book: Rulebook) -> None:
    book.use_steps(SpecialToken=CompanyTokenStep, Token=TokenStep, BuyCompany=BuyCompanyStep)
    book.round("operating").only_if(CompanyTokenStep, _is_time_for_free_station)
    book.replace(tokens.waits_for_station, lambda game, operator, waits: waits or _has_free_station(game, operator))
    company_powers.stations_only_through_the_company(book)
    book.after_taking(PlaceToken, _clear_waycross_if_used)
    company_prices.within_half_of_face_value(book)
    upgrade_only_to(
        book, {(places.id_named(book.setup, name), color): tile for (name, color), tile in _UPGRADES.items()}
    )
    book.after(opening.set_up, _set_up)
    book.after(companies.sell_to_operator, _hand_over_free_train)
    book.after(companies.close_all, _clear_waycross)

    if book.has_option("double_yellow_first_or"):
        extra_lays.extra_yellow_in_first_turn(book)
    if book.has_option("soft_rust_4t"):
        rusting.swap_rusting_and_obsolescence(book, "4")
    if book.has_option("remove_cog_token"):
        book.after(opening.set_up, _take_a_token_from_cog)
    if book.has_option("cotton_port"):
        station_on_every_home(book)


def _set_up(game: State) -> None:
    for name in _BORDER_CITIES:
        stations.put_neutral(game, game.laid[places.hex_named(game, name)].cities[0])
    stations.place_home_token(game, game.rules.corporations["ACL"])  # It blocks Jacksonville from the start.
    depot.remove(game, game.rules.trains[_FREE_TRAIN])


def _take_a_token_from_cog(game: State) -> None:
    corporation = game.rules.corporations["CoG"]
    game.tokens[corporation] = game.tokens[corporation][:-1]


def _hand_over_free_train(game: State, company: Company, buyer: Entity, price: int) -> None:
    """The Ocilla Southern brings a train that cannot be sold, if 2 trains still run and there is room."""
    train = game.rules.trains[_FREE_TRAIN]
    if company.id == "OSR" and isinstance(buyer, Operator):
        if trains.has_room(game, buyer) and not phases.has_reached(game, "4"):
            game.note("{} receives a free {} train", buyer, train.symbol)
            depot.give(game, train, buyer)
            game.unbuyable |= {train}


def _has_free_station(game: State, operator: Entity | None) -> bool:
    company = game.rules.companies[_WAYCROSS_COMPANY]
    if game.owner[company] is not operator or not isinstance(operator, Operator) or tokens.TOKENED[game]:
        return False
    cities = (board.tile_on(game, ability.hexes[0]).cities[0] for ability in abilities.usable(game, company, "token"))
    return any(not stations.token_objection(game, city, operator) for city in cities)


def _is_time_for_free_station(game: State, company: Entity) -> bool:
    """It is the turn's one station, and is placed when that would be."""
    if company.id != _WAYCROSS_COMPANY or not isinstance(turns.waiting_step(game), TokenPlacing):
        return False
    return _has_free_station(game, turns.acting(game))


def _clear_waycross(game: State) -> None:
    for hex in list(game.icons):
        board.remove_icons(game, hex, "wsr")


def _clear_waycross_if_used(game: State, action: PlaceToken) -> None:
    if action.entity.id == _WAYCROSS_COMPANY:
        _clear_waycross(game)
