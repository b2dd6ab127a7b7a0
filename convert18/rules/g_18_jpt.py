"""18JP-T: each corporation has a power of its own."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    POOL,
    BuyTrainStep,
    Entity,
    GameTable,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Stop,
    Tile,
    TileLay,
    TokenStep,
    TrackStep,
    Train,
    TurnVar,
    abilities,
    certificates,
    construction,
    laying,
    money,
    opening,
    routes,
    stations,
    trains,
)
from convert18.mechanics import places
from convert18.mechanics.named_upgrades import upgrade_only_to
from convert18.mechanics.objectives import reward_objectives

FINGERPRINT = "bb37528d05c9ecd7"

_TOBU, _TOKYU, _SEIBU = "TR", "TC", "SER"
_TOBU_SHARES_IN_MARKET = 3
_TOKYU_DISCOUNT = 0.2

_LAYS_TWICE = GameTable[Entity, bool](False)
_LAYS_EARNED = TurnVar(0)


def rules(book: Rulebook) -> None:
    book.use_steps(Track=TrackStep, Token=TokenStep, BuyTrain=BuyTrainStep)
    upgrade_only_to(book, {(places.id_named(book.setup, "Kamata"), "green"): "611"})
    reward_objectives(book, _unlock_power)
    book.after(opening.set_up, _offer_tobu_in_market)
    book.after(stations.place_home_token, _place_tobus_second_home)
    book.adjust(construction.tile_lays, _add_extra_lays)
    book.after(laying.count_lay, _reward_lay)
    book.adjust(routes.stop_bonus, _double_own_destinations)


def _offer_tobu_in_market(game: State) -> None:
    tobu = game.rules.corporations[_TOBU]
    certificates.hand_over(game, certificates.held(game, tobu, tobu)[::-1][:_TOBU_SHARES_IN_MARKET], tobu, POOL)


def _place_tobus_second_home(game: State, operator: Operator) -> None:
    if operator.id == _TOBU and (token := game.tokens[operator][1]) not in game.placed:
        hex = game.rules.hexes[game.rules.constants["TR_SECOND_STARTING_TOKEN"]]
        stations.place(game, token, game.laid[hex].cities[0])


def _unlock_power(game: State, operator: Operator) -> None:
    if operator.id == _TOBU:
        _LAYS_TWICE[game, operator] = True
    else:
        abilities.grant(game, abilities.new(operator, "train_discount", discount=_TOKYU_DISCOUNT, trains=()))


def _add_extra_lays(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    return [*lays] * (1 + _LAYS_TWICE[game, entity] + _LAYS_EARNED[game])


def _reward_lay(game: State, payer: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    """Towns earn Tokyu another lay and Seibu a subsidy. Green T tiles earn one for the owner of the TMGBT."""
    if (tile.color, tile.label) == ("green", "T") and game.owner[game.rules.companies["TMGBT"]] is payer:
        _subsidise(game, payer, game.rules.constants["T_TILE_SUBSIDY"])
    if old.tile.towns and payer.id == _SEIBU:
        _subsidise(game, payer, game.rules.constants["TOWN_TILE_SUBSIDY"])
    if old.tile.towns and payer.id == _TOKYU:
        _LAYS_EARNED[game] += 1


def _subsidise(game: State, operator: Entity, amount: int) -> None:
    money.pay(game, BANK, amount, operator)
    game.note("{} earns a subsidy of {:$} for the tile", operator, amount)


def _double_own_destinations(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    for ability in game.abilities[operator]:
        if ability.kind == "hex_bonus" and stop.hex.id in ability.hexes:
            return bonus + routes.stop_revenue(game, stop, trains.model(game, train))
    return bonus
