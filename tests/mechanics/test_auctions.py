"""Auctions of one lot at a time in 18Lakes: of its companies, and of a corporation in the stock round."""

from ruled import lakes_with
from tables import act, first_stock_round, listed, refused

from convert18.kit import Round, StockTurnStep, operators
from convert18.mechanics import auctions, minors, priority
from convert18.mechanics.standard_steps import NominationAuctionStep, OneEachDraftStep


def opening_with(step, *mechanics):
    def rules(book):
        book.set_round("initial", Round([step()]))
        for mechanic in mechanics:
            mechanic(book)

    return lakes_with(rules).new_game(3)


def owners(game):
    return {company.id: owner.name for company in game.state.companies if (owner := game.state.owner[company])}


def offers(game):
    return [(bid["company"], bid["price"]) for bid in listed(game, "bid")]


def passes(game, count):
    for _ in range(count):
        act(game, "pass")


def test_the_last_bidder_wins_and_the_next_player_opens_the_next_lot():
    game = opening_with(auctions.SelectionAuctionStep)
    second = game.players[1]
    cash = game.state.cash[second]
    refused(game, "the auction is for Pikewell", "bid", company="MD", price=40)
    act(game, "bid", company="PT", price=20)
    refused(game, "the least bid for Pikewell Tramway is £25", "bid", company="PT", price=20)
    act(game, "bid", company="PT", price=35)
    passes(game, 2)
    assert (owners(game), game.state.cash[second]) == ({"PT": "Player 2"}, cash - 35)
    assert (game.acting, offers(game)) == (second, [("MD", 40)])


def test_whoever_cannot_raise_is_out_unasked():
    game = opening_with(auctions.SelectionAuctionStep)
    act(game, "bid", company="PT", price=game.state.cash[game.acting])
    assert owners(game) == {"PT": "Player 1"}


def test_the_first_company_falls_in_price_until_it_is_given_away():
    game = opening_with(auctions.SelectionAuctionStep)
    for price in (20, 15, 10, 5):
        assert offers(game) == [("PT", price)]
        passes(game, 3)
    assert owners(game) == {"PT": "Player 1"}
    assert len({game.state.cash[player] for player in game.players}) == 1


def test_once_the_first_has_gone_passing_pays_the_companies():
    game = opening_with(auctions.SelectionAuctionStep)
    act(game, "bid", company="PT", price=20)
    passes(game, 2)
    cash = game.state.cash[game.players[0]]
    passes(game, 3)
    assert (game.state.cash[game.players[0]], offers(game)) == (cash + 5, [("MD", 40)])


def test_any_company_may_be_nominated_and_then_only_that_one_is_bid_for():
    game = opening_with(NominationAuctionStep)
    act(game, "bid", company="FC", price=90)
    assert offers(game) == [("FC", 95)]
    act(game, "pass")
    act(game, "bid", company="FC", price=100)
    act(game, "pass")
    assert (owners(game), game.acting.name, len(offers(game))) == ({"FC": "Player 3"}, "Player 2", 5)


def test_a_draft_of_one_each_leaves_the_rest_out_and_the_poorest_may_lead():
    game = opening_with(OneEachDraftStep, lambda book: priority.order_after_auction(book, "least_cash"))
    refused(game, "not on offer at that price", "bid", company="MD", price=45)
    for company, price in (("MD", 40), ("PT", 20), ("EF", 70)):
        act(game, "bid", company=company, price=price)
    assert [company.id for company in game.state.companies] == ["PT", "MD", "EF"]
    assert [player.name for player in game.state.players] == ["Player 3", "Player 1", "Player 2"]


class MinorAuction(auctions.StockTurnWithBids):
    def auctionable(self, game, player):
        return minors.unstarted(game)

    def opening_bid(self, game, lot):
        return 150

    def award(self, game, lot, winner):
        minors.start_with_bid(game, self, winner)
        self.finish(game)


def test_a_minor_starts_with_the_whole_of_the_winning_bid():
    game = first_stock_round(lakes_with(lambda book: book.round("stock").replace(StockTurnStep, MinorAuction)))
    minor, major = (game.state.rules.corporations[name] for name in ("ALD", "FEN"))
    operators.amend(game.state, minor, type="minor", capitalization="incremental")
    assert minors.par_objection(game.state, minor, True) == "a minor is started by auction"
    assert minors.par_objection(game.state, major, False) == "no city is free to be the home of FEN"
    assert minors.par_objection(game.state, major, True) is None

    refused(game, "cannot be put up for auction", "bid", corporation="FEN", price=150)
    act(game, "bid", corporation="ALD", price=150)
    assert {action.type for action in game.legal_actions() if action.entity is game.acting} == {"bid", "pass"}
    act(game, "bid", corporation="ALD", price=185)
    passes(game, 2)
    state = game.state
    assert (state.owner[minor].name, state.par[minor].price, state.cash[minor]) == ("Player 2", 90, 185)
