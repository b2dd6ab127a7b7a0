"""The rule constants that the standard game reads, under upstream's names in lower case."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from convert18.errors import UnplayableTitle, did_you_mean


@dataclass(frozen=True, slots=True)
class Settings:
    currency_format_str: str

    min_bid_increment: int
    must_bid_increment_multiple: bool
    only_highest_bid_committed: bool

    buy_share_from_other_player: bool
    cert_limit_change_on_bankruptcy: bool
    cert_limit_includes_privates: bool
    cert_limit_types: Sequence[str]
    corporate_buy_share_allow_buy_from_president: bool
    market_share_limit: int
    multiple_buy_only_from_market: bool
    multiple_buy_types: Sequence[str]
    must_sell_in_blocks: bool
    next_sr_player_order: str
    pool_share_drop: str
    president_sales_to_market: bool
    sell_after: str
    sell_buy_order: str
    sell_movement: str
    sold_out_increase: bool
    sold_out_top_row_movement: str
    sold_shares_destination: str
    turn_sell_limit: int | None

    allow_removing_towns: bool
    home_token_timing: str
    impassable_hex_colors: Sequence[str]
    tile_cost: int
    tile_lays: Sequence[Mapping[str, Any]]
    tile_reservation_blocks_others: str
    tile_upgrades_must_use_max_exits: Sequence[str]
    token_placement_on_tile_lay_entity: str
    track_restriction: str

    allow_obsolete_train_buy: bool
    allow_train_buy_from_other_players: bool
    allow_train_buy_from_others: bool
    always_buy_trains_at_face_value: bool
    discarded_train_discount: int
    discarded_trains: str
    must_buy_train: str
    obsolete_trains_count_for_limit: bool

    ebuy_can_sell_shares: bool
    ebuy_can_take_player_loan: str | bool
    ebuy_depot_train_must_be_cheapest: bool
    ebuy_from_others: str
    ebuy_pres_swap: bool
    ebuy_sell_more_than_needed: bool
    ebuy_sell_more_than_needed_sets_purchase_min: bool
    must_emergency_issue_before_ebuy: bool
    player_loan_endgame_penalty: int
    player_loan_interest_rate: int

    bankruptcy_allowed: bool
    bankruptcy_ends_game_after: str
    closed_corp_reservations_removed: bool
    closed_corp_tokens_removed: bool
    closed_corp_trains_removed: bool
    game_end_lock_first_trigger: bool
    game_end_timing_priority: Sequence[str]

    @classmethod
    def from_constants(cls, constants: Mapping[str, Any]) -> Settings:
        values = {}
        for name in (item.name for item in fields(cls)):
            constant = name.upper()
            if constant not in constants:
                raise UnplayableTitle(f"the rule constant {constant} is unknown")
            value = constants[constant]
            if constant in _CHOICES and value not in _CHOICES[constant]:
                hint = did_you_mean(str(value), _CHOICES[constant])
                raise UnplayableTitle(f"the standard game has no {constant} of {value!r}.{hint}")
            values[name] = value
        return cls(**values)


# On any other value Ruby crashes, or plays on by rules that nobody meant.
_CHOICES = {
    "BANKRUPTCY_ENDS_GAME_AFTER": ("one", "all_but_one", "all"),
    "DISCARDED_TRAINS": ("discard", "remove"),
    "EBUY_FROM_OTHERS": ("value", "never", "always"),
    "HOME_TOKEN_TIMING": ("operate", "operating_round", "float", "par", "bid", "start", "never"),
    "MUST_BUY_TRAIN": ("route", "always", "never"),
    "NEXT_SR_PLAYER_ORDER": (
        *("after_last_to_act", "first_to_pass", "next_clockwise"),
        *("most_cash", "least_cash", "most_cash_keep_order"),
    ),
    "POOL_SHARE_DROP": ("none", "down_block", "down_share", "left_block"),
    "SELL_BUY_ORDER": ("sell_buy_or_buy_sell", "sell_buy", "sell_buy_sell"),
    "SOLD_OUT_TOP_ROW_MOVEMENT": ("none", "down_right"),
    "SELL_AFTER": ("first", "after_sr_floated", "operate", "p_any_operate", "full_or_turn", "round", "any_time"),
    "SELL_MOVEMENT": (
        *("down_share", "down_left_hex_share", "down_per_10", "down_block", "down_block_pres", "none"),
        *("left_share", "left_share_pres", "left_block", "left_block_pres", "left_per_10_if_pres_else_left_one"),
    ),
    "TRACK_RESTRICTION": ("permissive", "city_permissive", "restrictive", "semi_restrictive", "station_restrictive"),
}
