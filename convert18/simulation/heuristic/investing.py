"""How the heuristic player bids, starts corporations and trades shares."""

from __future__ import annotations

from convert18.kit import (
    Action,
    Bid,
    BuyCompany,
    BuyShares,
    Company,
    Corporation,
    Entity,
    Par,
    Player,
    Priced,
    SellShares,
    State,
    auction,
    certificates,
    ending,
)
from convert18.simulation.heuristic import building, prospects
from convert18.simulation.heuristic.wishes import COSTLY, KEEN, NEEDLESS, RELUCTANT, URGENT, WILLING, Wish, wish

_MOST_PRESIDENCIES = 2
_CASH_KEPT_IN_AUCTION = 0.62  # Of its worth, so that it can still float a corporation.
_CASH_KEPT_AT_FACE_VALUE = 0.4  # Less, since an auction cannot end until somebody buys.
_FOUNDERS_SHARES = 4  # What it means to buy of a corporation that gets its money share by share.
_ROUNDS_TO_RECOUP = 5  # Of dividends, beyond which a train is not worth paying for.
_WORTH_A_SWAP = 1.6  # How many times more a share must earn, to sell another for it.


class Investor:
    """One player's view of one position."""

    def __init__(self, game: State, player: Player) -> None:
        self.game, self.player = game, player
        self.cash = game.cash[player]
        self.presidencies = prospects.presidencies(game, player)

    def weigh(self, action: Action) -> Wish | None:
        match action:
            case Bid(company=Company() as company):
                return self._for_company(action, company)
            case Bid(corporation=Corporation() as corporation) if corporation not in self.game.started:
                return self._for_charter(action, corporation)
            case Bid():
                return wish(action, RELUCTANT)
            case BuyCompany() if not isinstance(self.game.owner[action.company], Player):
                return self._for_company(action, action.company)
            case Par():
                return self._start(action)
            case BuyShares():
                return self._buy(action)
            case SellShares():
                return self._sell(action)
        return None

    def _for_company(self, action: Priced, company: Company) -> Wish:
        game, price, terms = self.game, action.price, self.game.terms[company]
        bargain = (prospects.company_worth(game, company) - price) / max(price, 20)
        best = auction.highest_bid(game, company)
        elsewhere = (bid for bid in auction.BIDS[game] if bid.bidder is self.player and bid.lot is not company)
        left = self.cash - price - sum(bid.price for bid in elsewhere)
        kept = _CASH_KEPT_AT_FACE_VALUE if price <= max(terms.value, terms.min_bid) else _CASH_KEPT_IN_AUCTION
        reserve = max(kept * ending.worth(game, self.player), 2 * prospects.next_train_price(game))
        is_wanted = bargain >= 0 and left >= reserve
        is_winning = best is not None and best.bidder is self.player
        return wish(action, WILLING if is_wanted and not is_winning else RELUCTANT, bargain)

    def _for_charter(self, bid: Bid, corporation: Corporation) -> Wish:
        """Such a bid becomes the treasury, so it should pay for a train and some track."""
        train = prospects.next_train_price(self.game)
        limit = min(self.cash, max(3 * train // 2, bid.prices[0] if not auction.BIDS[self.game] else 0) + 30)
        offers = [price for price in bid.prices if train <= price <= limit]
        if not offers or len(self.presidencies) > _MOST_PRESIDENCIES:
            return wish(bid, RELUCTANT, -bid.price / 100)
        return wish(bid.at_price(offers[-1]), KEEN, building.home_promise(self.game, corporation) / 100)

    def _start(self, par: Par) -> Wish:
        game, charter = self.game, self.game.charter[par.corporation]
        price = par.share_price.price * charter.price_multiplier
        shares = max(charter.float_percent // charter.share_percent, min(_FOUNDERS_SHARES, charter.total_shares))
        capital = price * (charter.total_shares if charter.capitalization == "full" else shares)
        merit = building.home_promise(game, par.corporation) / 200
        has_time = len(self.presidencies) < _MOST_PRESIDENCIES and game.floated.issuperset(self.presidencies)
        if has_time and price * shares <= self.cash and capital >= prospects.next_train_price(game):
            return wish(par, KEEN, merit + price / 100)
        # Otherwise it starts low and hopes for help, but only where there is no other company to put money in.
        is_first = not any(each in game.started and certificates.in_ipo(game, each) for each in game.corporations)
        if has_time and is_first and 2 * self.cash >= price * shares:
            return wish(par, WILLING, merit - price / 100)
        return wish(par, RELUCTANT, merit + (price / 100 if price * shares <= self.cash else -price / 100))

    def _buy(self, action: BuyShares) -> Wish:
        game, corporation = self.game, action.shares.corporation
        cost = certificates.price_of(game, action.shares)
        is_mine = game.owner[corporation] is self.player
        if corporation not in game.floated:
            if is_mine:
                return wish(action, URGENT)
            return wish(action, WILLING if self._would_float(corporation) else RELUCTANT, -1)
        income = self._income(corporation) * certificates.share_count(game, action.shares)
        if income <= 0 or self._risks_a_dump(corporation):
            return wish(action, RELUCTANT, income / max(cost, 1))
        discount = certificates.price_per_share(game, corporation, self.player) - certificates.unit_price(
            game, action.shares
        )
        gain = income * (1.3 if is_mine else 1) + discount / 3
        is_rich = self.cash > 4 * cost  # Then certificates are scarcer than cash.
        return wish(action, WILLING if gain > 0 else RELUCTANT, gain / (100 if is_rich else max(cost, 1)))

    def _would_float(self, corporation: Corporation) -> bool:
        """Whether the table has the cash that a rival's corporation still needs."""
        game, charter = self.game, self.game.charter[corporation]
        sold = sum(certificates.percent_held(game, player, corporation) for player in game.players)
        price = max(certificates.price_per_share(game, corporation, corporation), 1)
        affordable = sum(game.cash[each] // price for each in {self.player, game.owner[corporation]} if each)
        return not game.floated or sold + affordable * charter.share_percent >= charter.float_percent

    def _risks_a_dump(self, corporation: Corporation) -> bool:
        """A second share lets a president hand over a corporation that is about to need their money."""
        game = self.game
        is_rivals = game.owner[corporation] is not self.player
        holds_one = certificates.percent_held(game, self.player, corporation) > 0
        return is_rivals and holds_one and prospects.shortfall(game, corporation) > self.cash

    def _sell(self, action: SellShares) -> Wish:
        game, corporation = self.game, action.shares.corporation
        count = certificates.share_count(game, action.shares)
        if game.round.kind == "stock" and game.owner[corporation] is not self.player:
            if prospects.is_failing(game, corporation) and corporation in game.floated:
                return wish(action, URGENT, count)
            if count == 1 and self._has_better_use(corporation):
                return wish(action, WILLING, -self._income(corporation))
        if game.round.kind == "stock" and self._is_burden(corporation) and self._hands_over(action):
            return wish(action, URGENT, count)
        loss = self._income(corporation) / 10 + count + 5 * (game.owner[corporation] is self.player)
        return wish(action, NEEDLESS if action.shares.presidents_cert else COSTLY, -loss / 10)

    def _is_burden(self, corporation: Corporation) -> bool:
        """Whether its president would soon pay more for a train than a few rounds of dividends bring back."""
        game = self.game
        income = self._income(corporation) * certificates.shares_held(game, self.player, corporation)
        return corporation in game.last_run and prospects.shortfall(game, corporation) > _ROUNDS_TO_RECOUP * max(
            income, 50
        )

    def _hands_over(self, sale: SellShares) -> bool:
        game, corporation = self.game, sale.shares.corporation
        left = certificates.percent_held(game, self.player, corporation) - sale.shares.percent
        rival = certificates.largest_rival_stake(game, self.player, corporation)
        return game.owner[corporation] is self.player and left < rival >= game.charter[corporation].president_percent

    def _has_better_use(self, held: Corporation) -> bool:
        """Whether, at the certificate limit, a share that it could buy earns much more than this one."""
        game, player = self.game, self.player
        if certificates.certificate_count(game, player) < certificates.certificate_limit(game, player):
            return False
        if held not in game.price or not game.price[held].counts_for_limit:
            return False
        return any(
            self._income(other) > _WORTH_A_SWAP * max(self._income(held), 1)
            for other in game.corporations
            if other in game.floated and self._could_add(other)
        )

    def _could_add(self, corporation: Corporation) -> bool:
        game = self.game
        holders: list[Entity] = [each for each, held in game.certs[corporation].items() if held]
        is_for_sale = any(not isinstance(holder, Player) for holder in holders)
        has_room = (
            certificates.percent_held(game, self.player, corporation) < game.charter[corporation].max_ownership_percent
        )
        price = certificates.price_per_share(game, corporation, self.player)
        return is_for_sale and has_room and price <= self.cash

    def _income(self, corporation: Corporation) -> float:
        return prospects.share_income(self.game, corporation, self.player)
