"""Maps on which corporations get their capital share by share: they issue for trains, and outlast a bankruptcy."""

from collections.abc import Sequence

from convert18.kit import (
    POOL,
    BankruptStep,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Rulebook,
    SellShares,
    State,
    TokenStep,
    TrackStep,
    Train,
    TurnVar,
    bankruptcy,
    buying,
    certificates,
    closing,
    companies,
    depot,
    emergency,
    faults,
    issues,
    market,
    money,
    override,
    ownership,
    presidency,
    stations,
    trading,
)
from convert18.mechanics import dividends, issuing, receivership, shut_out, treasury_shares
from convert18.mechanics.reopening import closed_corporations_reopen

_HAS_JUST_ISSUED = TurnVar(False)


def rules(book: Rulebook) -> None:
    """With the usual dividends of such maps: half may be paid, and the price follows the amount."""
    capital(book)
    dividends.half_pay(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(2))


def capital(book: Rulebook) -> None:
    book.set(
        sell_buy_order="sell_buy",
        sell_movement="left_block_pres",
        must_emergency_issue_before_ebuy=True,
        bankruptcy_ends_game_after="all_but_one",
    )
    book.replace(emergency.emergency_issuable, _enough_for_a_train)
    book.replace(issues.issue, _issue)
    book.round("operating").replace(BuyTrainStep, TrainStep).replace(BankruptStep, issuing.LastIssueBankruptStep)

    book.replace(bankruptcy.wind_up, _wind_up)
    closed_corporations_reopen(book, hold_home=False)
    shut_out.until_someone_builds(book)
    book.round("operating").only_if(TrackStep, receivership.has_president).only_if(
        TokenStep, receivership.has_president
    )
    receivership.receivers_withhold(book)


def _enough_for_a_train(game: State, corporation: Corporation) -> list[Bundle]:
    blocks = [] if game.trains[corporation] else treasury_shares.fitting_in_market(game, corporation)
    return treasury_shares.no_more_than_needed(game, blocks, depot.min_price(game) - game.cash[corporation])


def _issue(game: State, bundle: Bundle) -> None:
    """The price falls as if the president had sold."""
    trading.sell(game, bundle)
    market.move(game, bundle.corporation, *trading.price_drop(game, bundle, True))


class TrainStep(issuing.EmergencyIssueStep):
    """A corporation that has issued shares for a train buys it from the depot. So does a receiver, unasked."""

    def may_issue(self, game: State, operator: Operator) -> bool:
        return buying.must_buy_train(game, operator)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if ownership.in_receivership(game, operator):
            return ()
        usual = super().offers(game, entity)
        return (*usual, SellShares) if entity is operator and self.may_issue(game, operator) else usual

    @override
    def issue(self, game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> None:
        super().issue(game, bundle, allowed)
        _HAS_JUST_ISSUED[game] = True

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [] if _HAS_JUST_ISSUED[game] else super().other_trains(game, buyer)

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        super().buy(game, buyer, action)
        _HAS_JUST_ISSUED[game] = False

    @override
    def skip(self, game: State) -> None:
        buyer, train = self.operator(game), depot.cheapest(game)
        if ownership.in_receivership(game, buyer) and not game.trains[buyer] and train:
            if (price := depot.min_price(game)) <= game.cash[buyer]:
                self.buy(game, buyer, BuyTrain(buyer, price, train))
        super().skip(game)


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """The corporation closes, and may start afresh. The bankrupt's other shares all go to the market."""
    others = [each for each in game.corporations if each is not operator]
    bankruptcy.sell_largest_blocks(game, president, others)
    for corporation in market.by_share_price(game, others):
        if certs := certificates.held(game, president, corporation):
            trading.sell(game, Bundle.of(president, *certs))
            if game.owner[corporation] is president:
                presidency.appoint(game, corporation, POOL)
    for company in game.privates[president]:
        companies.close(game, company)
    money.surrender_cash(game, president)
    closing.close(game, operator)
    _hold_home(game, operator)


def _hold_home(game: State, operator: Operator) -> None:
    charter = game.charter[operator]
    home, city = game.rules.hexes[charter.homes[0]], charter.home_cities[0]
    if len(charter.homes) > 1 or 1 < len(game.laid[home].cities) <= (city or 0):
        faults.SITE_FAULT[game] = f"it crashes when it looks for the home city of {operator}, which has closed"
        city = None
    stations.reserve(game, home, operator, city)
