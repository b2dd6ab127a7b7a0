"""The first 6-train calls in all loans. A president pays what is left, or gives the corporation to the national."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Corporation,
    DiscardTrain,
    Entity,
    GameVar,
    Merge,
    Offers,
    OperatingRound,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    abilities,
    closing,
    depot,
    events,
    money,
    operating_round,
    override,
    rule,
    turns,
)
from convert18.rules.families.g_1856 import government_loans
from convert18.rules.families.g_1856.government_loans import LOANS
from convert18.rules.families.g_1856.national import is_permanent, national, note_train
from convert18.rules.families.g_1856.share_exchange import exchange_shares
from convert18.rules.families.g_1856.token_exchange import exchange_tokens, token_choices

IN_DEFAULT = GameVar[tuple[Corporation, ...]](())  # Those whose presidents have yet to decide.
NATIONALISED = GameVar[tuple[Corporation, ...]](())
_FIRST_PLAYER = GameVar[Entity | None](None)  # The president of the 6-train's buyer.
_MAY_DISCARD = GameVar(False)  # The national has formed, and has not said that it keeps its trains.
_MOST_TRAINS = 3


def nationalisation(book: Rulebook) -> None:
    book.on_event("nationalization", _call_in_loans)
    book.use_steps(NationalizationPayoff=PayOrMergeStep, NationalizationDiscardTrains=NationalDiscardStep)
    book.use_rounds(Operating=OperatingRound)
    book.before(operating_round.begin_operating, lambda game, operator: _note_missed_turns(game))
    book.round("operating").on_end(_note_missed_turns)
    token_choices(book)


@rule
def hand_over(game: State, corporation: Corporation) -> None:
    """The national takes a corporation's trains and cash, and its loans are forgiven."""
    survivor = national(game)
    closing.announce_merger(game, survivor, corporation)
    for train in game.trains[corporation]:
        note_train(game, train, survivor)
    depot.hand_over_all(game, corporation, survivor)
    if game.cash[corporation]:
        game.note("{} hands {:$} to {}", corporation, game.cash[corporation], survivor)
        money.surrender_cash(game, corporation, survivor)
    LOANS[game, corporation] = ()


@rule
def form(game: State, absorbed: Sequence[Corporation]) -> None:
    """All have decided, so the national takes the place of those that were given up."""
    survivor, operator = national(game), game.operator
    exchange_shares(game, absorbed, turns.clockwise_from(game, _FIRST_PLAYER[game]))
    exchange_tokens(game, absorbed)
    if operator in absorbed:
        turns.end_turn(game)
        _settle_train_limit(game)
    elif set(absorbed) <= set(turns.later(game)):
        turns.reorder(game, (*turns.earlier(game), turns.current(game), survivor, *turns.later(game)), operator)
    for corporation in absorbed:
        closing.close(game, corporation)
    _MAY_DISCARD[game] = True


def _call_in_loans(game: State) -> None:
    _FIRST_PLAYER[game] = game.owner[turns.current(game)]
    for corporation in game.corporations:
        affordable = game.cash[corporation] // government_loans.VALUE
        government_loans.repay(game, corporation, min(affordable, len(LOANS[game, corporation])))
    debtors = [each for each in game.order if isinstance(each, Corporation) and LOANS[game, each]]
    IN_DEFAULT[game] = tuple(
        each
        for player in turns.clockwise_from(game, _FIRST_PLAYER[game])
        for each in debtors
        if game.owner[each] is player
    )


def _settle_train_limit(game: State) -> None:
    """A national whose card lifts the limit for its formation has the usual one from now on."""
    _MAY_DISCARD[game] = False
    for ability in game.abilities[national(game)]:
        if ability.kind == "train_limit" and ability.increase > 1:
            abilities.remove(game, ability)
            abilities.grant(game, abilities.new(ability.holder, "train_limit", increase=1))


def _note_missed_turns(game: State) -> None:
    """When a corporation fails to float, the site passes every step for it, the national's discards among them."""
    passed_over = turns.earlier(game) if game.operator else game.order
    if any(each in game.started and each not in game.floated for each in passed_over):
        _settle_train_limit(game)


class PayOrMergeStep(Step):
    """To pass is to pay, which the president must do without selling shares."""

    task = "repay its loans or join the national"

    @override
    def is_active(self, game: State) -> bool:
        return bool(IN_DEFAULT[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return IN_DEFAULT[game][0]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Merge, Pass) if entity is self.actor(game) else ()

    def list_merge(self, game: State, corporation: Corporation) -> list[Merge]:
        return [Merge(corporation, corporation)]

    def on_merge(self, game: State, action: Merge) -> None:
        corporation = IN_DEFAULT[game][0]
        if action.corporation is not corporation:
            raise IllegalAction(f"it is {corporation} that may join {national(game)} now")
        hand_over(game, corporation)
        NATIONALISED[game] += (corporation,)
        self.move_on(game)

    def list_pass(self, game: State, corporation: Entity) -> Iterator[Pass]:
        return self.workable(game, [Pass(corporation)])

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        corporation = IN_DEFAULT[game][0]
        count, president = len(LOANS[game, corporation]), game.owner[corporation] or BANK
        if (lacking := count * government_loans.VALUE - game.cash[corporation]) > game.cash[president]:
            raise IllegalAction(f"{president} cannot make up the {money.as_text(game, lacking)} that is lacking")
        government_loans.repay(game, corporation, count)
        self.move_on(game)

    def move_on(self, game: State) -> None:
        IN_DEFAULT[game] = IN_DEFAULT[game][1:]
        turns.reconsider(game)
        if not IN_DEFAULT[game] and NATIONALISED[game]:
            form(game, NATIONALISED[game])


class NationalDiscardStep(Step):
    """The new national may give up trains that rust, and must come down to its limit."""

    task = "discard trains"

    def discardable(self, game: State) -> list[Train]:
        owned = game.trains[national(game)]
        rusting = [train for train in owned if not is_permanent(game, train)]
        return list(owned) if len(owned) - len(rusting) > _MOST_TRAINS else rusting

    @override
    def is_active(self, game: State) -> bool:
        return _MAY_DISCARD[game] and bool(self.discardable(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return national(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not national(game):
            return ()
        return (DiscardTrain,) if len(game.trains[national(game)]) > _MOST_TRAINS else (DiscardTrain, Pass)

    def list_discard_train(self, game: State, owner: Entity) -> list[DiscardTrain]:
        return [DiscardTrain(owner, train) for train in depot.one_of_each(game, self.discardable(game))]

    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        if action.train not in self.discardable(game):
            raise IllegalAction(f"train {action.train} is not one that {action.entity} may give up")
        game.tell(events.TrainDiscarded(national(game), action.train.symbol))
        depot.discard(game, action.train)
        if not self.discardable(game):
            self.finish(game)

    @override
    def finish(self, game: State) -> None:
        _settle_train_limit(game)
