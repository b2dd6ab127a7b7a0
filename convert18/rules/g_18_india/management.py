"""Until its director's certificate is played, a corporation is managed by the player who holds most of it."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    IPO,
    POOL,
    Bundle,
    Certificate,
    Choose,
    Company,
    Corporation,
    Entity,
    Operator,
    Player,
    Rulebook,
    State,
    certificates,
    companies,
    ending,
    events,
    faults,
    market,
    money,
    operators,
    presidency,
    stations,
    trading,
    trains,
)
from convert18.mechanics import corporate_holdings, presidencies
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_india import cards

_CORPORATE_LIMIT = 3


def managers_and_directors(book: Rulebook) -> None:
    book.adjust(trading.payee_for, lambda game, bundle, usual: bundle.corporation if bundle.holder is IPO else usual)
    book.replace(operators.float_corporation, _put_on_chart)
    book.replace(operators.operating_order, _operating_order)
    book.replace(presidency.can_dump, presidencies.player_could_take_over)
    book.adjust(certificates.certificate_count, _without_bonds)
    book.adjust(certificates.certificate_limit, _three_for_corporations)
    book.adjust(ending.worth, _with_book_values)
    show_figures(book, _show_assets)


def _put_on_chart(game: State, corporation: Corporation) -> None:
    game.tell(events.Floated(corporation))
    market.put_marker(game, corporation, game.price[corporation])


def _operating_order(game: State) -> list[Operator]:
    """One that floats by getting a manager has no marker on the site's chart, and ties with the top of its stack."""
    floated = [each for each in game.corporations if each in game.floated]

    def rank(corporation: Corporation) -> tuple[int, int, str]:
        cell, arrival = game.price[corporation], game.arrival[corporation]
        return (
            -cell.price,
            sum(game.price[each] is cell and 0 < game.arrival[each] < arrival for each in floated),
            corporation.id,
        )

    held_back = cards.gipr(game) if "gipr_may_not_operate" in game.phase.status else None
    return [each for each in sorted(floated, key=rank) if each is not held_back]


def _without_bonds(game: State, holder: Entity, usual: float) -> float:
    return usual - sum([not cards.is_private(game, company) for company in game.privates[holder]])


def _three_for_corporations(game: State, holder: Entity, usual: int) -> int:
    return _CORPORATE_LIMIT if isinstance(holder, Corporation) else usual


def has_room(game: State, holder: Entity) -> bool:
    return certificates.certificate_count(game, holder) < certificates.certificate_limit(game, holder)


def book_value(game: State, corporation: Corporation) -> int:
    """Its cash, and what its companies, trains and shares are worth."""
    return (
        game.cash[corporation]
        + sum(game.terms[company].value for company in game.privates[corporation])
        + sum(trains.model(game, train).price for train in game.trains[corporation])
        + sum(game.price[each].price * certificates.shares_held(game, corporation, each) for each in game.corporations)
    )


def _with_book_values(game: State, player: Player, usual: int) -> int:
    held = corporate_holdings.holdings(game, player)
    return usual + sum(book_value(game, each) // 10 * certificates.shares_held(game, player, each) for each in held)


def _show_assets(game: State) -> Figures:
    for corporation in game.corporations:
        if corporation in game.price and corporation in game.floated:
            yield corporation, "Run by", "director" if game.charter[corporation].president_percent else "manager"
            stakes = [f"{each} {held}%" for each in game.corporations if (held := game.percent[each].get(corporation))]
            if stakes:
                yield corporation, "Holds", ", ".join(stakes)


def appoint_first_manager(game: State, corporation: Corporation, buyer: Entity) -> None:
    if game.owner[corporation] is None and isinstance(buyer, Player):
        game.owner[corporation] = buyer
        game.note("{} becomes the manager of {}", buyer, corporation)
        operators.amend(game, corporation, floatable=True)


def play_card(game: State, buyer: Entity, card: Company) -> None:
    """Buy a company or bond, or the certificate that a card stands for."""
    cards.discard(game, lambda each: each is card)
    cert, price = cards.certificate_of(game, card), game.terms[card].value
    if cert is None:
        money.pay(game, buyer, price)
        companies.give(game, card, buyer)
        game.tell(events.CompanyBought(buyer, card, BANK, price))
        return
    corporation = cert.corporation
    if not cert.president:
        appoint_first_manager(game, corporation, buyer)
    had_floated = corporation in game.floated
    if cert.president:
        _take_directorship(game, buyer, cert, price)
    else:
        trading.buy(game, buyer, Bundle.of(IPO, cert), price)
    if corporation in game.floated and not had_floated:
        stations.place_home_token(game, corporation)


def _take_directorship(game: State, buyer: Entity, cert: Certificate, price: int) -> None:
    """The certificate floats its corporation. If that has floated already, a manager who holds as much gets it."""
    corporation = cert.corporation
    manager = game.owner[corporation]
    money.pay(game, buyer, price, corporation)
    game.tell(events.SharesBought(buyer, corporation, cert.percent, IPO, price))
    certificates.hand_over(game, [cert], IPO, buyer)
    game.charter[corporation] = game.charter[corporation]._replace(president_percent=cert.percent, floatable=True)
    stakes = game.percent[corporation]
    if corporation not in game.floated:
        game.floated |= {corporation}
        operators.float_corporation(game, corporation)
    elif manager and manager is not buyer and stakes[manager] >= stakes[buyer]:
        presidency.swap_presidents_cert(game, corporation, buyer, manager)
        buyer = manager
    presidency.appoint(game, corporation, buyer)


def _conversion_cost(game: State) -> int:
    return max(certificates.price_per_share(game, cards.gipr(game), POOL) - cards.BOND_VALUE, 0)


def may_convert(game: State, holder: Entity) -> bool:
    """In the last phase a bond may become a new share of the GIPR. The site waits for that even if it has closed."""
    if "convert_bonds" not in game.phase.status or not any(map(cards.is_bond, game.privates[holder])):
        return False
    return _conversion_cost(game) <= game.cash[holder] and has_room(game, holder)


def conversions(game: State, holder: Entity) -> list[Choose]:
    gipr, cost = cards.gipr(game), money.as_text(game, _conversion_cost(game))
    return [] if gipr in game.closed else [Choose(holder, f"Convert to {gipr} Share for {cost}")]


def convert_bond(game: State, holder: Entity) -> None:
    gipr, cost = cards.gipr(game), _conversion_cost(game)
    if gipr in game.closed:
        raise IllegalAction(f"{gipr} has closed")
    companies.close(game, next(filter(cards.is_bond, game.privates[holder])))
    certificates.create(game, holder, gipr, [game.charter[gipr].share_percent])
    money.pay(game, holder, cost)
    game.note("{} converts a bond to a share of {} for {:$}", holder, gipr, cost)
    money.pay(game, BANK, cards.BOND_VALUE, gipr)
    game.note("{} receives {:$} for the bond", gipr, cards.BOND_VALUE)
    if isinstance(holder, Player):
        if game.owner[gipr] is None:
            faults.SITE_FAULT[game] = f"it cannot convert a bond while {gipr} has no manager"
            appoint_first_manager(game, gipr, holder)
        presidency.settle_presidency(game, Bundle(gipr, POOL, (), 0), holder)
