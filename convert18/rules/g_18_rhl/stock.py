"""A corporation that floats early is paid only for the shares sold, and keeps the rest. The richest has priority."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    POOL,
    BuyShares,
    Certificate,
    Corporation,
    DiscardTrainStep,
    Entity,
    GameVar,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    certificates,
    ending,
    events,
    faults,
    market,
    money,
    operators,
    payouts,
    presidency,
    rule,
    schedule,
    standard,
    stock_round,
)

_NEWLY_FLOATED = GameVar[tuple[Corporation, ...]](())


def add_to(book: Rulebook) -> None:
    book.set_round("stock", StockRound([DiscardTrainStep(), StockTurnStep()]))
    book.replace(operators.float_corporation, _float)
    book.before(stock_round.end_stock_round, _raise_the_newly_floated)
    book.adjust(
        payouts.treasury_stake, lambda game, corporation, usual: usual if _keeps_its_shares(game, corporation) else 0
    )
    book.forbid(BuyShares, _double_certificates_first)
    book.adjust(presidency.certs_for_swap, _with_double_certificates)
    book.replace(schedule.reorder_players, _richest_first)
    book.adjust(
        ending.worth, lambda game, player, usual: usual - sum(game.terms[each].value for each in game.privates[player])
    )


def _keeps_its_shares(game: State, corporation: Corporation) -> bool:
    return game.charter[corporation].capitalization == "incremental"


@rule
def early_capital(game: State, corporation: Corporation) -> int:
    """What the bank pays a corporation that floats before the brown phase."""
    charter = game.charter[corporation]
    return game.price[corporation].price * charter.float_percent // charter.share_percent


def _float(game: State, corporation: Corporation) -> None:
    if "fullcap" in game.phase.status:
        standard(operators.float_corporation)(game, corporation)
        certificates.hand_over(game, certificates.in_ipo(game, corporation), corporation, POOL)
        game.note("The unsold shares of {} go to the market", corporation)
        return
    capital = early_capital(game, corporation)
    game.tell(events.Floated(corporation, capital))
    money.pay(game, BANK, capital, corporation)
    operators.amend(game, corporation, capitalization="incremental")
    _NEWLY_FLOATED[game] += (corporation,)


def _raise_the_newly_floated(game: State) -> None:
    for corporation in _NEWLY_FLOATED[game]:
        market.move(game, corporation, "up")
    _NEWLY_FLOATED[game] = ()


def _doubles(game: State, holder: Entity, corporation: Corporation) -> list[Certificate]:
    unit = game.charter[corporation].share_percent
    return [cert for cert in certificates.held(game, holder, corporation) if cert.percent > unit and not cert.president]


def _double_certificates_first(game: State, action: BuyShares) -> str | None:
    corporation = action.shares.corporation
    doubles = [] if corporation in game.floated else _doubles(game, corporation, corporation)
    if doubles and action.shares.certs[0] not in doubles:
        return f"the double certificates of {corporation} are sold first"
    return None


def _with_double_certificates(
    game: State, president: Entity, corporation: Corporation, usual: Sequence[Certificate]
) -> Sequence[Certificate]:
    """Two single certificates are handed over if the new president has them."""
    doubles, held = _doubles(game, president, corporation), certificates.held(game, president, corporation)
    if not doubles or len(held) <= len(usual):
        return doubles[:1] or usual
    given = [cert for cert in held if cert is not doubles[0]][: len(usual)]
    if any(cert in doubles for cert in given):
        faults.SITE_FAULT[game] = f"it takes too much for the presidency of {corporation}, and then miscounts"
    return given


def _richest_first(game: State) -> None:
    most = max(game.cash[player] for player in game.players)
    is_tied = sum(game.cash[player] == most for player in game.players) > 1
    game.players = tuple(schedule.player_order(game, "after_last_to_act" if is_tied else "most_cash_keep_order"))
    game.tell(events.PriorityTaken(game.players[0]))
