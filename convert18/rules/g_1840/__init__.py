"""1840: tram companies own up to three lines, which build and run for them, while all help to finish the Stadtbahn.

The game has a fixed course. Company rounds pay out what the lines have earned, sell trams and auction new lines.
"""

from convert18.kit import BANK, Rulebook, State, companies, money, phases, schedule, snapshot, standard
from convert18.mechanics import company_prices, moves
from convert18.mechanics.moves.trains import ReassignTrains
from convert18.rules.g_1840 import building, earnings, line_auction, lines, opening_rounds, privates, stock, trams
from convert18.rules.g_1840.rounds import CompanyRound, LineRound, TramRound, fix_company_order

FINGERPRINT = "f3c0a1fe89effd1d"

_TURNS_WITH_NEW_PHASE = (2, 4, 5)


def rules(book: Rulebook) -> None:
    lines.rules(book)
    stock.rules(book)
    building.rules(book)
    earnings.rules(book)
    trams.rules(book)
    company_prices.up_to_face_value(book)
    moves.use(book, ReassignTrains)

    book.use_steps(
        SelectionAuction=opening_rounds.CompanyAuctionStep,
        SellCompany=privates.SellToBankStep,
        SpecialTrack=building.BonusTileStep,
        SpecialToken=building.BonusStationStep,
        BuyCompany=privates.BuyForOwnerStep,
        TrackAndToken=building.BuildStep,
        Route=earnings.RunStep,
        Dividend=earnings.PayOutStep,
    )
    book.use_rounds(Line=LineRound)
    sell = privates.SellToBankStep
    book.set_round("seating", opening_rounds.SeatingRound([opening_rounds.ChooseSeatStep()]))
    book.set_round("company", CompanyRound([sell(), earnings.RunStep(), earnings.PayOutStep()]))
    book.set_round("trams", TramRound([sell(), trams.BuyTramStep(), trams.AssignTramsStep()]))
    book.set_round("lines", line_auction.LineAuctionRound([sell(), *line_auction.steps()]))

    book.adjust(snapshot.move_words, opening_rounds.seat_words)
    book.adjust(snapshot.move_words, privates.sale_words)
    book.replace(schedule.next_round, next_round)
    book.replace(companies.pay_revenues, pay_companies)
    book.end_when("fixed_round", lambda game: game.turn == len(game.rules.constants["CR_MULTIPLIER"]))


def next_round(game: State) -> None:
    """The first stock round comes before its company round, and each later one after."""
    is_first_turn = game.turn == 1
    match game.round.name:
        case "initial":
            schedule.begin_round(game, "seating", 1)
        case "seating":
            _hand_out_founding_capital(game)
            schedule.begin_round(game, "stock", 1)
        case "stock":
            schedule.reorder_players(game)
            (_begin_company_round if is_first_turn else _begin_line_rounds)(game)
        case "company":
            schedule.begin_round(game, "trams", 1)
        case "trams":
            schedule.begin_round(game, "lines", 1)
        case "lines" if is_first_turn:
            _begin_line_rounds(game)
        case "lines":
            schedule.begin_round(game, "stock", 1)
        case _ if game.round_number < game.set_length:
            schedule.begin_round(game, "operating", game.round_number + 1)
        case _:
            game.turn += 1
            _begin_company_round(game)


def _hand_out_founding_capital(game: State) -> None:
    capital = game.rules.constants["ADDITIONAL_CASH"]
    for player in game.players:
        game.note("{} receives {:$} to start a tram company", player, capital)
        money.pay(game, BANK, capital, player)


def _begin_company_round(game: State) -> None:
    fix_company_order(game)
    trams.clear_depot(game)
    schedule.begin_round(game, "company", 1)


def _begin_line_rounds(game: State) -> None:
    if game.turn in _TURNS_WITH_NEW_PHASE:
        phases.begin(game, game.rules.phases[game.phase.index + 1])
    game.set_length = game.phase.operating_rounds
    schedule.begin_round(game, "operating", 1)


def pay_companies(game: State) -> None:
    if game.round.name in ("initial", "company"):
        standard(companies.pay_revenues)(game)
