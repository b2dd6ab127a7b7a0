"""Starting a corporation with all the shares that float it, issuing and redeeming, and the market's ledges."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Bundle,
    Corporation,
    Direction,
    DividendStep,
    Entity,
    IssueStep,
    Par,
    RoundTable,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    market,
    operators,
    override,
    stock_turn,
    trading,
)
from convert18.mechanics import treasury_shares

_HAS_ISSUED = RoundTable[Corporation, bool](False)


def share_rules(book: Rulebook) -> None:
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, _redeemable)
    book.replace(trading.price_drop, _price_drop)
    book.before(trading.sell, _note_issue)
    treasury_shares.issues_lower_the_price(book)
    book.round("operating").only_if(IssueStep, lambda game, entity: game.round.step(DividendStep) not in game.done)


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """Once in a round, no more than the players hold and the market has room for."""
    if _HAS_ISSUED[game, corporation]:
        return []
    most = sum(certificates.player_stakes(game, corporation).values())
    return [bundle for bundle in treasury_shares.fitting_in_market(game, corporation) if bundle.percent <= most]


def _redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    return [] if _HAS_ISSUED[game, corporation] else treasury_shares.affordable_in_market(game, corporation)


def _note_issue(game: State, bundle: Bundle) -> None:
    if bundle.holder is bundle.corporation:
        _HAS_ISSUED[game, bundle.corporation] = True


def _price_drop(game: State, bundle: Bundle, by_president: bool) -> tuple[Direction, int]:
    """A step for each share but the first of an issue. Only the president's sales take a price over a ledge."""
    steps = certificates.share_count(game, bundle) - (bundle.holder is bundle.corporation)
    match None if by_president else game.price[bundle.corporation].type:
        case "ignore_sale_unless_president":
            steps = 0
        case "max_one_drop_unless_president":
            steps = 1
        case "max_two_drops_unless_president":
            steps = 1 if steps == 1 else 2
    return "left", steps


class StockTurn(StockTurnStep):
    @override
    def can_start_any(self, game: State, player: Entity) -> bool:
        """The site waits for anyone who could afford one ordinary share."""
        return any(
            not self.purchase_objection(game, player, Bundle.of(each, certificates.held(game, each, each)[-1]))
            for each in game.corporations
            if each not in game.started
        )

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        for par in super().list_par(game, player):
            charter = game.charter[par.corporation]
            if par.share_price.price * charter.float_percent // charter.share_percent <= game.cash[player]:
                yield from self.workable(game, [par])

    @override
    def start(self, game: State, action: Par) -> None:
        corporation = action.corporation
        if not operators.can_start(game, corporation, action.entity):
            raise IllegalAction(f"{corporation} cannot be started")
        market.set_par(game, corporation, action.share_price)
        charter = game.charter[corporation]
        further = (charter.float_percent - charter.president_percent) // charter.share_percent
        for cert in certificates.held(game, corporation, corporation)[: 1 + further]:
            self.buy(game, action.entity, Bundle.of(corporation, cert))
        operators.after_par(game, corporation)
        stock_turn.TRADES[game] += (action,)
