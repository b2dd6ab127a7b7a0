"""A title as a game file of 18xx Maker, which prints it for play on a table."""

import re
from collections.abc import Mapping

from convert18.export.choices import beyond, neighbours, sections_of
from convert18.export.maker import board, cards
from convert18.export.maker.ledger import Json, Ledger, stated
from convert18.export.output import STAMP, Export, stamped
from convert18.export.setup import standard_rules
from convert18.title import Setup, TitleData, dumps

_PRINTED = ("trains", "phases", "market", "companies", "corporations", "minors", "grid", "location_names", "hexes")


def export_maker(title: TitleData, setup: Setup, *, other_player_counts: bool = False) -> Export:
    """With `other_player_counts`, it also has the money for each count that plays with the same pieces."""
    setups = [setup, *(neighbours(title, setup, (*_PRINTED, "tiles", "rules")) if other_player_counts else ())]
    ledger = Ledger()
    entries = sections_of(title, setup)["companies"] or ()
    players = [_money(each, ledger) for each in sorted(setups, key=lambda each: each.players)]
    game = stated(
        info=_info(title, setup, ledger),
        links=_links(title),
        prototype=title.meta.prototype,
        bank=players[0].get("bank") if len({each.get("bank") for each in players}) == 1 else None,
        players=players,
        floatPercent=cards.float_percent(setup),
        tokens=["Round"],
        stock=board.stock(setup, ledger),
        trains=list(cards.trains(setup, ledger)),
        phases=list(cards.phases(setup, ledger)),
        companies=list(cards.companies(setup, ledger)),
        privates=[cards.private(*each, ledger) for each in zip(setup.companies, entries, strict=True)],
        tiles=board.tiles(setup, ledger),
        map=board.game_map(setup, ledger),
    )
    ledger.leave_out("the steps of each round, and the title's own constants")
    ledger.leave_out("what ends the game", *(f"{trigger} ({timing})" for trigger, timing in setup.game_end.items()))
    left_out = (*ledger.left_out(), *beyond(title, setups))
    game["info"]["notes"] += f". Left out: {'; '.join(left_out)}."
    return Export({"": stamped(dumps(game | stated(colors=ledger.colors)))}, left_out)


def _info(title: TitleData, setup: Setup, ledger: Ledger) -> Json:
    standard = standard_rules()
    rules = standard | dict(setup.rules)
    currency = re.fullmatch(r"([^#%\n\r]*)%[sd]([^#%\n\r]*)", rules["CURRENCY_FORMAT_STR"])
    held = {
        "CURRENCY_FORMAT_STR": currency and "#".join(currency.groups()),
        "CAPITALIZATION": rules["CAPITALIZATION"] in ("full", "incremental") and rules["CAPITALIZATION"],
        "MUST_SELL_IN_BLOCKS": rules["MUST_SELL_IN_BLOCKS"],
        "STOCKMARKET_COLORS": True,
    }
    if lost := [name for name, value in rules.items() if value != standard[name] and not held.get(name)]:
        ledger.leave_out("rules that are not the standard ones", *lost)
    return {"notes": f"Written by {STAMP}", "title": title.meta.display_title or title.name} | stated(
        subtitle=title.meta.subtitle,
        designer=title.meta.designer,
        orientation="horizontal" if setup.layout == "flat" else "vertical",
        currency=held["CURRENCY_FORMAT_STR"],
        capitalization=held["CAPITALIZATION"],
        mustSellInBlocks=held["MUST_SELL_IN_BLOCKS"],
    )


def _links(title: TitleData) -> Json:
    books = title.meta.rules_url
    first = next(iter(books.values()), None) if isinstance(books, Mapping) else books
    return {"rules": first} if first and first.startswith(("http:", "https:")) else {}


def _money(setup: Setup, ledger: Ledger) -> Json:
    money = setup.money
    if "money" in setup.unknown:
        return {"number": setup.players}
    if isinstance(money.cert_limits.get(setup.players), Mapping):
        ledger.leave_out("how the certificate limit changes with the number of corporations")
    amounts = {"bank": money.bank, "capital": money.starting_cash, "certLimit": money.cert_limit}
    row: Json = {"number": setup.players}
    for key, amount in amounts.items():
        if amount is None or amount >= (0 if key == "capital" else 1):
            row[key] = board.ENDLESS if amount is None else amount
        else:
            ledger.leave_out(f"a {key} of {amount}")
    return row
