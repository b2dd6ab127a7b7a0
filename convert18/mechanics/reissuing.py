"""In place of a stock turn, a president has a corporation redeem one share, or reissue all that it has redeemed.

A redeemed share lies in the initial offering, but cannot be bought until it is reissued.
"""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Action,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Entity,
    Offers,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    Step,
    StockTurnStep,
    certificates,
    faults,
    operators,
    override,
    refuse_if,
    rule,
    stock_round,
    stock_turn,
    trading,
    turns,
)

__all__ = ["redeem_and_reissue", "reissue_cells"]

HAS_REDEEMED = RoundVar[frozenset[Corporation]](frozenset())  # Each redeems once in a round.
_MOST_HELD = 4  # Shares that a corporation may have of its own.
_REISSUE_RATE = 0.75  # Of the share price.


def redeem_and_reissue(book: Rulebook) -> None:
    """Redeemed shares count as sold when the round ends."""
    book.round("stock").insert_before(StockTurnStep, TreasuryStep())
    book.replace(stock_round.is_sold_out, _is_sold_out)


@rule
def reissue_cells(game: State) -> Sequence[Cell]:
    """The prices at which shares may be reissued."""
    return [cell for cell in game.rules.market.rows[0] if cell]


def _is_sold_out(game: State, corporation: Corporation) -> bool:
    unsold = certificates.held(game, corporation, corporation)
    return not certificates.percent_held(game, POOL, corporation) and not any(cert.buyable for cert in unsold)


def _new_par(game: State, corporation: Corporation) -> Cell:
    """The nearest to three quarters of the share price, the higher of two, and never less than the old."""
    aim = _REISSUE_RATE * game.price[corporation].price + 1
    nearest = min(reissue_cells(game), key=lambda cell: abs(cell.price - aim))
    return max(game.par[corporation], nearest, key=lambda cell: cell.price)


def _redeemable(game: State, corporation: Corporation) -> Iterator[Bundle]:
    """A share in the market or, if it has none, one of a player who keeps any presidency without it."""
    if in_market := certificates.held(game, POOL, corporation):
        yield Bundle.of(POOL, in_market[0])
        return
    for player, stake in certificates.player_stakes(game, corporation).items():
        if player is game.owner[corporation] and stake == certificates.largest_rival_stake(game, player, corporation):
            continue
        for cert in [cert for cert in certificates.held(game, player, corporation) if not cert.president][:1]:
            if trading.may_buy_from_player(game, corporation, bundle := Bundle.of(player, cert)):
                yield bundle


def _has_bare_presidency(game: State, corporation: Corporation) -> bool:
    president, office = game.owner[corporation] or POOL, game.charter[corporation].president_percent
    rival_stake = certificates.largest_rival_stake(game, president, corporation)
    return rival_stake < office == certificates.percent_held(game, president, corporation)


class TreasuryStep(Step):
    """It is open while its president's stock turn is, and ends that turn."""

    blocks = False

    @override
    def candidates(self, game: State) -> Sequence[Entity]:
        return [each for each in game.corporations if game.owner[each] is turns.current(game)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Corporation) or game.owner[entity] is not turns.current(game):
            return
        if isinstance(turns.waiting_step(game), StockTurnStep):
            own = certificates.held(game, entity, entity)
            if entity in game.last_run and len(own) < _MOST_HELD and not stock_turn.TRADES[game]:
                yield BuyShares
            if own and not any(cert.buyable for cert in own):
                yield SellShares

    def list_buy_shares(self, game: State, corporation: Corporation) -> list[BuyShares]:
        if corporation in HAS_REDEEMED[game] or game.cash[corporation] < game.price[corporation].price:
            return []
        return [BuyShares(corporation, bundle) for bundle in _redeemable(game, corporation)]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        bundle, corporation = action.shares, action.shares.corporation
        if corporation is not action.entity:
            raise IllegalAction(f"{action.entity} can redeem only its own shares")
        if corporation in HAS_REDEEMED[game]:
            raise IllegalAction(f"{corporation} has already redeemed a share in this round")
        allowed = [each.certs for each in _redeemable(game, corporation)]
        if bundle.certs not in allowed:
            raise IllegalAction(f"{corporation} can redeem {' or '.join(cert.id for (cert,) in allowed) or 'nothing'}")
        refuse_if(stock_turn.form_objection(game, bundle))
        if bundle.holder is not POOL and _has_bare_presidency(game, corporation):
            faults.SITE_FAULT[game] = f"it looks for an ordinary share that the president of {corporation} lacks"
        trading.buy(game, corporation, bundle, certificates.price_of(game, bundle))
        certificates.reprint(game, corporation, lambda c: c._replace(buyable=False) if c in bundle.certs else c)
        HAS_REDEEMED[game] |= {corporation}
        self.end_turn(game, action)

    def list_sell_shares(self, game: State, corporation: Corporation) -> list[SellShares]:
        bundle = Bundle.of(corporation, *certificates.held(game, corporation, corporation))
        return [SellShares(corporation, bundle._replace(share_price=_new_par(game, corporation).price))]

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        bundle, corporation = action.shares, action.shares.corporation
        if corporation is not action.entity or {*bundle.certs} != {*certificates.held(game, corporation, corporation)}:
            raise IllegalAction(f"{action.entity} reissues all its redeemed shares at once")
        game.par[corporation] = par = _new_par(game, corporation)
        certificates.reprint(game, corporation, lambda cert: cert._replace(buyable=True))
        operators.amend(game, corporation, capitalization="incremental")
        game.note("{} reissues {}% at a par price of {:$}", corporation, bundle.percent, par.price)
        self.end_turn(game, action)

    def end_turn(self, game: State, action: Action) -> None:
        stock_turn.TRADES[game] += (action,)
        game.round.step(StockTurnStep).finish(game)
