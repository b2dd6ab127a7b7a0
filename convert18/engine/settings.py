"""The rule constants that the standard game reads, under upstream's names in lower case."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from convert18.errors import UnplayableTitle, did_you_mean

# The ways to settle the priority.
PlayerOrder = Literal[
    "after_last_to_act", "first_to_pass", "next_clockwise", "most_cash", "least_cash", "most_cash_keep_order"
]
SellMovement = Literal[
    "down_share",
    "down_left_hex_share",
    "down_per_10",
    "down_block",
    "down_block_pres",
    "left_share",
    "left_share_pres",
    "left_block",
    "left_block_pres",
    "left_per_10_if_pres_else_left_one",
    "none",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The defaults are those of the standard game. A title's own come from its file, and then from its rulebook."""

    currency_format_str: str = "$%s"
    """How money is written."""

    min_bid_increment: int = 5
    """The least by which a bid must beat the last."""
    must_bid_increment_multiple: bool = False
    """Whether bids go up only in whole increments."""
    only_highest_bid_committed: bool = False
    """Whether a bid that has been beaten frees its cash."""

    buy_share_from_other_player: bool = False
    """Whether players may buy shares from each other."""
    cert_limit_change_on_bankruptcy: bool = False
    """Whether the certificate limit is that for the players who are left."""
    cert_limit_includes_privates: bool = True
    """Whether private companies count towards the certificate limit."""
    cert_limit_types: Sequence[str] = ("multiple_buy", "unlimited", "no_cert_limit")
    """The types of market cell whose shares are outside the certificate limit."""
    corporate_buy_share_allow_buy_from_president: bool = False
    """Whether a corporation may buy shares from its president."""
    market_share_limit: int = 50
    """The percentage of one corporation that the market can hold."""
    multiple_buy_only_from_market: bool = False
    """Whether several shares in a turn must all come from the market."""
    multiple_buy_types: Sequence[str] = ("multiple_buy",)
    """The types of market cell in which several shares may be bought in a turn."""
    must_sell_in_blocks: bool = False
    """Whether a turn's sales of one corporation must be made at once."""
    next_sr_player_order: PlayerOrder = "after_last_to_act"
    """Who has priority in the next stock round."""
    pool_share_drop: Literal["none", "down_block", "down_share", "left_block"] = "none"
    """How shares left in the market move the price when a stock round ends."""
    president_sales_to_market: bool = False
    """Whether a president's certificate may go to the market."""
    sell_after: Literal[
        "first", "after_sr_floated", "operate", "p_any_operate", "full_or_turn", "round", "any_time"
    ] = "first"
    """What must have happened before shares may be sold."""
    sell_buy_order: Literal["sell_buy_or_buy_sell", "sell_buy", "sell_buy_sell"] = "sell_buy_or_buy_sell"
    """The order of sales and the purchase in a stock turn."""
    sell_movement: SellMovement = "down_share"
    """How a sale moves the price."""
    sold_out_increase: bool = True
    """Whether a corporation that is sold out rises when a stock round ends."""
    sold_out_top_row_movement: Literal["none", "down_right"] = "none"
    """Where a price in the top row goes when it should rise."""
    sold_shares_destination: str = "bank"
    """Where sold shares go: to the market, or with `corporation` back to their corporation."""
    turn_sell_limit: int | None = None
    """The percentage of one corporation that a player may sell in a turn."""

    allow_removing_towns: bool = False
    """Whether an upgrade may leave a stop with fewer exits."""
    home_token_timing: Literal["operate", "operating_round", "float", "par", "bid", "start", "never"] = "operate"
    """When a home station is placed."""
    impassable_hex_colors: Sequence[str] = ("blue", "gray", "red")
    """The colours of hexes into whose blank edges track may not run."""
    tile_cost: int = 0
    """The cash that a corporation needs for the track and token step to wait."""
    tile_lays: Sequence[Mapping[str, Any]] = ({"lay": True, "upgrade": True, "cost": 0},)
    """The tile lays of a turn."""
    tile_reservation_blocks_others: str = "never"
    """Whether a reservation on a hex keeps others out of all its cities: `always`, or in `single_slot_cities`."""
    tile_upgrades_must_use_max_exits: Sequence[str] = ()
    """Which of `cities`, `unlabeled_cities` and `track` must be upgraded with as many exits as will fit."""
    token_placement_on_tile_lay_entity: str = "current_operator"
    """Who chooses the city for a token under a new tile: the builder, or its `owner`."""
    track_restriction: Literal[
        "permissive", "city_permissive", "restrictive", "semi_restrictive", "station_restrictive"
    ] = "semi_restrictive"
    """How much use an operator must get from its upgrade."""

    allow_obsolete_train_buy: bool = False
    """Whether obsolete trains may change hands."""
    allow_train_buy_from_other_players: bool = True
    """Whether trains may be bought from another president's operators."""
    allow_train_buy_from_others: bool = True
    """Whether trains may be bought from other operators at all."""
    always_buy_trains_at_face_value: bool = False
    """Whether second-hand trains cost their printed price."""
    discarded_train_discount: int = 0
    """The percentage off a discarded train."""
    discarded_trains: Literal["discard", "remove"] = "discard"
    """Whether a discarded train is for sale again, or leaves the game."""
    must_buy_train: Literal["route", "always", "never"] = "route"
    """When an operator with no train must buy one."""
    obsolete_trains_count_for_limit: bool = False
    """Whether obsolete trains count towards the train limit."""

    ebuy_can_sell_shares: bool = True
    """Whether a president may sell shares to pay for a train."""
    ebuy_can_take_player_loan: str | bool = False
    """Whether a president may borrow for a train: always, only `after_sell`, or only with `no_sell`."""
    ebuy_depot_train_must_be_cheapest: bool = True
    """Whether a president's money buys only the depot's cheapest train."""
    ebuy_from_others: Literal["value", "never", "always"] = "value"
    """Whether a president's money buys second-hand trains; `value` is up to the printed price."""
    ebuy_pres_swap: bool = True
    """Whether an emergency sale may change another corporation's president."""
    ebuy_sell_more_than_needed: bool = False
    """Whether a president may sell more than the train needs."""
    ebuy_sell_more_than_needed_sets_purchase_min: bool = False
    """Whether the train must then need all that was sold."""
    must_emergency_issue_before_ebuy: bool = False
    """Whether a corporation issues shares before its president helps."""
    player_loan_endgame_penalty: int = 0
    """The percentage of a player's loan that comes off their score."""
    player_loan_interest_rate: int = 50
    """The percentage that is added to a player's loan."""

    bankruptcy_allowed: bool = True
    """Whether a president can go bankrupt."""
    bankruptcy_ends_game_after: Literal["one", "all_but_one", "all"] = "one"
    """How many bankruptcies end the game."""
    closed_corp_reservations_removed: bool = True
    """Whether a closed operator's reservations lapse."""
    closed_corp_tokens_removed: bool = True
    """Whether a closed operator's stations leave the map."""
    closed_corp_trains_removed: bool = True
    """Whether a closed operator's trains leave the game, or are discarded."""
    game_end_lock_first_trigger: bool = False
    """Whether the first end to be triggered stands, though an earlier one is triggered later."""
    game_end_timing_priority: Sequence[str] = (
        "immediate",
        "current_round",
        "current_or",
        "full_or",
        "one_more_full_or_set",
    )
    """The timings of an end, earliest first."""

    @classmethod
    def from_constants(cls, constants: Mapping[str, Any]) -> Settings:
        values = {}
        for name, allowed in choices().items():
            constant = name.upper()
            if constant not in constants:
                raise UnplayableTitle(f"the rule constant {constant} is unknown")
            value = values[name] = constants[constant]
            if allowed and value not in allowed:  # Ruby would crash, or play on by rules that nobody meant.
                hint = did_you_mean(str(value), allowed)
                raise UnplayableTitle(f"the standard game has no {constant} of {value!r}.{hint}")
        return cls(**values)


@cache
def choices() -> Mapping[str, tuple[str, ...]]:
    """Each setting's name, with its values if it has only a few."""
    hints = get_type_hints(Settings)
    return {name: get_args(hint) if get_origin(hint) is Literal else () for name, hint in hints.items()}
