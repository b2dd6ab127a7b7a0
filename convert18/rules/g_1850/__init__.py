"""1850: the share dealing of 1870, with rights to the Mesabi Range, edge tokens, and companies that lay extra track."""

from convert18.kit import (
    DEPOT,
    BuyTrainStep,
    Entity,
    LaidTile,
    Operator,
    Rulebook,
    State,
    Tile,
    Train,
    buying,
    opening,
    standard,
    upgrades,
)
from convert18.mechanics import extra_lays, price_protection
from convert18.rules.families.g_1870 import family_rules
from convert18.rules.g_1850.edge_tokens import edge_tokens
from convert18.rules.g_1850.mesabi import mesabi_range
from convert18.rules.g_1850.privates import private_companies

FINGERPRINT = "fbd1f2981446d09a"

_REDUCED_TOKENS = 3
_BARRED_CHICAGO_ROTATION = 2


def rules(book: Rulebook) -> None:
    family_rules(book)
    price_protection.only_the_seller_is_barred(book)
    book.replace(price_protection.is_protectable, lambda game, bundle: bundle.corporation is not game.operator)
    private_companies(book)
    mesabi_range(book)
    edge_tokens(book)

    extra_lays.extra_yellow_in_first_turn(book)
    book.adjust(upgrades.rotation_objection, _chicago_objection)
    book.replace(upgrades.rehome_tokens, _home_station_keeps_its_city)

    book.replace(buying.may_buy, _one_train_from_the_depot)
    book.replace(buying.waits_for_trains, _while_any_is_on_offer)
    if book.has_option("reduced_tokens"):
        book.after(opening.set_up, _reduce_tokens)


def _chicago_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    is_chicago = tile.color == "yellow" and len(tile.cities) > 1
    if is_chicago and tile.rotation == _BARRED_CHICAGO_ROTATION and isinstance(layer, Operator):
        return usual or "its first tile may not face that way"
    return usual


def _home_station_keeps_its_city(game: State, old: LaidTile, layer: Entity) -> None:
    if not isinstance(layer, Operator) or old.hex.id not in game.charter[layer].homes:
        standard(upgrades.rehome_tokens)(game, old, layer)


def _one_train_from_the_depot(game: State, buyer: Operator, train: Train) -> bool:
    return game.train_owner[train] is not DEPOT or not buying.FROM_DEPOT[game]


def _while_any_is_on_offer(game: State, buyer: Operator, usual: bool) -> bool:
    return usual and bool(game.round.step(BuyTrainStep).buyable_trains(game, buyer))


def _reduce_tokens(game: State) -> None:
    for corporation in game.corporations:
        game.tokens[corporation] = game.tokens[corporation][:_REDUCED_TOKENS]
