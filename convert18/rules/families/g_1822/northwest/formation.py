"""Forming a major: from two minors in a merger round or, late in the game, from its associated minor alone.

The owner picks a par price, and takes two to six shares for twice the minors' share prices. Cash makes up the rest.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Bundle,
    Cell,
    Choose,
    Corporation,
    Entity,
    Merge,
    Offers,
    Par,
    Pass,
    Rulebook,
    State,
    Step,
    TurnRound,
    TurnVar,
    certificates,
    closing,
    companies,
    depot,
    events,
    faults,
    market,
    money,
    operators,
    override,
    stations,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import bid_boxes, shut_out
from convert18.rules.families.g_1822 import acquisitions, exchange_tokens
from convert18.rules.families.g_1822.cards import is_major, phase_number
from convert18.rules.families.g_1822.northwest import special_tiles
from convert18.rules.families.g_1822.northwest.associations import MAJOR_OF, card_of, minor_for

_FEWEST_SHARES, _MOST_SHARES = 2, 6
_MERGERS_FROM_PHASE = 2
_SECOND_STATION = ("replace", "exchange")


class Formation(NamedTuple):
    """A major that is being formed. Its associated minor is the first."""

    major: Corporation
    minors: tuple[Corporation, ...]
    par: Cell | None = None


FORMING = TurnVar[Formation | None](None)  # What the choices of this turn are about.


def formation_rules(book: Rulebook) -> None:
    merger = MergerRound([MergerStep()])
    book.add_round("merger", merger, after="operating", when=lambda game: phase_number(game) >= _MERGERS_FROM_PHASE)
    book.round("stock").replace(bid_boxes.BidBoxStep, ConvertingStep)
    book.adjust(operators.can_start, _unless_its_minor_is_taken)


def _unless_its_minor_is_taken(game: State, major: Corporation, founder: Entity, usual: bool) -> bool:
    if not usual:
        return False
    minor = minor_for(game, major)
    return minor not in game.started and card_of(game, minor) not in bid_boxes.leading_bids(game)


def _owner(game: State, plan: Formation) -> Entity:
    owner = game.owner[plan.minors[0]]
    assert owner
    return owner


def _value(game: State, plan: Formation) -> int:
    return sum([2 * game.price[minor].price for minor in plan.minors])


def _share_counts(game: State, plan: Formation, par: Cell) -> Sequence[int]:
    """The treasury must be able to pay what the shares fall short by, and the owner may top up by less than a share."""
    value, price, owner = _value(game, plan), par.price, _owner(game, plan)
    if value > _MOST_SHARES * price:
        return [_MOST_SHARES] if par is game.rules.market.par_cells[0] else []
    treasury = sum([game.cash[each] for each in (plan.major, *plan.minors)])
    spare = game.cash[owner] - (0 if game.trusting else bid_boxes.committed_cash(game, owner))
    fewest, most = -(-(value - treasury) // price), (value + min(spare, price - 1)) // price
    return range(max(fewest, _FEWEST_SHARES), min(most, _MOST_SHARES) + 1)


def _par_cells(game: State, plan: Formation) -> list[Cell]:
    return [cell for cell in operators.par_cells(game, plan.major) if _share_counts(game, plan, cell)]


def _pool_possessions(game: State, plan: Formation) -> None:
    for minor in plan.minors:
        closing.announce_merger(game, plan.major, minor)
        money.surrender_cash(game, minor, plan.major)
        for company in game.privates[minor]:
            companies.give(game, company, plan.major)
        depot.hand_over_all(game, minor, plan.major)
        special_tiles.hand_over_mine(game, minor, plan.major)


def _float(game: State, plan: Formation, par: Cell) -> None:
    market.set_par(game, plan.major, par)
    operators.amend(game, plan.major, capitalization="incremental")
    game.started |= {plan.major}
    game.floated |= {plan.major}
    game.tell(events.Started(_owner(game, plan), plan.major, par.price))


def _issue_shares(game: State, plan: Formation, count: int) -> None:
    major, owner = plan.major, _owner(game, plan)
    trading.transfer(game, Bundle.of(major, *certificates.held(game, major, major)[: count - 1]), owner)
    owed = _value(game, plan) - count * game.price[major].price
    due = min(owed, game.cash[major])
    if due < owed and (len(plan.minors) == 1 or not due):
        faults.SITE_FAULT[game] = f"it cannot form {major}, whose treasury is short of what {owner} is owed"
    payer, payee = (major, owner) if due >= 0 else (owner, major)
    money.pay(game, payer, abs(due), payee)
    game.note("{} gets {} shares of {}, and {} pays {:$} to {}", owner, count, major, payer, abs(due), payee)


def _take_station(game: State, major: Corporation, minor: Corporation) -> None:
    station, token = game.tokens[minor][0], stations.next_token(game, major)
    assert token
    city = game.placed[station]
    stations.lift(game, station)
    stations.place(game, token, city, squeeze=stations.slot_for(game, city, major) is None)


def _close_minors(game: State, plan: Formation) -> None:
    shut_out.look_again(game)
    FORMING[game] = None
    for minor in plan.minors:
        closing.close(game, minor)


def _chosen(action: Choose, options: Sequence[str], subject: str) -> str:
    if str(action.choice) not in options:
        raise IllegalAction(f"the choice for {subject} is {' or '.join(options)}")
    return str(action.choice)


class MergerRound(TurnRound):
    title = "Merger round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return [each for each in operators.operating_order(game) if not is_major(game, each)]


class MergerStep(Step):
    """A minor names a partner. Its owner then chooses the par price, the shares, and the fate of the second station."""

    task = "merge into a major"

    def plans(self, game: State, minor: Corporation) -> Iterator[tuple[Corporation, Formation]]:
        """One of two minors must be associated, and one must reach the other."""
        for partner in game.corporations:
            if partner not in game.order or game.owner[partner] is not game.owner[minor]:
                continue
            first, second = (minor, partner) if MAJOR_OF[game, minor] else (partner, minor)
            if (major := MAJOR_OF[game, first]) and not MAJOR_OF[game, second]:
                plan = Formation(major, (first, second))
                if acquisitions.reaches(game, first, second) or acquisitions.reaches(game, second, first):
                    if _par_cells(game, plan):
                        yield partner, plan

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not isinstance(entity, Corporation):
            return ()
        return (Choose,) if FORMING[game] else (Merge, Pass) if any(self.plans(game, entity)) else ()

    def list_merge(self, game: State, minor: Corporation) -> list[Merge]:
        return [Merge(minor, partner) for partner, _ in self.plans(game, minor)]

    def on_merge(self, game: State, action: Merge) -> None:
        assert isinstance(action.entity, Corporation)
        plan = next((plan for partner, plan in self.plans(game, action.entity) if partner is action.corporation), None)
        if plan is None:
            raise IllegalAction(
                "a merger takes two connected minors of one player, of which just one is associated with a major"
            )
        FORMING[game] = plan
        _pool_possessions(game, plan)

    def answers(self, game: State, plan: Formation) -> Sequence[str]:
        if plan.par is None:
            return [str(cell.price) for cell in reversed(_par_cells(game, plan))]
        if game.owner[plan.major] is None:
            return [str(count) for count in _share_counts(game, plan, plan.par)]
        return _SECOND_STATION

    def list_choose(self, game: State, minor: Entity) -> list[Choose]:
        plan = FORMING[game]
        return [Choose(minor, answer) for answer in self.answers(game, plan)] if plan else []

    def on_choose(self, game: State, action: Choose) -> None:
        plan = FORMING[game]
        assert plan
        answers = self.answers(game, plan)
        if plan.par is None:
            price = int(_chosen(action, answers, "the par price"))
            par = next(cell for cell in _par_cells(game, plan) if cell.price == price)
            FORMING[game] = plan._replace(par=par)
            _float(game, plan, par)
        elif game.owner[plan.major] is None:
            _issue_shares(game, plan, int(_chosen(action, answers, "the number of shares")))
        else:
            # A second click on the number of shares arrives here, and the site takes it for "exchange".
            fate = "exchange" if str(action.choice).isdigit() else _chosen(action, answers, "the second station")
            _take_station(game, plan.major, plan.minors[0])
            exchange_tokens.release(game, plan.major)
            if fate == "replace":
                _take_station(game, plan.major, plan.minors[1])
            self.finish(game)
            _close_minors(game, plan)


class ConvertingStep(bid_boxes.BidBoxStep):
    """A stock turn, in which a player may also turn their associated minor into its major."""

    def conversions(self, game: State, player: Entity) -> list[Formation]:
        if "can_par" not in game.phase.status or self.has_bought(game):
            return []
        own = (minor for minor in game.corporations if game.owner[minor] is player)
        return [Formation(major, (minor,)) for minor in own if (major := MAJOR_OF[game, minor])]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if FORMING[game]:
            return (Choose,) if entity is self.actor(game) else ()
        return super().offers(game, entity)

    @override
    def can_start_any(self, game: State, player: Entity) -> bool:
        return bool(self.conversions(game, player)) or super().can_start_any(game, player)

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        yield from super().list_par(game, player)
        for plan in self.conversions(game, player):
            yield from (Par(player, plan.major, cell) for cell in _par_cells(game, plan))

    @override
    def on_par(self, game: State, action: Par) -> None:
        plan = next((each for each in self.conversions(game, action.entity) if each.major is action.corporation), None)
        if plan is None:
            super().on_par(game, action)
        elif action.share_price in _par_cells(game, plan):
            FORMING[game] = plan._replace(par=action.share_price)
            stock_turn.TRADES[game] += (action,)
            game.note("{} is to convert {} into {}", action.entity, plan.minors[0], plan.major)
        else:
            raise IllegalAction(f"{plan.minors[0]} cannot be converted at a par price of {action.share_price.price}")

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        plan = FORMING[game]
        assert plan and plan.par
        return [Choose(player, str(count)) for count in _share_counts(game, plan, plan.par)]

    def on_choose(self, game: State, action: Choose) -> None:
        plan, answers = FORMING[game], [each.choice for each in self.list_choose(game, turns.current(game))]
        assert plan and plan.par
        count = int(_chosen(action, answers, "the number of shares"))
        _pool_possessions(game, plan)
        _float(game, plan, plan.par)
        _issue_shares(game, plan, count)
        _take_station(game, plan.major, plan.minors[0])
        _close_minors(game, plan)
        self.finish(game)
