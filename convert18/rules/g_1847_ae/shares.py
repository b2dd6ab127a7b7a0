"""Stock rounds: the order in which railways open, double certificates, and buying out the other shareholders."""

from collections.abc import Sequence
from itertools import combinations

from convert18.kit import (
    Bundle,
    BuyShares,
    Cell,
    Certificate,
    Company,
    Corporation,
    Entity,
    Player,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    money,
    operators,
    presidency,
    standard,
    stock_turn,
    trading,
)
from convert18.mechanics import share_register
from convert18.rules.g_1847_ae import works

_SINGLE = 10  # The percentage of an ordinary certificate.
_NATIONALIZING_STAKE, _NATIONALIZING_PRICE = 70, 150  # Percentages of the corporation, and of the share price.


def share_rules(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=StockTurnStep)
    book.replace(operators.par_cells, _fixed_par)
    book.adjust(operators.can_start, _waits_its_turn)
    book.replace(stock_turn.companies_for_players, _companies_for_players)
    book.replace(certificates.bundles, _bundles)
    book.replace(presidency.certs_for_swap, _singles_or_a_double)
    book.replace(trading.may_buy_from_player, lambda game, buyer, bundle: _controls(game, buyer, bundle.corporation))
    book.adjust(stock_turn.sellers, _and_those_bought_out)
    book.adjust(stock_turn.purchase_price, _premium_for_a_buyout)
    book.replace(stock_turn.offers_shares, _or_seems_to_have_a_buyout)
    book.forbid(BuyShares, _out_of_turn_for_sale)
    share_register.follow_the_register(book)


def _fixed_par(game: State, corporation: Corporation) -> list[Cell]:
    return [cell for cell in game.rules.market.par_cells if cell.price == game.charter[corporation].min_price]


def _waits_its_turn(game: State, corporation: Corporation, founder: Entity, can_start: bool) -> bool:
    forerunner = "HLB" if corporation.id in game.rules.constants["LAST_TRANCH_CORPORATIONS"] else "Saar"
    return can_start and game.rules.corporations[forerunner] in game.floated


def _companies_for_players(game: State, buyer: Entity) -> Sequence[Company]:
    if "can_buy_companies_from_other_players" not in game.phase.status:
        return ()
    tradable = (game.rules.companies[symbol] for symbol in game.rules.constants["COMPANIES_PURCHASABLE_BY_PLAYERS"])
    return [each for each in tradable if isinstance(game.owner[each], Player) and game.owner[each] is not buyer]


def _is_double(cert: Certificate) -> bool:
    return cert.percent > _SINGLE and not cert.president


def _singles_or_a_double(game: State, president: Entity, corporation: Corporation) -> Sequence[Certificate]:
    certs = certificates.held(game, president, corporation)
    singles = [cert for cert in certs if not _is_double(cert)]
    return singles[:2] if len(singles) > 1 else [cert for cert in certs if _is_double(cert)][:1]


def _bundles(game: State, holder: Entity, corporation: Corporation) -> list[Bundle]:
    """A holder of a double certificate may sell any mixture, but never part of the president's certificate."""
    certs = certificates.held(game, holder, corporation)
    if corporation not in game.started or not any(map(_is_double, certs)):
        return standard(certificates.bundles)(game, holder, corporation)
    ordered = sorted(certs, key=lambda cert: (cert.president, cert.percent))
    mixtures: dict[tuple[int, bool, bool], Bundle] = {}
    for count in range(1, len(ordered) + 1):
        for chosen in combinations(ordered, count):
            doubles, office = sum(map(_is_double, chosen)), chosen[-1].president
            if (mixture := (count - doubles - office, office, doubles == 1)) not in mixtures:
                mixtures[mixture] = Bundle.of(holder, *chosen)
    first, second, *_ = sorted(game.percent[corporation].values(), reverse=True)
    lead = first - second if game.owner[corporation] is holder else -1  # The site counts treasury and market too.
    allowed = [bundle for bundle in mixtures.values() if not bundle.presidents_cert or bundle.percent > lead]
    return sorted(allowed, key=lambda bundle: bundle.percent)


def _controls(game: State, player: Entity, corporation: Corporation) -> bool:
    """Whether a player may nationalise a railway: buy its shares from the others, whether they will or no."""
    stake = certificates.percent_held(game, player, corporation)
    return stake >= _NATIONALIZING_STAKE and corporation.id != works.WORKS


def _and_those_bought_out(
    game: State, buyer: Entity, corporation: Corporation, usual: Sequence[Entity]
) -> Sequence[Entity]:
    if not _controls(game, buyer, corporation):
        return usual
    return (*usual, *(player for player in game.players if player is not buyer))


def _premium_for_a_buyout(game: State, buyer: Entity, bundle: Bundle, price: int) -> int:
    return money.percent_of(price, _NATIONALIZING_PRICE) if isinstance(bundle.holder, Player) else price


def _or_seems_to_have_a_buyout(game: State, player: Entity, usual: bool) -> bool:
    """The site does not look at whether anyone is left to buy out."""
    if usual or game.round.step(StockTurnStep).has_bought(game):
        return usual
    return any(
        money.percent_of(game.price[corporation].price, _NATIONALIZING_PRICE) <= game.cash[player]
        for corporation in game.corporations
        if _controls(game, player, corporation)
    )


def _out_of_turn_for_sale(game: State, action: BuyShares) -> str | None:
    """A treasury sells one double certificate last. If it has two, it sells the other first."""
    corporation, cert = action.shares.corporation, action.shares.certs[0]
    if (
        game.trusting
        or isinstance(action.entity, Company)
        or action.shares.holder is not corporation
        or not cert.buyable
    ):
        return None
    unsold = [each for each in certificates.held(game, corporation, corporation) if each.buyable]
    is_next = len(unsold) == 1 or _is_double(cert) == (sum(map(_is_double, unsold)) == 2)
    return None if is_next else "a certificate of another size is next on sale"
