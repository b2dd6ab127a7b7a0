"""At any time in its turn a corporation may buy up one whose station it reaches: at a premium, if that is a rival's."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    RemoveToken,
    RoundVar,
    Rulebook,
    State,
    Step,
    as_operator,
    certificates,
    closing,
    companies,
    events,
    market,
    money,
    override,
    reach,
    refuse_if,
    seats,
    snapshot,
    stations,
)
from convert18.mechanics import loans, merging, token_merging
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.moves.stock import ViewMergeOptions
from convert18.rules.families.g_18_ny import bonuses, tokens

_PREMIUM_FOR_MINOR = 3  # Times its share price, on top of the two shares.
_MULTIPLE_FOR_MAJOR = 3

_IN_TALKS = RoundVar(False)
_TARGET = RoundVar[Corporation | None](None)  # While its buyer chooses among its stations.


def acquisition_rules(book: Rulebook) -> None:
    book.adjust(seats.counterparty, seats.imposed(Merge))
    book.replace(snapshot.move_words, _word_move)


def _word_move(game: State, action: Action) -> tuple[str, ...]:
    match action:
        case Merge(entity=Corporation() as buyer, corporation=Corporation() as target) if target is not buyer:
            return (
                "buy a corporation",
                f"{target} for {money.as_text(game, sum(_payments(game, buyer, target).values()))}",
            )
        case RemoveToken(city=city):
            return "replace a station", str(city.hex)
    return ()


def take_assets(game: State, target: Corporation, buyer: Corporation) -> None:
    """The stagecoach and coal come too, but connection bonuses do not. The trains cannot run again in this round."""
    closing.announce_merger(game, buyer, target)
    if game.trains[target]:
        game.has_run |= set(game.trains[target])
        companies.close_on(game, buyer, "bought_train")
    merging.hand_over_assets(game, target, buyer)
    tokens.hand_over_stagecoach(game, target, buyer)
    bonuses.hand_over_coal(game, target, buyer)


def _payments(game: State, buyer: Corporation, target: Corporation) -> dict[Entity, int]:
    """What each shareholder gets."""
    price, is_hostile = game.price[target].price, game.owner[target] is not game.owner[buyer]
    holders = (holder for holder in game.percent[target] if holder is not target)
    held = {holder: shares for holder in holders if (shares := certificates.shares_held(game, holder, target))}
    if is_minor(game, target):
        return {holder: price * (shares + is_hostile * _PREMIUM_FOR_MINOR) for holder, shares in held.items()}
    return {holder: price * shares * (_MULTIPLE_FOR_MAJOR if is_hostile else 1) for holder, shares in held.items()}


def _objection(game: State, buyer: Corporation, target: Corporation) -> str | None:
    if target is buyer or target not in game.floated:
        return f"{target} is not another corporation that has floated"
    excess_loans = max(0, loans.HELD[game, buyer] + loans.HELD[game, target] - loans.limit(game, buyer))
    needed = sum(_payments(game, buyer, target).values()) + excess_loans * loans.terms(game).value
    if needed > game.cash[buyer]:
        return f"{buyer} would need {money.as_text(game, needed)}"
    if reach.of(game, buyer).stops.keys().isdisjoint(stations.cities_of(game, target)):
        return f"{buyer} reaches no station of {target}"
    return None


def _targets(game: State, buyer: Corporation) -> Iterator[Corporation]:
    return (target for target in game.corporations if not _objection(game, buyer, target))


def _acquire(game: State, buyer: Corporation, target: Corporation) -> None:
    for holder, amount in _payments(game, buyer, target).items():
        payee = BANK if holder is POOL else holder
        money.pay(game, buyer, amount, payee)
        game.note("{} pays {} {:$} for shares of {}", buyer, payee, amount, target)
    take_assets(game, target, buyer)
    _take_on_loans(game, buyer, target)
    bonuses.count_standing_income(game, buyer)
    for token in token_merging.placed_tokens(game, [target]):
        if game.placed[token] in stations.cities_of(game, buyer):
            stations.lift(game, token)
    _TARGET[game] = target
    _finish_if_no_choice(game, buyer, target)


def _take_on_loans(game: State, buyer: Corporation, target: Corporation) -> None:
    """It repays what it can. Each of the rest lowers its share price."""
    value, owed = loans.terms(game).value, loans.HELD[game, target]
    if repaid := min(owed, game.cash[buyer] // value):
        money.pay(game, buyer, repaid * value)
        game.tell(events.LoanRepaid(buyer, repaid * value))
    if left := owed - repaid:  # Otherwise the loans stay on the target's charter until it closes.
        loans.HELD[game, target] = 0
        loans.HELD[game, buyer] += left
        loans.restock(game, repaid)
        game.note("{} takes on loans of {:$}", buyer, left * value)
        market.move(game, buyer, "left", left)


def _finish_if_no_choice(game: State, buyer: Corporation, target: Corporation) -> None:
    if not (stations.unplaced(game, buyer) and stations.cities_of(game, target)):
        _finish(game, target)


def _finish(game: State, target: Corporation) -> None:
    _TARGET[game] = None
    closing.close(game, target)


class OpenTalksStep(Step):
    """Game files record that a president asked to see what could be bought."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not isinstance(entity, Corporation):
            return ()
        return (ViewMergeOptions,) if game.trusting or any(_targets(game, entity)) else ()

    def list_view_merge_options(self, game: State, buyer: Entity) -> list[ViewMergeOptions]:
        return [] if _IN_TALKS[game] else [ViewMergeOptions(buyer)]

    def on_view_merge_options(self, game: State, action: ViewMergeOptions) -> None:
        _IN_TALKS[game] = True
        game.tell(events.Acted(action.entity, "looks for a corporation to buy"))


class AcquireStep(Step):
    task = "buy a corporation"

    @override
    def is_active(self, game: State) -> bool:
        return _IN_TALKS[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Merge, Pass) if entity is self.actor(game) else ()

    def list_merge(self, game: State, buyer: Corporation) -> list[Merge]:
        return [Merge(buyer, target) for target in _targets(game, buyer)]

    def on_merge(self, game: State, action: Merge) -> None:
        buyer, target = action.entity, action.corporation
        assert isinstance(buyer, Corporation)
        if target is None:
            raise IllegalAction("the merge does not name a corporation")
        refuse_if(_objection(game, buyer, target))
        _acquire(game, buyer, target)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Declined(action.entity, self.task))
        _IN_TALKS[game] = False


class ReplaceStationsStep(Step):
    """The buyer replaces as many stations as it likes with tokens of its own, for nothing."""

    task = "replace the stations of the corporation that it has bought"

    @override
    def is_active(self, game: State) -> bool:
        return _TARGET[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken, Pass) if entity is self.actor(game) else ()

    def list_remove_token(self, game: State, buyer: Entity) -> list[RemoveToken]:
        held = token_merging.placed_tokens(game, [as_operator(_TARGET[game])])
        return [RemoveToken(buyer, game.placed[token], game.slots[game.placed[token]].index(token)) for token in held]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        buyer, target = action.entity, _TARGET[game]
        assert isinstance(buyer, Corporation) and target
        if action not in self.list_remove_token(game, buyer):
            raise IllegalAction(f"slot {action.slot} on {action.city.hex.id} holds no station of {target}")
        old = game.slots[action.city][action.slot]
        assert old
        token_merging.exchange(game, old, stations.unplaced(game, buyer)[0])
        _finish_if_no_choice(game, buyer, target)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        target = _TARGET[game]
        assert target
        _finish(game, target)
