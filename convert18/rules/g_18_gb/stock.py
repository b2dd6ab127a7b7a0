"""The stock turn, in which a president may convert a corporation in place of selling."""

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Action,
    Bundle,
    BuyShares,
    Choose,
    Corporation,
    Direction,
    Entity,
    Offers,
    Rulebook,
    State,
    TurnVar,
    certificates,
    operators,
    override,
    snapshot,
    stock_turn,
    trading,
)
from convert18.mechanics import receivership
from convert18.rules.g_18_gb import conversion
from convert18.rules.g_18_gb.scenarios import FIRST_CORPORATION

_FIRST_OPTION = "LB"  # The company whose owner starts the first corporation.
_MOST_FROM_IPO = 60  # Percent.

_CONVERTED = TurnVar[Corporation | None](None)
_MAY_BUY_SECOND = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=_ConvertingStockStep)
    book.adjust(operators.can_start, _can_start)
    book.forbid(BuyShares, _purchase_objection)
    book.adjust(trading.gain_objection, _trade_up_at_the_limit)
    book.replace(stock_turn.sale_objection, _sale_objection)
    book.adjust(trading.price_drop, _price_drop)
    book.adjust(snapshot.move_words, _conversion_in_words)


def _option_holder(game: State) -> Entity | None:
    """Until the first corporation is started, one player may buy nothing else, and nobody else may start it."""
    if game.rules.corporations[FIRST_CORPORATION] in game.started:
        return None
    return game.owner[game.rules.companies[_FIRST_OPTION]]


def _can_start(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    holder = _option_holder(game)
    return (
        usual and not _CONVERTED[game] and (not holder or (founder is holder) == (corporation.id == FIRST_CORPORATION))
    )


def _purchase_objection(game: State, action: BuyShares) -> str | None:
    buyer, bundle, corporation = action.entity, action.shares, action.shares.corporation
    if buyer is _option_holder(game):
        return f"{buyer} must first start {FIRST_CORPORATION}"
    if _CONVERTED[game] not in (None, corporation):
        return f"after converting {_CONVERTED[game]}, a player may buy only its shares"
    if (
        bundle.holder is corporation
        and certificates.percent_held(game, buyer, corporation) + bundle.percent > _MOST_FROM_IPO
    ):
        return f"more than {_MOST_FROM_IPO}% of a corporation can only be bought in the market"
    return None


def _trade_up_at_the_limit(
    game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None
) -> str | None:
    """A vacant presidency adds no certificate, which the site sees only if it lies alone in the market."""
    if not receivership.is_vacant_presidency(bundle):
        return usual
    if not certificates.held(game, buyer, bundle.corporation):
        return "only a shareholder can take the presidency out of receivership"
    return usual if len(certificates.held(game, POOL, bundle.corporation)) > 1 else None


def _sale_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    return "shares cannot be sold after a conversion" if _CONVERTED[game] else None


def _price_drop(game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]) -> tuple[Direction, int]:
    return usual if by_president or "only_pres_drop" not in game.phase.status else ("down", 0)


def _conversion_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    return ("convert to ten shares", action.choice.partition("_")[2]) if isinstance(action, Choose) else usual


class BuyingStep(receivership.ReceivershipStockStep):
    """At the lowest prices, one who was president already may buy two shares."""

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        return _MAY_BUY_SECOND[game] and super().may_buy_again(game, bundle)

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        may_go_on = game.owner[bundle.corporation] is buyer and not self.has_bought(game)
        super().buy(game, buyer, bundle)
        _MAY_BUY_SECOND[game] = may_go_on


class _ConvertingStockStep(BuyingStep):
    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        if self.convertible(game, player):
            yield Choose

    def convertible(self, game: State, player: Entity) -> dict[str, Corporation]:
        return {
            f"convert_{each.id}": each
            for each in (() if stock_turn.TRADES[game] else game.corporations)
            if game.owner[each] is player and conversion.is_small(game, each) and each in game.last_run
        }

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, choice) for choice in self.convertible(game, player)]

    def on_choose(self, game: State, action: Choose) -> None:
        choices = self.convertible(game, action.entity)
        corporation = choices.get(str(action.choice))
        if corporation is None:
            raise IllegalAction(f"the choice is {' or '.join(choices)}")
        conversion.convert(game, corporation, conversion.PLANNED_DROP)
        _CONVERTED[game] = corporation
        stock_turn.TRADES[game] += (action,)
