"""The stock round. In place of a purchase, a president may swap a share for one that their corporation holds."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    IPO,
    POOL,
    Action,
    Bundle,
    BuyShares,
    Certificate,
    Choose,
    Corporation,
    Direction,
    Entity,
    Offers,
    Player,
    RoundVar,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    TurnVar,
    certificates,
    opening,
    operators,
    override,
    refuse_if,
    snapshot,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import presidencies

_SWAPPED = RoundVar[frozenset[Certificate]](frozenset())  # These cannot be swapped again in the round.
_WANTED = TurnVar[Bundle | None](None)  # The player has yet to say what they give for it.


def add_to(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=BuyOrSwapStep, TradeStock=SwapStep)
    book.after(opening.set_up, _open_offerings)
    book.adjust(trading.payee_for, lambda game, bundle, usual: bundle.corporation if bundle.holder is IPO else usual)
    book.replace(stock_turn.sellers, lambda game, buyer, corporation: (IPO, POOL))
    book.replace(stock_turn.may_keep_excess, lambda game, holder: isinstance(holder, Player))
    book.replace(stock_turn.sale_objection, _successor_objection)
    book.adjust(trading.price_drop, _only_after_operating)
    book.replace(stock_round.end_stock_round, lambda game: None)  # Prices move after the corporate round.
    book.adjust(snapshot.move_words, _word_a_swap)


def _open_offerings(game: State) -> None:
    for corporation in game.corporations:
        operators.separate_ipo(game, corporation)
        if len(game.players) == 2:
            operators.amend(game, corporation, max_ownership_percent=game.rules.constants["MAX_OWNERSHIP_2P"])


def _only_after_operating(
    game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]
) -> tuple[Direction, int]:
    return usual if bundle.corporation in game.last_run else ("down", 0)


def _successor_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    if not presidencies.player_could_take_over(game, bundle):
        return "no player holds enough to take over the presidency"
    return None


def _unswapped(game: State, holder: Entity, corporation: Corporation) -> list[Certificate]:
    return [cert for cert in certificates.held(game, holder, corporation) if cert not in _SWAPPED[game]]


def _share_to_give(game: State, player: Entity, corporation: Corporation) -> Bundle | None:
    """One share, which may be half of the president's certificate."""
    for cert in sorted(_unswapped(game, player, corporation), key=lambda cert: cert.president):
        bundle = Bundle(corporation, player, (cert,), game.charter[corporation].share_percent, None)
        if presidencies.player_could_take_over(game, bundle):
            return bundle
    return None


def _shares_to_give(game: State, player: Entity, wanted: Bundle) -> list[Bundle]:
    shares = (_share_to_give(game, player, each) for each in game.corporations if each is not wanted.corporation)
    return [bundle for bundle in shares if bundle and not _leaves_president_without_certificate(game, bundle)]


def _leaves_president_without_certificate(game: State, given: Bundle) -> bool:
    stakes = certificates.player_stakes(game, given.corporation)
    kept = stakes.pop(given.holder) - given.percent
    return given.presidents_cert is not None and kept >= max(stakes.values())


def _run_by(game: State, player: Entity) -> list[Corporation]:
    return [corporation for corporation in game.corporations if game.owner[corporation] is player]


class BuyOrSwapStep(StockTurnStep):
    """A swap begins as a purchase from the corporation. It ignores the limits on holdings."""

    @override
    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        if any(super().list_buy_shares(game, buyer)):
            return True
        tempted = not self.has_bought(game) and any(self.tempts(game, buyer, each) for each in _run_by(game, buyer))
        return tempted and any(_share_to_give(game, buyer, each) for each in game.corporations)

    def tempts(self, game: State, player: Entity, holder: Corporation) -> bool:
        """The site asks only whether the player has sold the first of the holdings."""
        held: Sequence[Corporation] = [each for each in (holder, *game.corporations) if game.certs[each].get(holder)]
        return any(_unswapped(game, holder, each) for each in held) and held[0] not in stock_turn.SOLD[game, player]

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        yield from super().list_buy_shares(game, buyer)
        for holder in _run_by(game, buyer):
            for corporation in game.corporations:
                for cert in _unswapped(game, holder, corporation)[:1]:
                    if not self.swap_objection(game, buyer, bundle := Bundle.of(holder, cert)):
                        yield BuyShares(buyer, bundle)

    def swap_objection(self, game: State, player: Entity, wanted: Bundle) -> str | None:
        if game.owner[wanted.holder] is not player:
            return f"only the president of {wanted.holder} may swap shares with it"
        if len(wanted.certs) > 1 or wanted.certs[0] in _SWAPPED[game]:
            return "a swap is for one share, that has not been swapped in this round"
        if not _shares_to_give(game, player, wanted):
            return f"{player} has no share to give for it"
        return self.turn_objection(game, player, wanted)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        if isinstance(action.shares.holder, Corporation):
            refuse_if(self.swap_objection(game, action.entity, action.shares))
            game.note("{} asks {} for a share of {}", action.entity, action.shares.holder, action.shares.corporation)
            _WANTED[game] = action.shares
            stock_turn.TRADES[game] += (action,)
        else:
            super().on_buy_shares(game, action)


class SwapStep(Step):
    """The choice is the corporation of which the player gives a share."""

    task = "choose a share to give"

    @override
    def is_active(self, game: State) -> bool:
        return _WANTED[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def gifts(self, game: State, player: Entity) -> dict[object, Bundle]:
        wanted = _WANTED[game]
        return {each.corporation.id: each for each in _shares_to_give(game, player, wanted)} if wanted else {}

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, bundle.corporation.id) for bundle in self.gifts(game, player).values()]

    def on_choose(self, game: State, action: Choose) -> None:
        player, wanted, given = action.entity, _WANTED[game], self.gifts(game, action.entity).get(str(action.choice))
        refuse_if(None if given else f"{player} has no such share to give")
        assert wanted and given
        corporation = given.corporation
        game.note("{} gives {} a share of {} for one of {}", player, wanted.holder, corporation, wanted.corporation)
        trading.transfer(game, wanted, player)
        trading.transfer(game, given, POOL)  # The market makes change for a president's certificate.
        share = certificates.held(game, POOL, corporation)[-1]
        certificates.hand_over(game, [share], POOL, wanted.holder)
        _SWAPPED[game] |= {*wanted.certs, share}
        _WANTED[game] = None


def _word_a_swap(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, BuyShares) and isinstance(action.shares.holder, Corporation):
        return "swap a share", f"for {action.shares.corporation.id} from {action.shares.holder.id}"
    return ("give a share", str(action.choice)) if isinstance(action, Choose) and _WANTED[game] else usual
