"""The locomotive works: one certificate, which earns and rises when a new train is bought, and falls when none is."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyTrain,
    Corporation,
    Entity,
    OneOfEachTrainStep,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    Train,
    bankruptcy,
    certificates,
    market,
    money,
    opening,
    operators,
    override,
    schedule,
    stock_round,
)

WORKS = "LFK"
_ROYALTY_PERCENT = 10

_HAS_SOLD_A_TRAIN = RoundVar(False)


def locomotive_works(book: Rulebook) -> None:
    book.use_steps(BuySingleTrainOfType=_BuyTrainStep)
    book.after(opening.set_up, lambda game: operators.amend(game, _works(game), share_percent=100))
    book.adjust(operators.operating_order, lambda game, order: [each for each in order if each.id != WORKS])
    book.adjust(stock_round.is_sold_out, lambda game, corporation, sold_out: sold_out and corporation.id != WORKS)
    book.before(schedule.next_round, _fall_if_idle)
    book.adjust(bankruptcy.liquidity, _count_works_again)


def _works(game: State) -> Corporation:
    return game.rules.corporations[WORKS]


def after_sale(game: State, action: SellShares) -> None:
    if action.shares.corporation.id == WORKS:
        game.owner[action.shares.corporation] = POOL


def _fall_if_idle(game: State) -> None:
    if game.round.kind == "operating" and _works(game) in game.floated and not _HAS_SOLD_A_TRAIN[game]:
        market.move(game, _works(game), "left")


def _count_works_again(game: State, player: Entity, liquidity: int) -> int:
    """The site counts it twice, so its owner may have to sell it before going bankrupt."""
    owns = game.owner[_works(game)] is player
    return liquidity + (certificates.price_per_share(game, _works(game), player) if owns else 0)


class _BuyTrainStep(OneOfEachTrainStep):
    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return super().other_trains(game, buyer) if "can_buy_trains" in game.phase.status else []

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        is_new, works = action.train in game.upcoming, _works(game)
        super().buy(game, buyer, action)
        if is_new and works in game.floated and not _HAS_SOLD_A_TRAIN[game]:
            _HAS_SOLD_A_TRAIN[game] = True
            if isinstance(owner := game.owner[works], Player):
                royalty = action.train.front.price * _ROYALTY_PERCENT // 100
                money.pay(game, BANK, royalty, owner)
                game.note("{} collects {:$} from {}", owner, royalty, works)
            market.move(game, works, "right")

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if bundle.corporation.id == WORKS and bundle.holder is seller:
            return self.excess_objection(game, bundle)
        return super().sale_objection(game, seller, bundle)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        after_sale(game, action)
