from tables import BUNDLED, act, first_stock_round, listed, refused, variant


def cash(game):
    return [player["cash"] for _, player in sorted(game.snapshot()["players"].items())]


def test_companies_bring_their_shares():
    players = first_stock_round().snapshot()["players"]
    assert players["2"] == {"cash": 460, "worth": 620, "shares": {"HER": 10}, "companies": ["HM", "MD"]}
    assert players["3"] == {"cash": 370, "worth": 820, "shares": {"BEL": 20}, "companies": ["BC", "EF"]}


def test_a_lone_bid_wins_when_the_cheaper_company_goes():
    game = BUNDLED["18Lakes"].new_game(3)
    act(game, "bid", company="MD", price=45)
    act(game, "bid", company="PT", price=20)
    assert cash(game) == [575, 600, 620]
    assert game.acting.id == "3"


def test_rival_bidders_settle_it_between_them_lowest_first():
    game = BUNDLED["18Lakes"].new_game(3)
    act(game, "bid", company="MD", price=45)
    act(game, "bid", company="MD", price=50)
    act(game, "bid", company="PT", price=20)
    assert [(bid["entity"], bid["company"], bid["price"]) for bid in listed(game, "bid")] == [(1, "MD", 55)]
    refused(game, "must be settled first", "bid", company="EF", price=75)
    act(game, "pass")
    assert cash(game) == [620, 570, 600]


def test_bids_tie_up_cash():
    game = BUNDLED["18Lakes"].new_game(2)
    act(game, "bid", company="BC", price=890)
    act(game, "pass")
    refused(game, "has only £10 free", "bid", company="PT", price=20)
    refused(game, "no more than £10", "bid", company="MD", price=45)


def test_the_cheapest_company_falls_until_it_is_given_away():
    game = BUNDLED["18Lakes"].new_game(2)
    for price in (20, 15, 10, 5):
        assert listed(game, "bid", company="PT")[0]["price"] == price
        act(game, "pass")
        act(game, "pass")
    assert game.snapshot()["players"]["1"]["companies"] == ["PT"]
    assert cash(game) == [900, 900]


def test_the_cheapest_company_is_not_sold_below_its_price():
    refused(BUNDLED["18Lakes"].new_game(2), "costs £20", "bid", company="PT", price=5)


def test_bids_in_steps():
    game = variant(MUST_BID_INCREMENT_MULTIPLE=True, MIN_BID_INCREMENT=10).new_game(2)
    assert game.legal_actions()[1].prices == range(50, 901, 10)
    refused(game, "steps of £10", "bid", company="MD", price=55)


def test_actions_can_be_kept_in_sets():
    game = BUNDLED["18Lakes"].new_game(2)
    assert len({*game.legal_actions(), *game.legal_actions()}) == 7


def test_a_pass_that_would_hand_a_company_to_someone_who_cannot_pay_is_not_listed():
    game = variant(ONLY_HIGHEST_BID_COMMITTED=True).new_game(2)
    for company, price in (("MD", 500), ("MD", 505), ("BC", 800), ("PT", 20)):
        act(game, "bid", company=company, price=price)
    assert game.acting.id == "1"
    assert listed(game, "pass")
    act(game, "bid", company="MD", price=510)
    refused(game, "free to pay for Mere Dredgers", "pass")
    assert not listed(game, "pass")
