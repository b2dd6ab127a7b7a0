"""A corporation's last certificate is a double share. It is the last to leave the treasury or the market."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Certificate,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Par,
    Rulebook,
    SellShares,
    State,
    Step,
    StockTurnStep,
    certificates,
    override,
    presidency,
    standard,
    stock_turn,
    trading,
)
from convert18.mechanics import treasury_shares
from convert18.rules.families.g_1849 import prices


class Swap(NamedTuple):
    """The double share has gone to `keeper` for a presidency, and `chooser` may have it be two singles instead."""

    chooser: Entity
    keeper: Entity
    president: Entity
    corporation: Corporation


_SWAP = GameVar[Swap | None](None)
_SINGLES, _DOUBLE = "Two 10% certs", "One 20% cert"
_MORE_FOR_FOUNDER = 2  # Certificates, in the turn in which a corporation is started.


def add_to(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=StockTurn, SwapChoice=SwapStep)
    book.set(sell_after="full_or_turn")
    book.replace(certificates.bundles, _bundles)
    book.replace(stock_turn.purchase_objection, lambda game, buyer, bundle: _too_early(game, bundle))
    book.adjust(presidency.can_dump, _can_dump)
    book.replace(presidency.certs_for_swap, _double_or_two_singles)
    book.replace(presidency.settle_presidency, _settle_presidency)

    book.keep_standard("IssueShares")
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, _redeemable)
    treasury_shares.issues_lower_the_price(book)
    book.forbid(SellShares, _too_early_for_corporation)
    book.forbid(BuyShares, _too_early_for_corporation)


def _is_double(game: State, cert: Certificate) -> bool:
    return not cert.president and cert.percent > game.charter[cert.corporation].share_percent


def _doubles(game: State, holder: Entity, corporation: Corporation) -> list[Certificate]:
    return [cert for cert in certificates.held(game, holder, corporation) if _is_double(game, cert)]


def _bundles(game: State, holder: Entity, corporation: Corporation) -> list[Bundle]:
    """Any number of singles, with or without each larger certificate; or half of a presidency that is held alone."""
    held = certificates.held(game, holder, corporation)
    if not held or corporation not in game.started:
        return []
    singles = certificates.singles(game, holder, corporation)
    larger = [((), (cert,)) for cert in held if cert not in singles]
    mixes = (
        [*singles[:count], *(cert for part in parts for cert in part)]
        for count in range(len(singles) + 1)
        for parts in product(*larger)
    )
    found = [Bundle.of(holder, *sorted(certs, key=held.index)) for certs in mixes if certs]
    if len(held) == 1 and held[0].president:
        found.append(found[0]._replace(percent=game.charter[corporation].share_percent))
    return sorted(found, key=lambda bundle: (bundle.percent, len(bundle.certs)))


def _too_early(game: State, bundle: Bundle) -> str | None:
    if any(_is_double(game, cert) for cert in bundle.certs):
        if len(bundle.certs) < len(certificates.held(game, bundle.holder, bundle.corporation)):
            return "the double share is the last to go"
    return None


def _too_early_for_corporation(game: State, trade: BuyShares | SellShares) -> str | None:
    return _too_early(game, trade.shares) if isinstance(trade.entity, Corporation) and not game.trusting else None


def _can_dump(game: State, bundle: Bundle, usual: bool) -> bool:
    """The president's certificate goes only with the office, and half of it only if there will be change."""
    office = bundle.presidents_cert
    if not usual or office is None:
        return usual
    if certificates.percent_held(game, bundle.holder, bundle.corporation) - bundle.percent >= office.percent:
        return False
    if not bundle.change_due:
        return True
    trial = game.copy()
    trading.transfer(trial, bundle._replace(percent=bundle.percent + bundle.change_due), POOL)
    return bool(certificates.singles(trial, POOL, bundle.corporation))


def _double_or_two_singles(game: State, president: Entity, corporation: Corporation) -> Sequence[Certificate]:
    return _doubles(game, president, corporation) or certificates.singles(game, president, corporation)[:2]


def _settle_presidency(game: State, bundle: Bundle, taker: Entity) -> None:
    corporation, previous = bundle.corporation, game.owner[bundle.corporation]
    with_double = [player for player in game.players if _doubles(game, player, corporation)]
    standard(presidency.settle_presidency)(game, bundle._replace(percent=bundle.percent + bundle.change_due), taker)
    if bundle.change_due:
        certificates.hand_over(game, certificates.singles(game, taker, corporation)[:1], taker, bundle.holder)
    president = game.owner[corporation]
    if previous and president and president is not previous and president in with_double:
        if len(certificates.singles(game, president, corporation)) > 1:
            _SWAP[game] = Swap(previous, taker if bundle.presidents_cert else previous, president, corporation)


def _is_past_first_turn(game: State, corporation: Corporation) -> bool:
    return corporation in game.last_run and game.last_run[corporation].ordinal > 1


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    blocks = treasury_shares.fitting_in_market(game, corporation) if _is_past_first_turn(game, corporation) else []
    return [block for block in blocks if not _too_early(game, block)]


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    blocks = treasury_shares.affordable_in_market(game, corporation) if _is_past_first_turn(game, corporation) else []
    return [block for block in blocks if len(block.certs) == 1 and not _too_early(game, block)]


class StockTurn(StockTurnStep):
    """Whoever starts a corporation may at once buy two more of its shares."""

    @override
    def buyable_corporations(self, game: State) -> Sequence[Corporation]:
        founded = [trade.corporation for trade in stock_turn.TRADES[game] if isinstance(trade, Par)]
        return founded or super().buyable_corporations(game)

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        trades = stock_turn.TRADES[game]
        is_founder = any(isinstance(trade, Par) and trade.corporation is bundle.corporation for trade in trades)
        bought = sum(isinstance(trade, BuyShares) for trade in trades)
        return is_founder and bought + len(bundle.certs) <= _MORE_FOR_FOUNDER

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if not stock_turn.TRADES[game]:
            prices.note_order(game)
        with prices.keeping_order(game, action.shares.corporation):
            super().on_sell_shares(game, action)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        prices.SOLD_DOWN[game] = frozenset()


class SwapStep(Step):
    task = "choose the certificates that are swapped for the presidency"

    @override
    def is_active(self, game: State) -> bool:
        return _SWAP[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        swap = _SWAP[game]
        return swap.chooser if swap else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        swap = _SWAP[game]
        is_possible = swap and _doubles(game, swap.keeper, swap.corporation)
        return [Choose(player, choice) for choice in ((_SINGLES, _DOUBLE) if is_possible else (_DOUBLE,))]

    def on_choose(self, game: State, action: Choose) -> None:
        if action not in (listed := self.list_choose(game, action.entity)):
            raise IllegalAction(f"the choice is {' or '.join(each.choice for each in listed)}")
        swap, _SWAP[game] = _SWAP[game], None
        assert swap
        _, keeper, president, corporation = swap
        if action.choice == _SINGLES:
            certificates.hand_over(game, _doubles(game, keeper, corporation), keeper, president)
            certificates.hand_over(game, certificates.singles(game, president, corporation)[:2], president, keeper)
        given = "two single shares" if action.choice == _SINGLES else "the double share"
        game.note("{} gives {} for the presidency of {}", president, given, corporation)
