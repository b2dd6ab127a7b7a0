"""Steam Over Holland: ten operating rounds, shares issued at will, and ever more of them needed for a start."""

from functools import partial

from convert18.kit import (
    Company,
    Dividend,
    DividendStep,
    Entity,
    GameVar,
    IssueStep,
    LaidTile,
    OperatingRound,
    Operator,
    Pass,
    Route,
    Rulebook,
    State,
    Tile,
    TokenStep,
    TrackStep,
    Work,
    auction,
    chance,
    companies,
    construction,
    emergency,
    ending,
    market,
    opening,
    operators,
    override,
    payouts,
    routes,
    schedule,
    standard,
    upgrades,
)
from convert18.mechanics import bonuses, company_prices, dividends, priority
from convert18.mechanics.auctions import BIDDERS, SelectionAuctionStep
from convert18.rules.g_steam_over_holland import shares
from convert18.rules.g_steam_over_holland.train_buying import BuyTrainOrCloseStep, issuable_for_a_train
from convert18.title.tile import Border

FINGERPRINT = "3bbd2c564298efb8"

_OPERATING_ROUNDS_BEGUN = GameVar(0)


def rules(book: Rulebook) -> None:
    book.after(opening.prepare, _draw_a_company_for_each_player)
    company_prices.up_to_face_value(book)
    book.use_rounds(Operating=OperatingRound)
    book.use_steps(
        SelectionAuction=_AuctionStep,
        BuySellParShares=shares.StockTurn,
        IssueShares=partial(IssueStep, blocks=False),
        Track=TrackStep,
        Token=TokenStep,
        Dividend=_DividendStep,
        BuyTrain=BuyTrainOrCloseStep,
    )
    book.round("operating").on_begin(_count_round).only_if(TokenStep, lambda game, entity: entity in game.last_run)
    shares.share_rules(book)
    book.replace(emergency.emergency_issuable, issuable_for_a_train)
    for percent in (30, 40, 50, 60):
        book.on_event(f"float_{percent}", partial(operators.amend_unfloated, float_percent=percent))

    book.adjust(upgrades.stops_match, _town_may_become_two)
    book.adjust(construction.border_cost, _discounts_need_the_companys_lay)
    book.replace(upgrades.rehome_tokens, _rehome_only_after_a_companys_lay)
    book.adjust(routes.route_objection, _no_town_at_either_end)
    bonuses.hex_bonuses(book, once_a_hex=False)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(2))

    book.set(next_sr_player_order="next_clockwise")
    priority.order_after_auction(book, "most_cash_keep_order")
    book.replace(schedule.set_length, lambda game: game.rules.constants["OR_SETS"][0])
    book.end_when("fixed_round", lambda game: _OPERATING_ROUNDS_BEGUN[game] == game.rules.constants["LAST_OR"])
    book.replace(ending.timing, lambda game, reason: "current_or")


def _draw_a_company_for_each_player(game: State) -> None:
    drawn = chance.shuffled(game, game.companies)[: len(game.players)]
    for company in game.companies:
        if company not in drawn:
            companies.remove_from_game(game, company)


def _town_may_become_two(game: State, laid: LaidTile, tile: Tile, usual: bool) -> bool:
    return usual or (len(laid.tile.towns), len(tile.towns)) == (1, 2)


def _discounts_need_the_companys_lay(game: State, work: Work, border: Border, discounted: int) -> int:
    return discounted if isinstance(work.layer, Company) else border.cost or 0


def _rehome_only_after_a_companys_lay(game: State, old: LaidTile, layer: Entity) -> None:
    if isinstance(layer, Company):
        standard(upgrades.rehome_tokens)(game, old, layer)


def _no_town_at_either_end(game: State, route: Route, objection: str | None) -> str | None:
    if objection is None and "town" in (route.stops[0].kind, route.stops[-1].kind):
        return "a route may not begin or end in a town"
    return objection


def _count_round(game: State) -> None:
    _OPERATING_ROUNDS_BEGUN[game] += 1


class _AuctionStep(SelectionAuctionStep):
    @override
    def all_passed(self, game: State) -> None:
        """On the site, a company that draws no bid ends the auction, and the rest stay unsold too."""
        game.note("Nobody bids for {}, and the auction ends", auction.LOTS[game][0])
        auction.LOTS[game] = ()

    def list_pass(self, game: State, player: Entity) -> list[Pass]:
        # The site crashes if nobody bids for the last company.
        return [] if len(auction.LOTS[game]) == len(BIDDERS[game]) == 1 else [Pass(player)]


class _DividendStep(DividendStep):
    @override
    def list_dividend(self, game: State, operator: Operator) -> list[Dividend]:
        # The site crashes once a share price has reached the top of the market.
        ((direction, times),) = payouts.price_moves(game, operator, routes.TAKINGS[game].revenue)
        if market.cell_after(game, operator, direction, times).type == "endgame":
            return [Dividend(operator, "withhold")]
        return super().list_dividend(game, operator)
