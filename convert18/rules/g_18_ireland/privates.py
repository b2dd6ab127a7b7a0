"""Five private companies are in play. The dearest starts a minor, and any that everyone passes over is withdrawn."""

from convert18.kit import (
    BANK,
    Assign,
    Company,
    Corporation,
    Entity,
    Rulebook,
    State,
    WaterfallAuctionStep,
    auction,
    chance,
    closing,
    companies,
    company_sales,
    depot,
    events,
    gifts,
    market,
    money,
    opening,
    override,
    stations,
    trading,
)
from convert18.mechanics import minors


def private_rules(book: Rulebook) -> None:
    book.after(opening.prepare, _draw_companies)
    book.use_steps(WaterfallAuction=ThinningAuctionStep)
    book.replace(company_sales.hand_out_gifts, lambda game, company, player: None)
    book.after(company_sales.sell_to_player, _start_minor)
    book.round("initial").on_end(_close_unsold_minor)
    book.keep_standard("Assign")
    book.after_taking(Assign, _close_when_placed)


def first_minor(game: State) -> Corporation:
    """The one that comes with a company."""
    return game.rules.corporations[game.rules.constants["PROTECTED_CORPORATION"]]


def _draw_companies(game: State) -> None:
    constants = game.rules.constants
    optional = (company for company in game.companies if company.id not in constants["PROTECTED_COMPANIES"])
    for company in chance.shuffled(game, optional)[: len(game.companies) - constants["KEEP_COMPANIES"]]:
        companies.remove_from_game(game, company)


def _start_minor(game: State, company: Company, player: Entity, price: int) -> None:
    """The price of the company is the minor's capital, out of which it buys a train."""
    for presidency in gifts.gift_shares(game, company):
        minor, train = presidency.corporation, game.upcoming[0]
        market.set_par(game, minor, minors.par_for_bid(game, minor, price))
        trading.buy(game, player, presidency, 0)
        stations.place_home_token(game, minor)
        money.pay(game, BANK, price, minor)
        game.note("{} receives the {:$} that was paid for {}", minor, price, company)
        game.tell(events.TrainBought(minor, train.symbol, game.train_owner[train], train.front.price))
        depot.sell(game, train, minor, train.front.price)


def _close_unsold_minor(game: State) -> None:
    if first_minor(game) not in game.started:
        closing.close(game, first_minor(game))


def _close_when_placed(game: State, action: Assign) -> None:
    """Its marker goes on earning."""
    assert isinstance(action.entity, Company)
    companies.close(game, action.entity)


class ThinningAuctionStep(WaterfallAuctionStep):
    @override
    def all_passed(self, game: State) -> None:
        """Until the first company is sold, its price falls and all bids are void. After that the next is withdrawn."""
        if cheapest := auction.lot_to_mark_down(game):
            auction.BIDS[game] = ()
            self.cut_price(game, cheapest, auction.PRICE_CUT)
        else:
            game.note("Nobody wants {}, and it is withdrawn", auction.LOTS[game][0])
            auction.LOTS[game] = auction.LOTS[game][1:]
            self.settle(game)
