"""18AL: historical objectives, the Warrior Coal Field, named trains and a lumber terminal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from convert18.kit import (
    BANK,
    Assign,
    AssignStep,
    BuyCompanyStep,
    Company,
    Entity,
    GameVar,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    StockTurnStep,
    TokenStep,
    abilities,
    as_operator,
    board,
    companies,
    markers,
    money,
    opening,
    operators,
    reach,
    routes,
    stations,
    tiles,
)
from convert18.mechanics import bonuses, company_prices, extra_lays, named_upgrades, places, rusting
from convert18.mechanics.objectives import reward_objectives
from convert18.title.tile import Tile

FINGERPRINT = "d161765c62480322"

_COAL_COMPANY, _COAL_BONUS = "SNAR", 10
_OBJECTIVE_REWARD = 100
_NAMED_TRAINS = {("Atlanta", "Birmingham"): 20, ("Mobile", "Nashville"): 40}  # Each pays for joining two places.

_NAMED_TRAINS_OWNER = GameVar[Entity | None](None)


def rules(book: Rulebook) -> None:
    book.use_steps(Assign=AssignStep, BuyCompany=BuyCompanyStep, BuySellParShares=StockTurnStep, Token=TokenStep)
    company_prices.within_half_of_face_value(book)
    reward_objectives(book, _pay_reward)
    bonuses.hex_bonuses(book)
    book.forbid(Assign, _coal_field_objection)
    book.after_taking(Assign, _open_coal_field)
    book.on_event("remove_tokens", _close_coal_field)
    book.after(companies.sell_to_operator, _hand_over_named_trains)
    book.replace(routes.run_bonuses, _named_train_bonuses)
    named_upgrades.company_tiles_stay(book, "BLC")

    if book.has_option("double_yellow_first_or"):
        extra_lays.extra_yellow_in_first_turn(book)
    if book.has_option("hard_rust_t4"):
        rusting.swap_rusting_and_obsolescence(book, "4")
    if book.has_option("LN_home_city_moved"):
        book.after(opening.set_up, _move_home_to_decatur)


def _pay_reward(game: State, operator: Operator) -> None:
    money.pay(game, BANK, _OBJECTIVE_REWARD, operator)
    game.note("{} receives {:$} for reaching its objective", operator, _OBJECTIVE_REWARD)


def _coal_field_objection(game: State, action: Assign) -> str | None:
    operator, hex = as_operator(game.owner[action.entity]), action.target
    if not game.trains[operator]:
        return f"{operator} needs a train to open the coal field"
    if not isinstance(hex, Hex) or not (game.trusting or hex in reach.of(game, operator).hexes):
        return f"{operator} has no route to {hex}"
    return None


def _open_coal_field(game: State, action: Assign) -> None:
    """The bonus outlasts the company."""
    operator = as_operator(game.owner[action.entity])
    abilities.grant(game, abilities.new(operator, "hex_bonus", hexes=(action.target.id,), amount=_COAL_BONUS))
    for marked in list(game.icons):
        board.remove_icons(game, marked, "coal")


def _close_coal_field(game: State) -> None:
    for corporation in game.corporations:
        for ability in abilities.usable(game, corporation, "hex_bonus"):
            markers.unmark(game, game.rules.hexes[ability.hexes[0]], _COAL_COMPANY)
            abilities.remove(game, ability)


def _hand_over_named_trains(game: State, company: Company, buyer: Entity, price: int) -> None:
    """The buyer keeps them for good. The site does not take them away when the president changes."""
    if company.id == "M&C":
        _NAMED_TRAINS_OWNER[game] = buyer


def _named_train_bonuses(game: State, operator: Operator) -> Sequence[RunBonus]:
    if operator is not _NAMED_TRAINS_OWNER[game]:
        return ()
    return [RunBonus(amount, partial(_pay_last_route, ends, amount)) for ends, amount in _NAMED_TRAINS.items()]


def _pay_last_route(ends: tuple[str, str], amount: int, run: Sequence[Route]) -> list[int]:
    """A bonus is paid once in a run, for the last route that joins its ends."""
    earners = [route for route in run if {*ends} <= {stop.hex.location_name for stop in route.stops}]
    return [amount if earners and route is earners[-1] else 0 for route in run]


def _move_home_to_decatur(game: State) -> None:
    """The L&N starts in Decatur, and its printed home becomes an offboard."""
    corporation = game.rules.corporations["L&N"]
    home = board.tile_on(game, game.charter[corporation].homes[0])
    decatur = places.hex_named(game, "Decatur")
    stations.delete_reservations(game, corporation)
    board.replace_tile(game, home.hex.with_tile(tiles.tile_at(_as_offboard(home.tile.design), 0), 0))
    stations.reserve(game, decatur, corporation)
    operators.amend(game, corporation, homes=(decatur.id,))


def _as_offboard(city: Tile) -> Tile:
    """With the same revenue and exits, and no slot."""
    stop = replace(city.stops[0], kind="offboard", slots=0)
    return replace(city, parts=(stop, *(replace(path, terminal=0) for path in city.paths)))
