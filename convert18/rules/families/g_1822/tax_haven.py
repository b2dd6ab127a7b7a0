"""The tax haven: a company that holds a share for its owner, outside all limits, and hoards the dividends."""

from math import ceil

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    ChooseAbility,
    Company,
    Corporation,
    Entity,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    ending,
    events,
    faults,
    money,
    opening,
    operators,
    payouts,
    presidency,
    sale_timing,
    stock_round,
    stock_turn,
)
from convert18.mechanics import bid_boxes
from convert18.rules.families.g_1822 import powers
from convert18.rules.families.g_1822.cards import is_major

_HAS_BOUGHT = RoundVar(False)


def tax_haven(book: Rulebook, company_id: str) -> None:
    """Its purchase is its owner's turn. In a variant it then buys a share in each round with its own cash."""
    if all(card.sym != company_id for card in book.setup.companies):
        return
    reinvests = book.setup.constants["TAX_HAVEN_MULTIPLE"] or book.has_option("tax_haven_multiple")

    def haven(game: State) -> Company:
        return game.rules.companies[company_id]

    def open_account(game: State) -> None:
        game.cash[haven(game)] = 0

    def options(game: State, company: Company) -> list[str]:
        return list(_on_offer(game, company)) if reinvests or not _value(game, company) else []

    def uncounted(game: State, holder: Entity, count: float) -> float:
        return count - (game.owner[haven(game)] is holder)

    def with_its_value(game: State, player: Player, worth: int) -> int:
        return worth + (_value(game, haven(game)) if game.owner[haven(game)] is player else 0)

    def collect(game: State, operator: Operator, amount: int) -> None:
        if isinstance(operator, Corporation) and (percent := certificates.percent_held(game, haven(game), operator)):
            money.pay(game, BANK, ceil(amount * percent / 100), haven(game))

    def counts_as_sold(game: State, corporation: Corporation, usual: bool) -> bool:
        with_players = sum(certificates.player_stakes(game, corporation).values())
        return usual or with_players + certificates.percent_held(game, haven(game), corporation) == 100

    powers.grant(book, company_id, powers.Power((powers.STOCK_TURN,), options, _buy))
    book.after(opening.prepare, open_account)
    book.adjust(certificates.certificate_count, uncounted)
    book.adjust(ending.worth, with_its_value)
    book.after(payouts.pay_shareholders, collect)
    book.adjust(stock_round.is_sold_out, counts_as_sold)
    mistaken_for_a_player(book, company_id)


def mistaken_for_a_player(book: Rulebook, company_id: str) -> None:
    """The site thinks that the haven could take over a presidency of one share, and crashes if it is to."""

    def stake(game: State, corporation: Corporation) -> int:
        return certificates.percent_held(game, game.rules.companies[company_id], corporation)

    def check_successor(game: State, corporation: Corporation, president: Entity) -> None:
        if game.owner[corporation] and stake(game, corporation) >= certificates.percent_held(
            game, president, corporation
        ):
            faults.SITE_FAULT[game] = f"it crashes when the tax haven ties for the presidency of {corporation}"

    def check_loan(game: State, player: Entity, amount: int) -> None:
        for corporation in game.corporations:
            if (
                corporation is not game.operator
                and stake(game, corporation) >= game.charter[corporation].president_percent
            ):
                for bundle in certificates.bundles(game, player, corporation)[:1]:
                    if certificates.fits_in_pool(game, bundle) and sale_timing.is_time_to_sell(game, player, bundle):
                        faults.SITE_FAULT[game] = f"it lends nothing until {corporation} is dumped on the tax haven"

    book.before(presidency.appoint, check_successor)
    book.before(money.lend_to_player, check_loan)


def _value(game: State, haven: Company) -> int:
    held = (each for each, stakes in game.percent.items() if stakes.get(haven))
    return game.cash[haven] + sum([game.price[corporation].price for corporation in held])


def _spender(game: State, haven: Company) -> Entity:
    return haven if _value(game, haven) else game.owner[haven] or haven


def _on_offer(game: State, haven: Company) -> dict[str, Bundle]:
    owner = game.owner[haven]
    if owner is None or _HAS_BOUGHT[game] or bid_boxes.BIDS_THIS_TURN[game] or money.DEBT[game, owner]:
        return {}
    funds = money.funds(game, _spender(game, haven), "shares")
    return {
        f"{major.id}_{source}": Bundle.of(holder, certs[0])
        for major in game.corporations
        if major in game.started and is_major(game, major) and major not in stock_turn.SOLD[game, owner]
        if game.price[major].price <= funds and not certificates.held(game, haven, major)
        for source, holder in (("ipo", major), ("market", POOL))
        if (certs := certificates.held(game, holder, major))
    }


def _buy(game: State, haven: Company, choice: str) -> None:
    bundle, spender = _on_offer(game, haven)[choice], _spender(game, haven)
    major, price = bundle.corporation, certificates.price_of(game, bundle)
    money.pay(game, spender, price, BANK if bundle.holder is POOL else major)
    game.tell(events.SharesBought(spender, major, bundle.percent, bundle.holder, price))
    game.note("The share goes to {}", haven)
    certificates.hand_over(game, bundle.certs, bundle.holder, haven)
    if major not in game.floated and operators.has_sold_enough(game, major):
        operators.check_float(game, major)
        operators.float_corporation(game, major)
    _HAS_BOUGHT[game] = True
    stock_turn.TRADES[game] += (ChooseAbility(haven, choice),)
    game.round.step(StockTurnStep).finish(game)
