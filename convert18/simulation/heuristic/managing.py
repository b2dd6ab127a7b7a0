"""How the heuristic player runs a corporation or a minor."""

from __future__ import annotations

from convert18.kit import (
    Action,
    BuyCompany,
    BuyShares,
    BuyTrain,
    DiscardTrain,
    Dividend,
    LayTile,
    Operator,
    PayoffLoan,
    PlaceToken,
    RunRoutes,
    SellShares,
    State,
    TakeLoan,
    certificates,
    routes,
    stations,
    trains,
)
from convert18.simulation.heuristic import prospects
from convert18.simulation.heuristic.building import Surveyor
from convert18.simulation.heuristic.wishes import COSTLY, KEEN, NEEDLESS, RELUCTANT, URGENT, WILLING, Wish, wish

_REVENUE_FOR_COST = 0.12  # The revenue that track must add, for each unit that it costs.
_WORTH_A_STATION = 25
_LOAN = 100  # About what one loan is for.
_DIVIDENDS = {"payout": 3, "half": 1, "withhold": 0}  # Any other kind comes second.


class Manager:
    """The president's view of one operator in one position."""

    def __init__(self, game: State, operator: Operator) -> None:
        self.game, self.operator = game, operator
        self.cash, self.fleet = game.cash[operator], game.trains[operator]
        self.spare_cash = prospects.spare_cash(game, operator)
        self.surveyor = Surveyor(game, operator)

    def weigh(self, action: Action) -> Wish | None:
        match action:
            case LayTile():
                return self._lay(action)
            case PlaceToken():
                return self._place(action)
            case RunRoutes():
                return wish(action, WILLING)
            case Dividend():
                return self._share_out(action)
            case BuyTrain():
                is_used = isinstance(self.game.train_owner.get(action.train), Operator)
                return self._buy_from_sister(action) if is_used else self._buy_train(action)
            case DiscardTrain():
                return wish(action, RELUCTANT, -trains.model(self.game, action.train).price / 100)
            case BuyCompany():
                return self._buy_company(action)
            case SellShares():
                return self._issue(action)
            case BuyShares():
                return wish(action, NEEDLESS)
            case TakeLoan():
                return wish(action, WILLING if not self.fleet and -3 * _LOAN <= self.spare_cash < 0 else COSTLY)
            case PayoffLoan():
                return wish(action, WILLING if self.fleet and self.spare_cash >= _LOAN else COSTLY)
        return None

    def _can_spend(self, cost: int) -> bool:
        """It does not spend a train's price down, though small sums that win it a route are worth it."""
        return cost <= max(self.spare_cash, 0) or (cost <= 40 and self.spare_cash < 0)

    def _lay(self, action: LayTile) -> Wish:
        cost = self.game.laid[action.hex].tile.cost
        gain = self.surveyor.tile_gain(action) - _REVENUE_FOR_COST * cost
        return wish(action, KEEN if gain > 1 and self._can_spend(cost) else RELUCTANT, gain / 50)

    def _place(self, action: PlaceToken) -> Wish:
        token, gain = stations.next_token(self.game, self.operator), self.surveyor.station_gain(action.city)
        cost = action.cost if action.cost is not None else token.price if token else 0
        is_wanted = gain >= _WORTH_A_STATION + cost / 10 and cost <= max(self.spare_cash, 0)
        return wish(action, WILLING if is_wanted else RELUCTANT, gain / 50)

    def _share_out(self, action: Dividend) -> Wish:
        if action.kind == "withhold" and self._must_save():
            return wish(action, KEEN)
        return wish(action, WILLING, _DIVIDENDS.get(action.kind, 2) + (action.amount or 0) / 1000)

    def _must_save(self) -> bool:
        """Whether this revenue buys a train that it needs, or the president could not otherwise pay for one."""
        game, lack = self.game, prospects.shortfall(self.game, self.operator)
        president = game.owner[self.operator]
        return lack > 0 and (
            lack <= routes.TAKINGS[game].revenue or (president is not None and lack > game.cash[president])
        )

    def _buy_train(self, action: BuyTrain) -> Wish:
        game, model = self.game, action.train.models.get(action.variant or "", action.train.front)
        if action.price > self.cash:  # Somebody else would pay.
            return wish(action, RELUCTANT, -action.price / 1000)
        kept = [train for train in self.fleet if train is not action.exchange and not prospects.is_doomed(game, train)]
        is_newer = all(trains.model(game, train).price < action.train.front.price for train in self.fleet)
        has_route = len(self.fleet) <= len(stations.cities_of(game, self.operator))
        loses_a_good_one = action.exchange is not None and prospects.is_permanent(game, action.exchange)
        is_sound = not prospects.is_doomed(game, action.train)
        can_wait = bool(kept) and prospects.permanent_is_near(game) and not prospects.is_permanent(game, action.train)
        is_useful = (is_newer and (not kept or has_route)) or (is_sound and has_route)
        is_wanted = not self.fleet or (is_useful and not can_wait)
        return wish(
            action, KEEN if is_wanted and not loses_a_good_one else RELUCTANT, (2 * model.price - action.price) / 1000
        )

    def _buy_from_sister(self, action: BuyTrain) -> Wish:
        """Two corporations with one president share their trains, so that the president need not pay for one."""
        game, seller = self.game, self.game.train_owner[action.train]
        assert isinstance(seller, Operator)
        price = trains.model(game, action.train).price
        if not self.fleet and self.spare_cash < 0 and len(game.trains[seller]) > 1:
            offers = [each for each in action.prices if each <= self.cash] or [action.price]
            return wish(action.at_price(offers[-1]), WILLING, -price / 1000)
        return wish(action, NEEDLESS, -price / 1000)

    def _buy_company(self, action: BuyCompany) -> Wish:
        """It pays its president all that it can spare."""
        game, company = self.game, action.company
        fair = range(game.terms[company].value, self.spare_cash + 1)
        offers = [price for price in action.prices if price in fair]
        if not offers or game.owner[company] is not game.owner[self.operator]:
            return wish(action, NEEDLESS)
        return wish(action.at_price(offers[-1]), URGENT, offers[-1] / 100)

    def _issue(self, action: SellShares) -> Wish:
        """It issues the fewest shares that pay for a train that it needs."""
        proceeds = certificates.price_of(self.game, action.shares)
        return wish(action, URGENT if 0 < -self.spare_cash <= proceeds else COSTLY, -proceeds / 1000)
