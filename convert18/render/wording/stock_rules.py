"""The stock rules that a title's settings give. A setting that is not known is left out."""

from collections import Counter
from collections.abc import Iterator, Mapping

from convert18.render.wording import listed, words
from convert18.title import Setup

# By topic and setting, a sentence for each value.
_SENTENCES: Mapping[str, Mapping[str, Mapping[object, str]]] = {
    "A turn": {
        "SELL_BUY_ORDER": {
            "sell_buy": "Sell first, then buy.",
            "sell_buy_or_buy_sell": "Sell before or after buying, but not both.",
            "sell_buy_sell": "Sell before buying, after it, or both.",
        },
        "BUY_SHARE_FROM_OTHER_PLAYER": {True: "Players may buy shares from each other."},
    },
    "Selling": {
        "SELL_AFTER": {
            "first": "Nothing may be sold in the first stock round.",
            "after_sr_floated": "Shares may be sold from the stock round after their corporation floats.",
            "operate": "Shares may be sold once their corporation has operated.",
            "p_any_operate": "A president may sell at any time; others once the corporation has operated.",
            "full_or_turn": "Shares may be sold once their corporation has finished an operating turn.",
            "round": "Shares may not be sold in the round in which their corporation starts.",
            "any_time": "Shares may be sold from the start.",
        },
        "MUST_SELL_IN_BLOCKS": {True: "A turn's sales of one corporation are made all at once."},
        "SOLD_SHARES_DESTINATION": {"corporation": "Sold shares go back to their corporation."},
        "PRESIDENT_SALES_TO_MARKET": {
            True: "A president's certificate may be sold to the market.",
            False: "A president's certificate never goes to the market.",
        },
    },
    "Prices": {
        "SELL_MOVEMENT": {
            "down_share": "A sale moves the price down once for each share.",
            "down_left_hex_share": "A sale moves the price down and left once for each share.",
            "down_per_10": "A sale moves the price down once for each 10%.",
            "down_block": "A sale moves the price down once, whatever its size.",
            "down_block_pres": "Only the president's sale moves the price: down once, whatever its size.",
            "left_share": "A sale moves the price left once for each share.",
            "left_share_pres": "Only the president's sale moves the price: left once for each share.",
            "left_block": "A sale moves the price left once, whatever its size.",
            "left_block_pres": "Only the president's sale moves the price: left once, whatever its size.",
            "left_per_10_if_pres_else_left_one": "The president's sale moves the price left once for each 10%; "
            "anyone else's, once in all.",
            "none": "A sale does not move the price at once.",
        },
        "POOL_SHARE_DROP": {
            "down_block": "When a stock round ends, a corporation with shares in the market moves down once.",
            "down_share": "When a stock round ends, a corporation moves down once for each share in the market.",
            "left_block": "When a stock round ends, a corporation with shares in the market moves left once.",
        },
        "SOLD_OUT_INCREASE": {
            True: "A corporation that is sold out rises when a stock round ends.",
            False: "Being sold out does not raise the price.",
        },
    },
    "Limits": {
        "CERT_LIMIT_INCLUDES_PRIVATES": {
            True: "Private companies count towards the certificate limit.",
            False: "Private companies do not count towards the certificate limit.",
        },
    },
    "Priority": {
        "NEXT_SR_PLAYER_ORDER": {
            "after_last_to_act": "The player after the last to buy or sell goes first in the next stock round.",
            "first_to_pass": "The next stock round is played in the order in which the players passed.",
            "next_clockwise": "The next player clockwise goes first in the next stock round.",
            "most_cash": "The next stock round is played in order of cash, the richest first.",
            "least_cash": "The next stock round is played in order of cash, the poorest first.",
            "most_cash_keep_order": "The richest in cash goes first in the next stock round; the seats stay.",
        },
    },
}
_CAPITAL = {
    "full": "A corporation gets all its capital when it floats.",
    "incremental": "A corporation is paid for each share as it sells it.",
}


def stock_rules(setup: Setup) -> dict[str, list[str]]:
    """Sentences, by topic."""
    if "rules" in setup.unknown:
        return {}
    rules = {"Starting": list(_starting(setup))}
    for topic, settings in _SENTENCES.items():
        stated = ((table, setup.rules.get(name)) for name, table in settings.items())
        rules[topic] = [table[value] for table, value in stated if isinstance(value, str | bool) and value in table]
    rules["Limits"] += _limits(setup)
    return {topic: sentences for topic, sentences in rules.items() if sentences}


def _starting(setup: Setup) -> Iterator[str]:
    for capital in dict.fromkeys(each.capitalization for each in setup.corporations):
        syms = [each.sym for each in setup.corporations if each.capitalization == capital]
        whose = "" if 2 * len(syms) > len(setup.corporations) else f"{listed(syms, 'and')}: "
        yield whose + _CAPITAL.get(capital, f"Capital is {words(capital)}.")
    if floats := sorted({each.float_percent for each in setup.corporations} - {0}):
        yield f"It floats once {listed(f'{percent}%' for percent in floats)} is sold."


def _limits(setup: Setup) -> Iterator[str]:
    caps = Counter(each.max_ownership_percent for each in setup.corporations if len(each.shares) > 1)
    for cap, _ in caps.most_common(1):
        most = f"up to {cap}%" if cap < 100 else "all"
        yield f"A player may hold {most} of {'a corporation' if len(caps) == 1 else 'most corporations'}."
    if isinstance(pool := setup.rules.get("MARKET_SHARE_LIMIT"), int):
        yield f"The market holds up to {pool}% of a corporation." if pool < 100 else "The market has no limit."
    if most_sold := setup.rules.get("TURN_SELL_LIMIT"):
        yield f"A player may sell up to {most_sold}% of a corporation in a turn."
