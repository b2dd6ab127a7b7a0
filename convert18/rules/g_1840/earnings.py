"""Runs and dividends. Lines save up what they earn for their company to pay out, and the Stadtbahn pays at once."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bonus,
    Direction,
    Dividend,
    DividendStep,
    Entity,
    FoundRun,
    Link,
    Offers,
    Operator,
    RouteStep,
    Rulebook,
    RunRoutes,
    ScrapTrain,
    Searcher,
    State,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    abilities,
    as_operator,
    buying,
    events,
    market,
    money,
    override,
    payouts,
    reach,
    routes,
    running,
    searching,
    stations,
    trains,
)
from convert18.mechanics import gauges
from convert18.rules.g_1840 import lines, trams

_DIVIDEND_STEP = 10

_DECLARED = TurnVar(0)  # What a tram company's president has chosen to pay out.


def rules(book: Rulebook) -> None:
    gauges.trains_keep_to_their_gauge(book)
    book.adjust(reach.can_run, lambda game, operator, can: can or lines.is_line(game, operator))
    book.adjust(routes.may_use_link, avoid_unbuilt_landmarks)
    book.adjust(routes.is_dead_end, stadtbahn_passes_cities)
    book.replace(routes.stop_bonus, only_own_cities_pay)
    book.replace(routes.route_bonuses, landmark_bonuses)
    book.replace(
        payouts.dividend_kinds, lambda game, each: ("payout" if lines.is_stadtbahn(game, each) else "withhold",)
    )
    book.after_taking(RunRoutes, adjust_takings)
    book.adjust(searching.best_run, run_only_without_loss)
    book.replace(payouts.share_out, share_out)
    book.adjust(payouts.treasury_stake, lambda game, each, stake: stake if lines.is_stadtbahn(game, each) else 0)


def avoid_unbuilt_landmarks(game: State, link: Link, model: TrainModel, allowed: bool) -> bool:
    landmarks = game.rules.constants["RED_TILES"]
    return allowed and not any(stop.laid.preprinted and stop.hex.id in landmarks for stop in (link.start, link.end))


def stadtbahn_passes_cities(game: State, operator: Operator, stop: Stop, is_dead_end: bool) -> bool:
    return is_dead_end and not (stop.is_city and lines.is_stadtbahn(game, operator))


def only_own_cities_pay(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    if stop.is_city and stop not in stations.cities_of(game, operator):
        return -routes.stop_revenue(game, stop, trains.model(game, train))
    return 0


def landmark_bonuses(game: State, operator: Operator, train: Train) -> list[Bonus]:
    return [
        Bonus(ability.amount, hex)
        for company in game.privates[lines.payer(game, operator)]
        for ability in abilities.usable(game, company, "hex_bonus")
        for hex in ability.hexes
    ]


def _deduction(game: State, operator: Operator, revenue: int) -> int:
    """A tram's maintenance, or less than nothing for the Stadtbahn's multiplier. Game files show neither."""
    if lines.is_line(game, operator):
        return trams.maintenance(game, operator)
    return revenue - revenue * int(game.rules.constants["CR_MULTIPLIER"][game.turn - 1])


def adjust_takings(game: State, action: RunRoutes) -> None:
    if action.routes:
        takings = routes.TAKINGS[game]
        deduction = _deduction(game, as_operator(action.entity), takings.revenue)
        routes.TAKINGS[game] = running.LATEST_TAKINGS[game] = takings._replace(forfeit=deduction)


def run_only_without_loss(game: State, operator: Operator, searcher: Searcher, found: FoundRun) -> FoundRun:
    """On the site, a tram that does not run needs no maintenance."""
    deduction = _deduction(game, operator, found.revenue) if found.action.routes else 0
    if deduction > found.revenue:
        return found._replace(action=searcher.written(game, operator, ()))
    return found._replace(forfeit=deduction)


def _savings(game: State, owner: Entity) -> int:
    return sum([game.cash[line] for line in lines.LINES[game, owner]])


def share_out(game: State, operator: Operator, kind: str, takings: routes.Takings, kept: int) -> None:
    if lines.is_line(game, operator):
        if takings.routes:
            _bank_run(game, operator, takings)
    elif lines.is_stadtbahn(game, operator):
        _pay_dividend(game, operator, takings.revenue, 0)
    else:
        savings = _savings(game, operator)
        for line in lines.LINES[game, operator]:
            if game.cash[line]:
                game.note("Line {} hands in {:$}", line, game.cash[line])
                money.surrender_cash(game, line)
        _pay_dividend(game, operator, _DECLARED[game], savings - _DECLARED[game])


def _bank_run(game: State, line: Operator, takings: routes.Takings) -> None:
    """A loss falls on the tram company, and then on its president."""
    cost, owner = takings.forfeit, as_operator(lines.payer(game, line))
    if cost:
        game.note("Its tram {} {:$}", "takes maintenance of" if cost > 0 else "earns a bonus of", abs(cost))
    if takings.revenue >= 0:
        game.note("Line {} keeps {:$}", line, takings.revenue)
        money.pay(game, BANK, takings.revenue, line)
        return
    loss = -takings.revenue
    if loss > game.cash[owner]:
        buying.take_from_president(game, owner, loss - game.cash[owner])
    game.note("{} covers the loss of {:$}", owner, loss)
    money.pay(game, owner, loss)


def _pay_dividend(game: State, corporation: Operator, paid_out: int, kept: int) -> None:
    game.tell(events.DividendDeclared(corporation, "payout" if paid_out else "withhold", paid_out, kept))
    money.pay(game, BANK, kept, corporation)
    payouts.pay_shareholders(game, corporation, paid_out)
    market.move(game, corporation, *_price_move(game, paid_out))


def _price_move(game: State, paid_out: int) -> tuple[Direction, int]:
    """The chart has a heading, a row for no dividend, and then one for each number of steps from none."""
    floors = [int(sums.split()[0].rstrip("+")) for sums, _ in game.rules.constants["PRICE_MOVEMENT_CHART"][3:]]
    return ("right", sum([paid_out >= floor for floor in floors])) if paid_out else ("left", 1)


class RunStep(RouteStep):
    """A line with a tram is asked even if it has no route, since it may scrap the tram instead."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = tuple(super().offers(game, entity))
        return (*kinds, ScrapTrain) if kinds and lines.is_line(game, entity) else kinds

    def list_scrap_train(self, game: State, line: Operator) -> Iterator[ScrapTrain]:
        return (ScrapTrain(line, train) for train in game.trains[line])

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        trams.scrap(game, action, game.trains[as_operator(action.entity)])


class PayOutStep(DividendStep):
    """Only a tram company has a choice: how much of its lines' savings goes to the shareholders."""

    task = "choose a dividend"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Dividend,) if entity is self.actor(game) and _savings(game, entity) else ()

    def amounts(self, game: State, owner: Entity) -> Sequence[int]:
        return range(0, _savings(game, owner) + 1, _DIVIDEND_STEP)

    @override
    def list_dividend(self, game: State, operator: Operator) -> list[Dividend]:
        return [Dividend(operator, "variable", amount) for amount in self.amounts(game, operator)]

    @override
    def on_dividend(self, game: State, action: Dividend) -> None:
        owner, amount = as_operator(action.entity), action.amount or 0
        if action.kind != "variable" and not game.trusting:
            raise IllegalAction("a dividend is of the kind 'variable', with an amount")
        if amount not in self.amounts(game, owner):
            most = money.as_text(game, _savings(game, owner))
            raise IllegalAction(f"a dividend is a multiple of {_DIVIDEND_STEP}, from 0 to {most}")
        _DECLARED[game] = amount
        payouts.settle(game, owner, "payout" if amount else "withhold")
        self.finish(game)
