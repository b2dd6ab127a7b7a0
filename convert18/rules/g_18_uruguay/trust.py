"""The trust: it earns the interest on every loan that has ever been taken, and has a row of the market to itself."""

from convert18.kit import (
    DEPOT,
    Bundle,
    Company,
    Dividend,
    DividendStep,
    Entity,
    Offers,
    Operator,
    Rulebook,
    State,
    Train,
    buying,
    companies,
    company_sales,
    depot,
    events,
    gifts,
    market,
    opening,
    operators,
    override,
    payouts,
    routes,
    standard,
    stations,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import dividends, loans, unrecorded_income
from convert18.mechanics.dividends import Moves
from convert18.mechanics.unrecorded_income import Income
from convert18.rules.g_18_uruguay.parties import the_trust

_FOUNDER = "JOHN"


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _set_up)
    book.replace(company_sales.hand_out_gifts, _start_with_its_company)
    book.after(buying.complete_purchase, _close_founder)
    book.replace(stock_turn.purchase_objection, _not_yet_public)
    book.adjust(
        trading.price_drop,
        lambda game, bundle, by_president, usual: ("left", 1) if bundle.corporation is the_trust(game) else usual,
    )
    book.adjust(stock_round.is_sold_out, lambda game, corporation, usual: usual and corporation is not the_trust(game))
    book.adjust(operators.operating_order, lambda game, usual: sorted(usual, key=lambda each: each is the_trust(game)))

    book.after(loans.take, _hold_the_note)
    unrecorded_income.add_to_each_run(book, "interest", _interest)
    book.use_steps(Dividend=SubsidyDividendStep)
    book.adjust(payouts.treasury_stake, lambda game, corporation, usual: 0 if corporation is the_trust(game) else usual)
    book.adjust(payouts.price_moves, _own_price_moves)


def _set_up(game: State) -> None:
    constants = game.rules.constants
    row = game.rules.market.rows[constants["RPTLA_STOCK_ROW"]]
    market.set_par(
        game, the_trust(game), next(cell for cell in row if cell and cell.price == constants["RPTLA_STARTING_PRICE"])
    )
    stations.place_home_token(game, the_trust(game))


def _start_with_its_company(game: State, company: Company, player: Entity) -> None:
    """Its price is set already, and it buys the first ship at once."""
    if company.id != _FOUNDER:
        standard(company_sales.hand_out_gifts)(game, company, player)
        return
    (office,) = gifts.gift_shares(game, company)
    trading.buy(game, player, office, 0)
    operators.after_par(game, office.corporation)
    ship = game.upcoming[0]
    game.tell(events.TrainBought(office.corporation, ship.symbol, DEPOT, ship.front.price))
    depot.sell(game, ship, office.corporation, ship.front.price)


def _close_founder(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    """With the trust's first ship of a later phase."""
    if buyer is the_trust(game) and train.symbol != game.rules.phases[0].name:
        companies.close(game, game.rules.companies[_FOUNDER])


def _not_yet_public(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if bundle.corporation is the_trust(game) and "rptla_available" not in game.phase.status:
        return f"shares of {bundle.corporation} are not yet for sale"
    return None


def _hold_the_note(game: State, borrower: Entity) -> None:
    loans.HELD[game, the_trust(game)] += 1


def _interest(game: State, operator: Operator, revenue: int) -> Income:
    """Half of it is revenue, and the other half, with any odd loan's, goes to the treasury."""
    if operator is not the_trust(game):
        return Income()
    count, rate = loans.HELD[game, operator], loans.rate(game)
    return Income(count // 2 * rate, (count - count // 2) * rate)


def _own_price_moves(game: State, operator: Operator, paid_out: int, usual: Moves) -> Moves:
    if operator is not the_trust(game):
        return usual
    steps = dividends.multiples_of_price(2)(paid_out, game.price[operator].price) if game.phase.index else 0
    return [("right" if steps > 0 else "left", abs(steps))]


class SubsidyDividendStep(DividendStep):
    """The site asks for a dividend even where there is only a subsidy."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        has_subsidy = entity is self.actor(game) and routes.TAKINGS[game].subsidy > 0
        return (Dividend,) if has_subsidy else super().offers(game, entity)
