"""The Treaty of Boston gives Rio Grande the gorge. It and Santa Fe are left with debts that grow dearer each round."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    BANK,
    Ability,
    Corporation,
    Entity,
    GameTable,
    Rulebook,
    State,
    abilities,
    companies,
    market,
    money,
    schedule,
    stations,
)
from convert18.mechanics import special_steps
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_royal_gorge import building, dealing, metals
from convert18.title import entities

RIO_GRANDE, _SANTA_FE = "RG", "SF"
_DOC_HOLLIDAY = "G1"

_CREDITOR = GameTable[Corporation, Entity | None](None)


def add_to(book: Rulebook) -> None:
    cards = (_debt_card(debtor, len(steps) - 1) for debtor, steps in book.setup.constants["DEBT_PENALTY"].items())
    book.setup = replace(book.setup, companies=(*book.setup.companies, *cards))
    book.on_event("treaty_of_boston", _sign)
    book.use_steps(SpecialChoose=special_steps.SpecialChooseStep)
    book.replace(special_steps.ability_choices, _choices)
    book.replace(special_steps.make_choice, _pay_once)
    book.after(schedule.after_operating_round, _debt_grows)
    show_figures(book, _show_debts)


def rio_grande(game: State) -> Corporation:
    return game.rules.corporations[RIO_GRANDE]


def mark_down_debtors(game: State) -> None:
    """At the end, unpaid debt lowers the share price."""
    for debtor, _ in _CREDITOR.items(game):
        if debtor in game.floated:
            market.move(game, debtor, "left", game.rules.constants["DEBT_PENALTY"][debtor.id][_owed(game, debtor)])


def _debt_card(debtor: str, tokens: int) -> entities.Company:
    power = {"type": "choose_ability", "when": ["owning_corp_or_turn"], "count": tokens, "count_per_or": 1}
    card = {"sym": f"{debtor}-D", "name": f"The debt of {debtor}", "value": 0, "abilities": [power]}
    return entities.Company.from_json(card)


def _owed(game: State, debtor: Corporation) -> int:
    return sum(ability.count or 0 for ability in game.abilities[dealing.company(game, f"{debtor.id}-D")])


def _sign(game: State) -> None:
    owner, santa_fe = rio_grande(game), game.rules.corporations[_SANTA_FE]
    for debtor, creditor in ((santa_fe, dealing.owner_of(game, _DOC_HOLLIDAY) or BANK), (owner, santa_fe)):
        card = dealing.company(game, f"{debtor.id}-D")
        game.companies += (card,)
        game.closed -= {card}
        companies.give(game, card, debtor)
        _CREDITOR[game, debtor] = creditor
        game.note("{} owes {} {} debt tokens", debtor, creditor, _owed(game, debtor))
    for city in [city for hex in building.gorge(game) for city in game.laid[hex].cities]:
        for token in stations.tokens_in(game, city):
            stations.lift(game, token)
            spare = reversed(stations.unplaced(game, token.owner))
            for each, price in zip(spare, game.rules.constants["RETURNED_TOKEN_PRICES"], strict=False):
                stations.reprice(game, each, price)
        stations.place(game, stations.add_token(game, owner), city)
    building.rebuild_gorge(game, "green")


def _price(game: State) -> int:
    return game.price[metals.named(game, metals.DEBT)].price


def _choices(game: State, ability: Ability) -> Sequence[str]:
    debtor = game.owner[ability.holder]
    can_pay = debtor and ability.holder.id == f"{debtor.id}-D" and game.cash[debtor] >= _price(game)
    return ("pay_debt",) if can_pay else ()


def _pay_once(game: State, ability: Ability, choice: str) -> None:
    debtor = game.owner[ability.holder]
    assert isinstance(debtor, Corporation)
    creditor = _CREDITOR[game, debtor] or BANK
    money.pay(game, debtor, _price(game), creditor)
    game.note("{} pays {} {:$} for a debt token", debtor, creditor, _price(game))
    if abilities.use(game, ability).count == 0:
        companies.close(game, dealing.company(game, ability.holder.id))
        if debtor.id == _SANTA_FE and dealing.owner_of(game, _DOC_HOLLIDAY):
            companies.close(game, dealing.company(game, _DOC_HOLLIDAY))


def _debt_grows(game: State) -> None:
    if _CREDITOR.items(game):
        marker = metals.named(game, metals.DEBT)
        market.move(game, marker, "right")
        metals.fill_to(game, marker, _price(game))


def _show_debts(game: State) -> Figures:
    for debtor, creditor in _CREDITOR.items(game):
        if owed := _owed(game, debtor):
            yield debtor, "Debt", f"{owed} to {creditor}"
