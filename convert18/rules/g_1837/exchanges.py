"""Before each round, minors may join their majors and nationals. Certain trains force them to."""

from collections.abc import Sequence
from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Corporation,
    Entity,
    GameVar,
    Offers,
    RoundTable,
    RoundVar,
    Rulebook,
    State,
    Step,
    TurnRound,
    faults,
    operators,
    override,
    trains,
    turns,
)
from convert18.mechanics import reserved_shares
from convert18.rules.families.g_1837 import mergers
from convert18.rules.families.g_1837.railways import forerunners, is_coal, leads, successor

_EXCHANGE, _KEEP = "Exchange", "Decline"  # As game files spell a coal railway's choices.
_FORM, _FOLD_IN, _DECLINE = "form", "fold_in", "decline"

_MAY_FORM = GameVar[frozenset[Corporation]](frozenset())  # The nationals that their minors may choose to form.
_FOUNDERS = RoundTable[Corporation, tuple[Corporation, ...]](())  # The minors that have agreed to form each.
_OVERLOOKED = RoundVar[Corporation | None](None)  # When one minor folds in, the site passes for the next.


def exchanges_and_nationals(book: Rulebook) -> None:
    round = ExchangeRound([mergers.DiscardInherited(), ExchangeChoice()])
    for usual in ("stock", "operating"):
        book.add_round(
            "exchange", round, after=usual, when=lambda game: bool(_who_may_exchange(game) or trains.crowded(game))
        )
    for card in book.setup.corporations:
        if card.type == "national":
            book.on_event(f"{card.sym.lower()}_can_form", partial(_allow, card.sym))
            book.on_event(f"{card.sym.lower()}_formation", partial(_force, card.sym))


class ExchangeRound(TurnRound):
    title = "Exchange round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return _who_may_exchange(game)


class ExchangeChoice(Step):
    """A minor's owner chooses whether to give it up now."""

    task = "choose whether to merge"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Corporation) and _choices(game, entity):
            yield Choose

    def list_choose(self, game: State, minor: Corporation) -> list[Choose]:
        return [Choose(minor, choice) for choice in _choices(game, minor)]

    def on_choose(self, game: State, action: Choose) -> None:
        minor, choice = action.entity, action.choice
        assert isinstance(minor, Corporation)
        if choice not in (choices := _choices(game, minor)) and not (game.trusting and choice == _KEEP):
            raise IllegalAction(f"{minor} must choose {' or '.join(choices)}")
        self.finish(game)
        heir = successor(game, minor)
        if choice in (_KEEP, _DECLINE):
            game.note("{} stays out of {}", minor, heir)
        elif choice == _FORM or _FOUNDERS[game, heir]:
            game.note("{} agrees to form {}", minor, heir)
            _FOUNDERS[game, heir] += (minor,)
        else:
            mergers.merge(game, minor)
            if choice == _FOLD_IN and not trains.crowded(game):
                waiting = (each for each in turns.later(game) if isinstance(each, Corporation) and _choices(game, each))
                _OVERLOOKED[game] = next(waiting, None)
        if _FOUNDERS[game, heir] and set(forerunners(game, heir)).isdisjoint(turns.later(game)):
            mergers.form_national(game, heir, _FOUNDERS[game, heir])


def _who_may_exchange(game: State) -> list[Corporation]:
    nationals = [each for each in game.corporations if each in _MAY_FORM[game]]
    coal = mergers.coal_railways_of(game, operators.operating_order(game))
    return [*coal, *(minor for national in nationals for minor in forerunners(game, national))]


def _choices(game: State, minor: Corporation) -> tuple[str, ...]:
    """A coal railway must go once its major has sold every other share. A national waits for its leading minor."""
    heir = successor(game, minor)
    if minor in game.closed or minor is _OVERLOOKED[game]:
        return ()
    if is_coal(game, minor):
        return (_EXCHANGE, _KEEP) if reserved_shares.percent_for_sale(game, heir) else (_EXCHANGE,)
    if leads(minor):
        return _FORM, _DECLINE
    return (_FOLD_IN, _DECLINE) if heir in game.floated or _FOUNDERS[game, heir] else ()


def _allow(name: str, game: State) -> None:
    _MAY_FORM[game] |= {game.rules.corporations[name]}


def _force(name: str, game: State) -> None:
    national = game.rules.corporations[name]
    minors = forerunners(game, national)
    if national in game.floated:
        for minor in minors:
            mergers.merge(game, minor)
        return
    if not any(map(leads, minors)):
        faults.SITE_FAULT[game] = f"it does not form {national} without its first minor"
    mergers.form_national(game, national, minors)
