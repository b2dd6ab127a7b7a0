"""The locomotive works: one certificate, which earns and rises when a new train is bought, and falls when none is."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Corporation,
    Entity,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    Train,
    bankruptcy,
    buying,
    certificates,
    market,
    money,
    opening,
    operators,
    presidency,
    sale_timing,
    standard,
    stock_round,
)

WORKS = "LFK"
_ROYALTY_PERCENT = 10

_HAS_SOLD_A_TRAIN = RoundVar(False)


def locomotive_works(book: Rulebook) -> None:
    book.after(opening.set_up, lambda game: operators.amend(game, _works(game), share_percent=100))
    book.adjust(operators.operating_order, lambda game, order: [each for each in order if each.id != WORKS])
    book.adjust(stock_round.is_sold_out, lambda game, corporation, sold_out: sold_out and corporation.id != WORKS)
    book.replace(buying.complete_purchase, _earn_from_first_new_train)
    book.round("operating").on_end(_fall_if_idle)
    book.adjust(bankruptcy.liquidity, _count_works_again)

    # It can always be sold, and then has no president.
    book.adjust(sale_timing.is_time_to_sell, lambda game, seller, bundle, usual: usual or _is_works(bundle))
    book.adjust(certificates.fits_in_pool, lambda game, bundle, usual: usual or _is_works(bundle))
    book.adjust(presidency.can_dump, lambda game, bundle, usual: usual or _is_works(bundle))
    book.after_taking(SellShares, _leave_to_the_market)


def _works(game: State) -> Corporation:
    return game.rules.corporations[WORKS]


def _is_works(bundle: Bundle) -> bool:
    return bundle.corporation.id == WORKS


def _leave_to_the_market(game: State, action: SellShares) -> None:
    if _is_works(action.shares):
        game.owner[_works(game)] = POOL


def _fall_if_idle(game: State) -> None:
    if _works(game) in game.floated and not _HAS_SOLD_A_TRAIN[game]:
        market.move(game, _works(game), "left")


def _count_works_again(game: State, player: Entity, liquidity: int) -> int:
    """The site counts it twice, so its owner may have to sell it before going bankrupt."""
    owns = game.owner[_works(game)] is player
    return liquidity + (certificates.price_per_share(game, _works(game), player) if owns else 0)


def _earn_from_first_new_train(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    is_new, works = train in game.upcoming, _works(game)
    standard(buying.complete_purchase)(game, buyer, train, seller, price)
    if is_new and works in game.floated and not _HAS_SOLD_A_TRAIN[game]:
        _HAS_SOLD_A_TRAIN[game] = True
        if isinstance(owner := game.owner[works], Player):
            royalty = train.front.price * _ROYALTY_PERCENT // 100
            money.pay(game, BANK, royalty, owner)
            game.note("{} collects {:$} from {}", owner, royalty, works)
        market.move(game, works, "right")
