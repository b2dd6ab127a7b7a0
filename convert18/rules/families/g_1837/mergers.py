"""A minor is exchanged for reserved shares, and all that it has goes to its major or national."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Corporation,
    DiscardTrain,
    DiscardTrainStep,
    Entity,
    Operator,
    RoundTable,
    Rulebook,
    State,
    Train,
    as_operator,
    certificates,
    closing,
    depot,
    events,
    operators,
    override,
    presidency,
    stations,
    trains,
    turns,
)
from convert18.mechanics import nationals, reserved_shares
from convert18.rules.families.g_1837 import dividends
from convert18.rules.families.g_1837.railways import forerunners, is_coal, is_major, leads, successor

_INHERITED = RoundTable[Operator, tuple[Train, ...]](())  # The trains that mergers have brought in this round.
_SPARE_TOKEN_PRICE = 20


def merger_rules(book: Rulebook) -> None:
    # A coal railway's station stays in its mine for good, so that nobody else gets one there.
    book.set(closed_corp_tokens_removed=False, closed_corp_reservations_removed=False)
    book.use_steps(DiscardTrain=DiscardInherited)
    book.on_event("exchange_coal_companies", _exchange_all_coal_railways)


def coal_railways_of(game: State, majors: Sequence[Operator]) -> list[Corporation]:
    """In the order of their exchange: major by major, and within one clockwise from its president."""
    order = []
    for major in majors:
        if isinstance(major, Corporation) and is_major(game, major):
            seating = turns.clockwise_from(game, game.owner[major])
            order += [coal for seat in seating for coal in forerunners(game, major) if game.owner[coal] is seat]
    return order


def _exchange_all_coal_railways(game: State) -> None:
    for coal in coal_railways_of(game, list(dict.fromkeys([*operators.operating_order(game), *game.corporations]))):
        merge(game, coal)


def form_national(game: State, national: Corporation, minors: Sequence[Corporation]) -> None:
    """The bank pays for the shares that were not reserved. Among equal holders, the first minor's owner presides."""
    unreserved = 100 - sum([cert.percent for cert in reserved_shares.reserved(game, national)])
    nationals.float_with(game, national, certificates.as_shares(game, national, unreserved) * game.par[national].price)
    precedence = [*(game.owner[minor] for minor in minors), game.owner[national]]
    for minor in minors:
        merge(game, minor, settle_presidency=False)
    if not nationals.elect_president(game, national, precedence):
        presidency.appoint(game, national, POOL)


def merge(game: State, minor: Corporation, *, settle_presidency: bool = True) -> None:
    heir = successor(game, minor)
    _sort_out_trains(game, minor, heir)
    nationals.take_over(game, heir, minor)
    for holder, certs in game.certs[minor].items():
        if certs and holder is not minor:
            _compensate(game, minor, holder, settle_presidency and heir in game.started)
    if not is_coal(game, minor):
        _hand_over_station(game, minor, heir)
    closing.close(game, minor)


def _compensate(game: State, minor: Corporation, holder: Entity, settle_presidency: bool) -> None:
    """One certificate for each of the minor's. A reserved presidency goes for a coal railway or a leading minor."""
    heir = successor(game, minor)
    may_preside = is_coal(game, minor) or leads(minor)
    due = [cert for cert in reserved_shares.reserved(game, heir) if may_preside or not cert.president]
    bundle = reserved_shares.award(game, due[: len(certificates.held(game, holder, minor))], holder, minor)
    if settle_presidency:
        presidency.settle_presidency(game, bundle, holder)
    run = game.last_run.get(minor)
    if run and game.round.kind == "operating" and (run.turn, run.round_number) == (game.turn, game.round_number):
        dividends.ALREADY_PAID[game, (holder, heir)] += bundle.percent


def _sort_out_trains(game: State, minor: Corporation, heir: Corporation) -> None:
    """An heir that is at its limit with trains of its own takes no more."""
    if _INHERITED[game, heir] or trains.has_room(game, heir):
        _INHERITED[game, heir] += game.trains[minor]
        return
    for number, train in enumerate(game.trains[minor]):
        game.tell(events.TrainDiscarded(minor, train.symbol))
        (depot.remove if number % 2 else depot.discard)(game, train)  # The site loses every second one.


def _hand_over_station(game: State, minor: Corporation, heir: Corporation) -> None:
    """A station in Italy, which is about to be lost, becomes a token on the charter."""
    (token,) = game.tokens[minor]
    city = game.placed.get(token)
    stations.lift(game, token)
    if city and city.hex.id not in game.rules.constants["ITALY_HEXES"]:
        stations.place(game, stations.add_token(game, heir), city)
    else:
        stations.add_token(game, heir, _SPARE_TOKEN_PRICE)


class DiscardInherited(DiscardTrainStep):
    """A railway that mergers have put over the limit discards from among the trains that they brought."""

    def discardable(self, game: State, operator: Operator) -> list[Train]:
        owned = list(game.trains[operator])
        return [train for train in owned if train in _INHERITED[game, operator]] or owned

    @override
    def list_discard_train(self, game: State, operator: Operator) -> list[DiscardTrain]:
        return [DiscardTrain(operator, train) for train in depot.one_of_each(game, self.discardable(game, operator))]

    @override
    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        operator = as_operator(action.entity)
        if not game.trusting and action.train in set(game.trains[operator]) - set(self.discardable(game, operator)):
            raise IllegalAction(f"{operator} must discard one of the trains that it has just taken over")
        super().on_discard_train(game, action)
        if not trains.must_discard(game, operator):
            _INHERITED[game, operator] = ()
