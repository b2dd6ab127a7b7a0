"""The merger round: each corporation may grow, alone or by merging with one of its size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    BuyShares,
    Cell,
    Convert,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    Player,
    RoundVar,
    SellShares,
    State,
    Step,
    TakeLoan,
    TurnRound,
    TurnVar,
    certificates,
    closing,
    events,
    market,
    money,
    override,
    presidency,
    refuse_if,
    rule,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import loans, short_selling, token_merging
from convert18.rules.families.g_1817 import charters
from convert18.rules.families.g_1817.cash_crisis import last_president
from convert18.rules.families.g_1817.interest import LoanHandling
from convert18.rules.families.g_1817.zones import liquidate, trade_objection, zone


class Growth(NamedTuple):
    corporation: Corporation
    cell: Cell  # Its shares are traded until a loan moves it from here.
    tokens_due: int


GROWTH = TurnVar[Growth | None](None)
_GROWN = RoundVar[frozenset[Corporation]](frozenset())
_NEXT_SIZE = {2: 5, 5: 10}
_TOKENS_DUE = {5: 1, 10: 2}  # By the size that a conversion leads to.


@rule
def conversion_token_cost(game: State, corporation: Corporation, count: int) -> int:
    """What the tokens that come with a conversion cost."""
    return count * charters.TOKEN_PRICE


class MergerRound(TurnRound):
    title = "Merger and conversion round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        sound = (each for each in game.corporations if each in game.floated and not zone(game, each))
        return market.by_share_price(game, sound)

    @override
    def after_turn(self, game: State) -> None:
        if growth := GROWTH[game]:
            _buy_tokens_due(game, growth)
            GROWTH[game] = None
            turns.clear_passes(game)


def _buy_tokens_due(game: State, growth: Growth) -> None:
    corporation, _, count = growth
    if count > 0:
        cost = conversion_token_cost(game, corporation, count)
        if cost <= game.cash[corporation]:
            charters.buy_tokens(game, corporation, count, cost)
        else:
            liquidate(game, corporation, "cannot pay for its new tokens")


class ConversionStep(Step):
    task = "convert or merge"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if isinstance(entity, Corporation) and entity is self.actor(game) and charters.size(game, entity) in _NEXT_SIZE:
            yield from (Convert, Pass)
            if next(self.list_merge(game, entity), None):
                yield Merge

    def on_convert(self, game: State, action: Convert) -> None:
        corporation = action.entity
        assert isinstance(corporation, Corporation)
        size = _NEXT_SIZE[charters.size(game, corporation)]
        charters.grow(game, corporation, size)
        room = token_merging.limit(game, corporation) - len(game.tokens[corporation])
        self.conclude(game, corporation, min(_TOKENS_DUE[size], room))

    def conclude(self, game: State, corporation: Corporation, tokens_due: int) -> None:
        GROWTH[game] = Growth(corporation, game.price[corporation], tokens_due)
        _GROWN[game] |= {corporation}
        self.finish(game)

    def list_merge(self, game: State, corporation: Corporation) -> Iterator[Merge]:
        return (Merge(corporation, each) for each in game.corporations if not _objection(game, corporation, each))

    def on_merge(self, game: State, action: Merge) -> None:
        survivor, other = action.entity, action.corporation
        assert isinstance(survivor, Corporation)
        if other is None:
            raise IllegalAction("the merger does not say with which corporation")
        refuse_if(_objection(game, survivor, other))
        cell = _merged_cell(game, survivor, other)
        closing.announce_merger(game, survivor, other)
        charters.take_assets(game, survivor, other)
        market.move_to(game, survivor, cell)
        (_join_presidencies if charters.size(game, other) == 2 else _exchange_shares)(game, survivor, other)
        charters.retire(game, other)
        turns.reorder(game, (each for each in game.order if each is not other), survivor)
        self.conclude(game, survivor, 0)


def _objection(game: State, survivor: Corporation, other: Corporation) -> str | None:
    if other is survivor or other not in game.floated or other in _GROWN[game] or zone(game, other):
        return "that corporation is not open to a merger"
    size = charters.size(game, survivor)
    if charters.size(game, other) != size:
        return "only corporations of one size can merge"
    if size == 2:
        president = last_president(game, survivor)
        if president is not game.owner[other] and game.cash[president] < _merged_cell(game, survivor, other).price:
            return "the president cannot pay for the second share of the presidency"
        return None
    stakes = Counter(certificates.player_stakes(game, survivor))
    stakes.update(certificates.player_stakes(game, other))
    if max(stakes.values()) < game.charter[survivor].president_percent:
        return "nobody would hold enough to be president"
    return None


def _merged_cell(game: State, survivor: Corporation, other: Corporation) -> Cell:
    total = game.price[survivor].price + game.price[other].price
    return game.rules.market.at_most(total if charters.size(game, other) == 2 else total // 2)


def _join_presidencies(game: State, survivor: Corporation, other: Corporation) -> None:
    """Each 2-share corporation becomes one share. A president with just one buys the second."""
    charters.grow(game, survivor, 5)
    president, partner = last_president(game, survivor), last_president(game, other)
    if partner is not president:
        money.pay(game, president, game.price[survivor].price, survivor)
        trading.buy(game, partner, Bundle.of(survivor, certificates.held(game, survivor, survivor)[0]), 0)


def _exchange_shares(game: State, survivor: Corporation, other: Corporation) -> None:
    """Each share and short of a 5-share corporation becomes one of the 10-share survivor."""
    unit = game.charter[other].share_percent
    before = len(certificates.held(game, survivor, survivor))
    charters.grow(game, survivor, 10)
    new = list(certificates.held(game, survivor, survivor)[before:])
    old = [(cert, holder) for holder, certs in game.certs[other].items() for cert in certs]
    for cert, holder in sorted(old, key=lambda entry: short_selling.seniority(entry[0])):
        taker = survivor if holder is other else holder
        for _ in range(abs(cert.percent) // unit):
            if cert.percent > 0 and new:
                certificates.hand_over(game, [new.pop(0)], survivor, taker)
            else:
                short_selling.create(game, taker, survivor, short=cert.percent < 0)
    _elect_president(game, survivor)
    for holder in game.certs[survivor]:
        short_selling.cover_all(game, holder, survivor)


def _elect_president(game: State, corporation: Corporation) -> None:
    previous = last_president(game, corporation)
    president = max(
        turns.clockwise_from(game, previous), key=lambda each: certificates.percent_held(game, each, corporation)
    )
    if president is not previous:
        presidency.appoint(game, corporation, president)
        presidency.swap_presidents_cert(game, corporation, previous, president)


def _growth(game: State) -> Growth:
    growth = GROWTH[game]
    assert growth
    return growth


class NewSharesStep(Step):
    """From the president on, each player may buy a treasury share or sell. The president may buy several."""

    task = "trade the shares of the grown corporation"

    @override
    def is_active(self, game: State) -> bool:
        growth = GROWTH[game]
        return growth is not None and game.price[growth.corporation] is growth.cell

    @override
    def actor(self, game: State) -> Entity | None:
        players = turns.clockwise_from(game, last_president(game, _growth(game).corporation))
        return next((each for each in players if each not in game.passed and self.kinds(game, each)), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = self.kinds(game, entity) if isinstance(entity, Player) else []
        return kinds if game.trusting or entity is self.actor(game) else kinds[-1:]  # A pass counts out of turn too.

    def kinds(self, game: State, player: Entity) -> list[type[Action]]:
        kinds: list[type[Action]] = [BuyShares] if self.list_buy_shares(game, player) else []
        if self.list_sell_shares(game, player):
            kinds.append(SellShares)
        return [*kinds, Pass] if kinds else kinds

    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        corporation = _growth(game).corporation
        if bundle.holder is not corporation or (len(bundle.certs) > 1 and not game.trusting):
            return f"only one share from the treasury of {corporation} may be bought at a time"
        if certificates.price_of(game, bundle) > game.cash[buyer]:
            return "it costs more than the buyer has"
        return trading.gain_objection(game, buyer, bundle, False)

    def list_buy_shares(self, game: State, buyer: Entity) -> list[BuyShares]:
        corporation = _growth(game).corporation
        bundles = certificates.one_of_each_size(game, corporation, corporation)
        return [BuyShares(buyer, bundle) for bundle in bundles if not self.purchase_objection(game, buyer, bundle)]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        buyer, bundle = action.entity, action.shares
        refuse_if(stock_turn.form_objection(game, bundle) or self.purchase_objection(game, buyer, bundle))
        trading.buy(game, buyer, bundle, certificates.price_of(game, bundle))
        if game.owner[bundle.corporation] is not buyer or not self.list_buy_shares(game, buyer):
            turns.note_pass(game, buyer)

    def list_sell_shares(self, game: State, seller: Entity) -> list[SellShares]:
        corporation = _growth(game).corporation
        if game.owner[corporation] is seller:
            return []
        return [SellShares(seller, bundle) for bundle in certificates.bundles(game, seller, corporation)]

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        seller, bundle, corporation = action.entity, action.shares, _growth(game).corporation
        if bundle.holder is not seller or bundle.corporation is not corporation:
            raise IllegalAction(f"only the seller's own shares of {corporation} may be sold now")
        refuse_if(stock_turn.form_objection(game, bundle) or trade_objection(game, bundle))
        trading.sell(game, bundle)
        turns.note_pass(game, seller)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)


class NewLoansStep(LoanHandling):
    """The grown corporation may borrow, for one thing to pay for its tokens."""

    task = "take loans"

    @override
    def is_active(self, game: State) -> bool:
        return GROWTH[game] is not None and self not in game.done

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (TakeLoan, Pass) if entity is self.actor(game) and loans.can_take(game, entity) else ()
