"""The methods of the base game that a title may call or override in set-up, by their Ruby names, and our answers."""

from collections.abc import Callable

from convert18.importer.base_game import pieces, seating, supplies
from convert18.importer.base_game.game import Game, StandIn
from convert18.importer.base_game.recipes import Ingredient, Roster, answer, constant, itself, keywords, piece, settings
from convert18.ruby.dispatch import send
from convert18.ruby.objects import Native
from convert18.ruby.text import format_text
from convert18.ruby.values import Keywords, Value, symbol
from convert18.title.frozen import UNLIMITED


def _whatever_is_passed(ingredient: Ingredient) -> Callable[..., Value]:
    """Upstream passes these methods things that only matter in play."""
    return lambda game, *_: ingredient(game)


def _round(kind: str, steps: str) -> Callable[..., Value]:
    def build(game: Game, *number: Value) -> Value:
        engine = game.cls.nesting[-1].constant("Engine")
        listed = [engine.constant("Step").constant(name) for name in steps.split()]
        if not number:
            return send(engine.constant("Round").constant(kind), "new", [game, listed])
        listed.append([engine.constant("Step").constant("BuyCompany"), {symbol("blocks"): True}])
        options = Keywords({symbol("round_num"): number[0]})
        return send(engine.constant("Round").constant(kind), "new", [game, listed, options])

    return build


_STAND_INS: dict[str, Callable[..., Value]] = {
    # Those who play
    "init_optional_rules": seating.rules_in_force,
    "check_player_range!": seating.refuse_wrong_count,
    "init_starting_cash": seating.hand_out_cash,
    "init_cert_limit": seating.certificate_limit,
    "bank_starting_cash": seating.bank_size,
    "two_player?": lambda game: game.player_count() == 2,
    # Cards
    "init_companies": Roster(pieces.COMPANY, "companies", threshold="min_players"),
    "init_minors": Roster(pieces.MINOR, "minors"),
    "init_corporations": Roster(
        pieces.CORPORATION, "corporations", under=settings("CAPITALIZATION"), over=answer("corporation_opts")
    ),
    # Things of which there is one
    "init_bank": piece(pieces.BANK, answer("bank_starting_cash"), keywords("init_bank_kwargs")),
    "init_hexes": _whatever_is_passed(piece(pieces.MAP, answer("optional_hexes"))),
    "init_phase": piece(pieces.PHASE, answer("game_phases"), itself),
    "init_stock_market": piece(
        pieces.STOCK_MARKET,
        answer("game_market"),
        constant("CERT_LIMIT_TYPES"),
        settings("MULTIPLE_BUY_TYPES", "SOLD_OUT_TOP_ROW_MOVEMENT"),
    ),
    # Supplies
    "init_tile": lambda game, name, amount: supplies.tile_batch(game, name, amount).copies(game, pieces.TILE),
    "init_tiles": supplies.tiles,
    "init_train_handler": supplies.depot,
    "num_trains": lambda game, card: supplies.trains_printed(card),
    "optional_tiles": lambda game: None,
    # What set-up code asks along the way
    "axes": constant("AXES"),
    "format_currency": lambda game, amount: format_text(game.constant("CURRENCY_FORMAT_STR"), [amount]),
    "location_name": lambda game, coordinate: send(game.constant("LOCATION_NAMES"), "[]", [coordinate]),
    "meta": lambda game: send(game.cls, "meta", []),
    "rand": lambda game: game.draw(),
    "round_description": lambda game, name, *_: name,
}
_LISTED = ("TRAINS", "PHASES", "MARKET", "TILES", "HEXES", "COMPANIES", "CORPORATIONS", "MINORS", "CERT_LIMIT")
_SOURCES: dict[str, Callable[..., Value]] = {
    **{f"game_{name.lower()}": constant(name) for name in _LISTED},
    "game_end_check_values": constant("GAME_END_CHECK"),
    "layout": constant("LAYOUT"),
    "optional_hexes": answer("game_hexes"),
    "corporation_opts": lambda game: {},
    "unlimited_bank?": lambda game: game.constant("BANK_CASH") == symbol(UNLIMITED),
    "init_bank_kwargs": lambda game: {symbol("check"): symbol("bank") in game.call("game_end_check_values")},
    "init_round": answer("new_auction_round"),
    "new_stock_round": answer("stock_round"),
    "new_operating_round": lambda game, *number: game.call("operating_round", *number or [1]),
    "new_auction_round": _round("Auction", "CompanyPendingPar WaterfallAuction"),
    "stock_round": _round("Stock", "DiscardTrain Exchange SpecialTrack BuySellParShares"),
    "operating_round": _round(
        "Operating", "Bankrupt Exchange SpecialTrack BuyCompany Track Token Route Dividend DiscardTrain BuyTrain"
    ),
}

STAND_INS = {name: StandIn(function) for name, function in _STAND_INS.items()}
"""How the parts are put together. These always stand in for upstream's, which need the whole engine."""
SOURCES = {name: Native(function) for name, function in _SOURCES.items()}
"""Where the parts come from. In a checkout, the checkout's own are used."""
