"""Starting corporations, their share prices, and their trade in their own shares."""

from collections.abc import Sequence
from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Corporation,
    Direction,
    Entity,
    GameVar,
    IssueStep,
    LaidTile,
    Operator,
    Player,
    Rulebook,
    SellShares,
    State,
    TurnVar,
    board,
    certificates,
    chance,
    depot,
    emergency,
    events,
    issues,
    market,
    money,
    opening,
    operators,
    override,
    payouts,
    standard,
    stations,
    stock_turn,
    trading,
)
from convert18.mechanics import top_row
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_1868_wy.cards import phase_number, union_pacific

LATE_FLOAT_PERCENT = 60
MOST_STEPS_RIGHT = 3

STACKS = GameVar[tuple[tuple[Corporation, ...], ...]](())  # The top of each is last. Later there are none.
PAR_TYPES = GameVar[tuple[str, ...]](("par",))
ISSUED = TurnVar(0)  # In shares.
HAS_REDEEMED = TurnVar(False)


def start_from_two_stacks(book: Rulebook) -> None:
    book.before(opening.prepare, _deal_stacks)
    book.adjust(operators.can_start, _is_uncovered)
    book.after(operators.after_par, _leave_stack)
    book.on_event("all_corps_available", _spread_stacks)
    show_figures(book, _show_stacks)
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type(*PAR_TYPES[game]))
    book.on_event("green_par", partial(_open_par_prices, "par_1"))
    book.on_event("brown_par", partial(_open_par_prices, "par_2"))
    book.on_event("full_capitalization", _capitalize_fully)
    book.replace(operators.float_corporation, _float)


def share_prices(book: Rulebook) -> None:
    top_row.top_row_moves_right(book, and_down=True)
    book.replace(payouts.price_moves, _steps_for_dividend)
    book.adjust(certificates.bundles, lambda game, holder, corporation, usual: [priced(game, each) for each in usual])
    book.adjust(stock_turn.price_objection, _sale_price_objection)


def issue_and_redeem(book: Rulebook) -> None:
    book.use_steps(IssueShares=TreasuryStep)
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, _redeemable)
    book.replace(emergency.emergency_issuable, _emergency_issuable)


def _deal_stacks(game: State) -> None:
    bottom, *others = (each for each in game.corporations if each is not union_pacific(game))
    pile = (bottom, *chance.shuffled(game, others))
    size = chance.shuffled(game, game.rules.constants["G1868WY::Game#init_stacks"][0])[0]
    STACKS[game] = (pile[:size], pile[size:])


def _is_uncovered(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    return usual and not any(corporation in stack[:-1] for stack in STACKS[game])


def _leave_stack(game: State, corporation: Corporation) -> None:
    STACKS[game] = tuple(tuple(each for each in stack if each is not corporation) for stack in STACKS[game])


def _spread_stacks(game: State) -> None:
    STACKS[game] = ()


def _show_stacks(game: State) -> Figures:
    for stack in STACKS[game]:
        if len(stack) > 1:
            yield stack[-1], "Next in its stack", ", ".join(map(str, stack[-2::-1]))


def _open_par_prices(kind: str, game: State) -> None:
    PAR_TYPES[game] += (kind,)


def _capitalize_fully(game: State) -> None:
    for corporation in game.corporations:
        if corporation not in game.floated:
            operators.amend(game, corporation, capitalization="full", float_percent=LATE_FLOAT_PERCENT)


def _float(game: State, corporation: Corporation) -> None:
    if game.charter[corporation].capitalization == "full":
        certificates.hand_over(game, certificates.in_ipo(game, corporation), corporation, POOL)
        game.note("The unsold shares of {} go to the market", corporation)
    standard(operators.float_corporation)(game, corporation)
    operators.amend(game, corporation, capitalization="incremental")
    if corporation is union_pacific(game):
        stations.place_home_token(game, corporation)
    for home in game.charter[corporation].homes:
        _join_bypassed_home(game, corporation, board.tile_on(game, home))


def _join_bypassed_home(game: State, corporation: Corporation, laid: LaidTile) -> None:
    """A home that the track would pass by gets its green tile for nothing."""
    if laid.tile.towns and laid.tile.label:
        tile = next(
            each for each in game.rules.tiles.values() if (each.color, each.label) == ("green", laid.tile.label)
        )
        board.exchange_with_supply(game, tile, 0, laid)
        board.lay(game, laid.hex, tile, 0)
        game.tell(events.TileLaid(corporation, corporation, tile.name, laid.hex.id, tile.rotation, 0))


def _steps_for_dividend(game: State, operator: Operator, paid_out: int) -> Sequence[tuple[Direction, int]]:
    return [("right", min(paid_out // game.price[operator].price, MOST_STEPS_RIGHT)) if paid_out else ("left", 1)]


def priced(game: State, bundle: Bundle) -> Bundle:
    """Until a corporation has operated, players sell at the price to which their sale brings it."""
    corporation = bundle.corporation
    if corporation in game.last_run or not isinstance(bundle.holder, Player):
        return bundle
    cell = market.cell_after(game, corporation, "down", certificates.share_count(game, bundle))
    return bundle._replace(share_price=cell.price)


def _sale_price_objection(game: State, bundle: Bundle, usual: str | None) -> str | None:
    """A sale that states no price gets the market's, as on the site."""
    price = priced(game, bundle._replace(share_price=None)).share_price
    if price is None:
        return usual
    if bundle.share_price in (None, price):
        return None
    return f"{bundle.corporation} has not operated, so these shares sell for {money.as_text(game, int(price))} each"


class TreasuryStep(IssueStep):
    """At any time in its turn, a corporation issues as many shares as the phase's number, or else redeems some."""

    blocks = False

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        HAS_REDEEMED[game] = True

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        bundle = issues.one_of(game, action.shares, _issuable(game, action.shares.corporation))
        if bundle.holder is not action.entity or not all(cert.buyable for cert in bundle.certs):
            raise IllegalAction(f"{action.entity} cannot issue those certificates")
        trading.sell_and_drop_price(game, bundle)
        ISSUED[game] += certificates.share_count(game, bundle)

    @override
    def finish(self, game: State) -> None:
        """It stays open."""


def _treasury_blocks(game: State, corporation: Corporation, most: int) -> list[Bundle]:
    return [
        bundle
        for bundle in certificates.bundles(game, corporation, corporation)
        if certificates.share_count(game, bundle) <= most and certificates.fits_in_pool(game, bundle)
        if all(cert.buyable for cert in bundle.certs)
    ]


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    return [] if HAS_REDEEMED[game] else _treasury_blocks(game, corporation, phase_number(game) - ISSUED[game])


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    if ISSUED[game] or not game.trains[corporation]:
        return []
    return [
        bundle
        for bundle in certificates.bundles(game, POOL, corporation)
        if certificates.price_of(game, bundle) <= game.cash[corporation]
        if len(bundle.certs) == certificates.share_count(game, bundle)  # Never the double certificate.
    ]


def _emergency_issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """What it has issued in this turn does not count."""
    train = depot.cheapest(game)
    if game.trains[corporation] or train is None:
        return []
    if all(model.price <= game.cash[corporation] for model in depot.sides(game, train)):
        return []
    return _treasury_blocks(game, corporation, phase_number(game))
