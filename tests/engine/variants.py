"""Variants of the bundled titles that differ in their rule constants or steps, drawn from a seed."""

import random
import re
import shutil

from convert18.resources import BUNDLED_SOURCES

BOOLEAN = ("true", "false")
TIMINGS = ("immediate", "current_round", "current_or", "full_or", "one_more_full_or_set")


def symbols(names):
    return tuple(f":{name}" for name in names.split())


VALUES = {
    "ALLOW_OBSOLETE_TRAIN_BUY": BOOLEAN,
    "ALLOW_REMOVING_TOWNS": BOOLEAN,
    "ALLOW_TRAIN_BUY_FROM_OTHERS": BOOLEAN,
    "ALLOW_TRAIN_BUY_FROM_OTHER_PLAYERS": BOOLEAN,
    "ALWAYS_BUY_TRAINS_AT_FACE_VALUE": BOOLEAN,
    "BANKRUPTCY_ALLOWED": BOOLEAN,
    "BANKRUPTCY_ENDS_GAME_AFTER": symbols("one all_but_one"),
    "BANK_CASH": ("4_000", "9_000"),
    "BUY_SHARE_FROM_OTHER_PLAYER": BOOLEAN,
    "CAPITALIZATION": symbols("full incremental none"),
    "CERT_LIMIT": ("8", "{ 2 => { 6 => 14, 5 => 12 }, 3 => { 6 => 11, 5 => 9 }, 4 => 9, 5 => 7 }"),
    "CERT_LIMIT_CHANGE_ON_BANKRUPTCY": BOOLEAN,
    "CERT_LIMIT_INCLUDES_PRIVATES": BOOLEAN,
    "CERT_LIMIT_TYPES": ("[]", "%i[no_cert_limit]"),
    "CLOSED_CORP_RESERVATIONS_REMOVED": BOOLEAN,
    "CLOSED_CORP_TOKENS_REMOVED": BOOLEAN,
    "CLOSED_CORP_TRAINS_REMOVED": BOOLEAN,
    "DISCARDED_TRAINS": symbols("discard remove"),
    "DISCARDED_TRAIN_DISCOUNT": ("0", "50"),
    "EBUY_CAN_SELL_SHARES": BOOLEAN,
    "EBUY_CAN_TAKE_PLAYER_LOAN": ("false", "true", ":after_sell", ":no_sell"),
    "EBUY_DEPOT_TRAIN_MUST_BE_CHEAPEST": BOOLEAN,
    "EBUY_FROM_OTHERS": symbols("value never always"),
    "EBUY_PRES_SWAP": BOOLEAN,
    "EBUY_SELL_MORE_THAN_NEEDED": BOOLEAN,
    "EBUY_SELL_MORE_THAN_NEEDED_SETS_PURCHASE_MIN": BOOLEAN,
    "GAME_END_CHECK": tuple(
        f"{{ bankrupt: :immediate, bank: :{timing}, {other}: :{other_timing} }}"
        for timing in TIMINGS
        for other in ("stock_market", "final_phase", "final_train")
        for other_timing in TIMINGS
    ),
    "GAME_END_LOCK_FIRST_TRIGGER": BOOLEAN,
    "HOME_TOKEN_TIMING": symbols("operate operating_round float par"),
    "MARKET_SHARE_LIMIT": ("30", "50", "100"),
    "MIN_BID_INCREMENT": ("1", "10"),
    "MULTIPLE_BUY_ONLY_FROM_MARKET": BOOLEAN,
    "MULTIPLE_BUY_TYPES": ("[]", "%i[multiple_buy unlimited no_cert_limit]"),
    "MUST_BID_INCREMENT_MULTIPLE": BOOLEAN,
    "MUST_BUY_TRAIN": symbols("always route never"),
    "MUST_EMERGENCY_ISSUE_BEFORE_EBUY": BOOLEAN,
    "MUST_SELL_IN_BLOCKS": BOOLEAN,
    "NEXT_SR_PLAYER_ORDER": symbols(
        "after_last_to_act first_to_pass most_cash least_cash next_clockwise most_cash_keep_order"
    ),
    "OBSOLETE_TRAINS_COUNT_FOR_LIMIT": BOOLEAN,
    "ONLY_HIGHEST_BID_COMMITTED": BOOLEAN,
    "PLAYER_LOAN_ENDGAME_PENALTY": ("0", "100"),
    "PLAYER_LOAN_INTEREST_RATE": ("0", "50"),
    "POOL_SHARE_DROP": symbols("none down_block down_share left_block"),
    "PRESIDENT_SALES_TO_MARKET": BOOLEAN,
    "SELL_AFTER": symbols("first after_sr_floated operate p_any_operate full_or_turn round any_time"),
    "SELL_BUY_ORDER": symbols("sell_buy_or_buy_sell sell_buy sell_buy_sell"),
    "SELL_MOVEMENT": symbols(
        "down_share down_per_10 down_block down_block_pres left_share left_share_pres left_block left_block_pres "
        "left_per_10_if_pres_else_left_one none"
    ),
    "SOLD_OUT_INCREASE": BOOLEAN,
    "SOLD_OUT_TOP_ROW_MOVEMENT": symbols("none down_right"),
    "SOLD_SHARES_DESTINATION": symbols("bank corporation"),
    "TILE_LAYS": (
        "[{ lay: true, upgrade: true, cost: 10, upgrade_cost: 30 }]",
        "[{ lay: true, upgrade: true }, { lay: true, upgrade: :not_if_upgraded, cannot_reuse_same_hex: true }]",
    ),
    "TILE_RESERVATION_BLOCKS_OTHERS": symbols("never always single_slot_cities"),
    "TILE_UPGRADES_MUST_USE_MAX_EXITS": ("%i[cities]", "%i[unlabeled_cities track]"),
    "TOKEN_PLACEMENT_ON_TILE_LAY_ENTITY": symbols("current_operator owner"),
    "TRACK_RESTRICTION": symbols("permissive city_permissive restrictive semi_restrictive station_restrictive"),
    "TURN_SELL_LIMIT": ("20", "40"),
}


OPENINGS = (
    "Round::Auction.new(self, [Engine::Step::CompanyPendingPar, Engine::Step::SelectionAuction])",
    "Round::Auction.new(self, [Engine::Step::ConcessionAuction])",
    "Round::Draft.new(self, [Engine::Step::SimpleDraft], reverse_order: true)",
    "Round::Draft.new(self, [Engine::Step::CompanyPendingPar, Engine::Step::WaterfallAuction], snake_order: true)",
    "Round::Draft.new(self, [Engine::Step::ConcessionAuction], rotating_order: true)",
)
STEP_SWAPS = (
    ("Step::BuyTrain,", "Step::BuySingleTrainOfType,"),
    ("Step::BuyTrain,", "Step::BuyTrain, Engine::Step::CorporateSellShares, Engine::Step::CorporateBuyShares,"),
    ("Step::Track,\n            Engine::Step::Token,", "Step::TrackAndToken,"),
    ("Step::Bankrupt,", "Step::Bankrupt, Engine::Step::ReturnToken,"),
)
RETURN_TOKEN = "{ type: 'return_token', owner_type: 'corporation', reimburse: true, count: 1 }, "


def write_step_variant(seed, folder):
    """The Ruby of a variant with another opening round and other standard steps."""
    name = ["g_18_lakes", "g_18_mesa"][seed % 2]
    title = shutil.copytree(BUNDLED_SOURCES / name, folder / name)
    opening = f"def init_round\n{OPENINGS[seed % len(OPENINGS)]}\nend\ndef operating_round"
    source = (title / "game.rb").read_text(encoding="utf-8").replace("def operating_round", opening)
    for old, new in STEP_SWAPS[seed // 2 % 2 :]:
        if "TrackAndToken" not in new or "HOME_TOKEN_TIMING = :float" in source:  # See docs/known-differences.md.
            source = source.replace(old, new)
    (title / "game.rb").write_text(source, encoding="utf-8")
    entities = (title / "entities.rb").read_text(encoding="utf-8")
    (title / "entities.rb").write_text(
        entities.replace("abilities: [", f"abilities: [{RETURN_TOKEN}", 3), encoding="utf-8"
    )
    return title, {}


def write_variant(seed, folder):
    """Write the Ruby of one variant under `folder`, and return its title folder and the constants that were drawn."""
    draw = random.Random(seed)
    name = draw.choice(["g_18_lakes", "g_18_mesa"])
    constants = {key: draw.choice(values) for key, values in VALUES.items() if draw.random() < 0.4}
    title = shutil.copytree(BUNDLED_SOURCES / name, folder / name)
    source = (title / "game.rb").read_text(encoding="utf-8")
    for key, value in constants.items():
        source = re.sub(rf"^ *{key} = .*\n", "", source, flags=re.MULTILINE)
        source = source.replace("include Map\n", f"include Map\n        {key} = {value}\n", 1)
    (title / "game.rb").write_text(source, encoding="utf-8")
    return title, constants
