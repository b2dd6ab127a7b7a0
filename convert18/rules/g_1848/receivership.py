"""A corporation whose price falls to nothing is wound up. Its president answers for what the shareholders are owed."""

from convert18.kit import (
    BANK,
    Action,
    BuyCompany,
    Corporation,
    EmergencySelling,
    Entity,
    GameVar,
    Offers,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    TakeLoan,
    certificates,
    closing,
    depot,
    events,
    faults,
    flow,
    money,
    operating_round,
    override,
    ownership,
    presidency,
    progress,
    stations,
    turns,
)
from convert18.rules.g_1848 import bank_of_england
from convert18.rules.g_1848.running import GHAN

_EXPORTING_FAILURES = (2, 5)
_LAST_FAILURE = 5

_FAILED_PRESIDENTS = GameVar[tuple[Entity, ...]](())  # One for each corporation that has been wound up.
_LAST_TO_OPERATE = RoundVar[Player | None](None)
_KNOWN_DEBTOR = RoundVar[Entity | None](None)  # The first whose debt the site has seen, until it is paid.


def add_to(book: Rulebook) -> None:
    book.before(closing.close, _wind_up)
    book.after(closing.close, lambda game, corporation: _warn_of_hopeless_debt(game))
    book.after(certificates.update_certificate_limit, _lower_limit)
    book.adjust(certificates.certificate_limit, _less_for_each_failure)
    book.end_when("closed_five", lambda game: len(_FAILED_PRESIDENTS[game]) >= _LAST_FAILURE)
    book.use_steps(CashCrisis=CashCrisisStep)
    for kind in (TakeLoan, BuyCompany):
        book.forbid(kind, _debts_come_first)
    book.before(operating_round.settle_move, _note_who_operates)
    book.after(flow.after_action, _note_after_an_aside)


def _wind_up(game: State, corporation: Operator) -> None:
    assert isinstance(corporation, Corporation)
    bank, president = bank_of_england.the_bank(game), game.owner[corporation] or BANK
    game.note("{} goes into receivership, and {} takes its stations", corporation, bank)
    _FAILED_PRESIDENTS[game] += (president,)
    for token in game.tokens[corporation]:
        if token in game.placed:
            stations.substitute(game, token, stations.add_token(game, bank))
    _compensate(game, corporation, president)
    if game.cash[president] < 0 and turns.acting(game) is corporation and turns.later(game):
        _KNOWN_DEBTOR[game] = _KNOWN_DEBTOR[game] or president
    if len(_FAILED_PRESIDENTS[game]) in _EXPORTING_FAILURES:
        train = next(each for each in game.upcoming if not each.front.rusts_on and each.symbol != GHAN)
        game.tell(events.TrainExported(train.symbol))
        depot.remove(game, train)
        progress.train_enters_play(game, train, None)


def _compensate(game: State, corporation: Corporation, president: Entity) -> None:
    par = game.par[corporation].price
    claims = {
        each: par * certificates.shares_held(game, each, corporation) for each in game.players if each is not president
    }
    if (lacking := sum(claims.values()) - game.cash[corporation]) > 0:
        money.force_payment(game, president, lacking, corporation)
        game.tell(events.PresidentContributed(president, corporation, lacking))
    game.tell(events.ShareholdersPaid(corporation, par))
    for player, amount in claims.items():
        money.pay(game, corporation, amount, player)


def _lower_limit(game: State) -> None:
    limits = game.rules.constants["CERT_LIMIT_RECEIVERSHIP"][str(len(game.players))]
    game.cert_limit = limits.get(str(len(_FAILED_PRESIDENTS[game])), game.cert_limit)


def _less_for_each_failure(game: State, holder: Entity, usual: int) -> int:
    each = int(game.rules.constants["CERT_LIMIT_RECEIVERSHIP_REDUCTION"][str(len(game.players))])
    return usual - each * _FAILED_PRESIDENTS[game].count(holder)


def _debts_come_first(game: State, action: Action) -> str | None:
    step = turns.waiting_step(game)
    if isinstance(step, CashCrisisStep) and not game.trusting:
        return f"{step.actor(game)} must first sell shares to pay a debt"
    return None


def _note_who_operates(game: State) -> None:
    player = ownership.player_behind(game, turns.current(game))
    if player is not _LAST_TO_OPERATE[game]:
        _LAST_TO_OPERATE[game] = player
        turns.reconsider(game)
        _warn_of_hopeless_debt(game)


def _note_after_an_aside(game: State, action: Action) -> None:
    """So once a round's last operator has closed, even a message ends the round, with its president still in debt."""
    if game.round.kind == "operating" and action.type in ("message", "log", "program"):
        _note_who_operates(game)


def _warn_of_hopeless_debt(game: State) -> None:
    crisis = game.round.step(CashCrisisStep)
    if not _KNOWN_DEBTOR[game] and (debtor := crisis.actor(game)):
        if not crisis.is_active(game):
            faults.SITE_FAULT[game] = f"it waits for nobody when it finds that {debtor} is in debt with nothing to sell"
        _KNOWN_DEBTOR[game] = debtor


class CashCrisisStep(EmergencySelling):
    """A player with less than no cash sells shares. What they cannot raise they go on owing."""

    task = "sell shares to pay a debt"

    @override
    def actor(self, game: State) -> Entity | None:
        first = _LAST_TO_OPERATE[game]
        debtors = [each for each in game.players if game.cash[each] < 0] if first else []
        return min(
            debtors, key=lambda each: each is not first and presidency.seats_apart(game, first, each), default=None
        )

    @override
    def is_active(self, game: State) -> bool:
        """Nobody else is asked while the known debtor has nothing to sell."""
        debtor = self.actor(game)
        return debtor is not None and all(
            any(self.list_sell_shares(game, each)) for each in (debtor, _KNOWN_DEBTOR[game] or debtor)
        )

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        if game.cash[action.entity] >= 0:
            _KNOWN_DEBTOR[game] = None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SellShares,) if entity is self.actor(game) else ()

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        return -game.cash[seller]
