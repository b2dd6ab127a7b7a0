"""18CO: corporations buy each other's shares, and take over those that they come to control."""

from convert18.kit import (
    Bonus,
    LayTile,
    Operator,
    RemoveToken,
    Rulebook,
    State,
    Train,
    companies,
    depot,
    opening,
    payouts,
    routes,
    standard,
)
from convert18.mechanics import bonuses, company_powers, company_prices, dividends, shut_out, sliding_prices, top_row
from convert18.mechanics.standard_steps import ReturnTokenStep
from convert18.rules.g_18_co import acquisitions, homes, mines, private_auction, sales, stock, track

FINGERPRINT = "fd1c3ac99d41d29b"

_WESTERN_END = "Salt Lake City, UT"
_EAST_WEST_BONUS = 100


def rules(book: Rulebook) -> None:
    private_auction.bids_move(book)
    if book.has_option("priority_order_pass"):
        book.set(next_sr_player_order="first_to_pass")
    company_prices.within_half_of_face_value(book)
    company_prices.worth_nothing(book, private_auction.SILVERTON_BRANCH)
    company_powers.closed_by(book, LayTile, RemoveToken)
    book.use_steps(ReturnToken=ReturnTokenStep)

    stock.par_price_sets_the_float(book)
    stock.corporations_hold_shares(book)
    sales.double_certificates(book)
    if book.has_option("pay_per_trash"):
        sales.unproven_shares_sell_for_less(book)
    top_row.top_row_moves_right(book)
    sliding_prices.issue_and_redeem(book)
    acquisitions.takeovers_and_auctions(book)

    track.track_rules(book)
    homes.homes_are_lost_late(book)
    mines.mines_pay_the_treasury(book)

    book.use_steps(BuyTrain=sliding_prices.IssuingBuyTrainStep)
    book.keep_standard("DiscardTrain", "Dividend")
    book.after(opening.set_up, _give_permanent_train)
    book.replace(depot.discard, _discard)
    bonuses.end_towns_count(book)
    west = [hex for hex, place in book.setup.location_names.items() if place == _WESTERN_END]
    east_west = [Bonus(_EAST_WEST_BONUS, book.setup.constants["EAST_HEXES"], west)]
    book.replace(routes.route_bonuses, lambda game, operator, train: east_west)
    dividends.up_for_double_price(book)
    book.after(payouts.settle, _close_companies_on_a_run)
    shut_out.until_someone_builds(book)


def _give_permanent_train(game: State) -> None:
    train = game.upcoming[0]
    depot.give(game, train, private_auction.narrow_gauge(game))
    game.unbuyable |= {train}


def _discard(game: State, train: Train) -> None:
    """The permanent train is never for sale, so it leaves the game."""
    if train in game.unbuyable:
        depot.remove(game, train)
    else:
        standard(depot.discard)(game, train)


def _close_companies_on_a_run(game: State, operator: Operator, kind: str) -> None:
    if game.last_run[operator].takings.revenue > 0:
        companies.close_on(game, operator, "run_train")
