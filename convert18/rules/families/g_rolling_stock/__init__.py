"""What Rolling Stock and Rolling Stock Stars share: the phases of a turn, and the end of the game."""

from collections.abc import Callable, Sequence
from functools import partial

from convert18.kit import Round, Rulebook, State, ending, opening, schedule, snapshot
from convert18.mechanics import moves
from convert18.mechanics.moves.companies import Offer, Respond, SellCompany
from convert18.rules.families.g_rolling_stock import acquisition, cards, closures, finance, income, investment, wording

_Phase = str | Callable[[State], None]  # The name of a round, or something that needs no decision.


def shared_rules(book: Rulebook) -> None:
    book.set(min_bid_increment=1, next_sr_player_order="most_cash")
    moves.use(book, Offer, Respond, SellCompany)
    book.after(opening.set_up, cards.set_up)

    book.set_round("initial", Round(()))
    book.set_round("stock", investment.InvestmentRound([investment.InvestStep()]))
    book.set_round("acquisition", acquisition.AcquisitionRound([acquisition.AcquireStep()]))
    book.set_round("closing", closures.ClosingRound([closures.CloseStep()]))
    book.set_round("operating", finance.DividendRound([finance.PayDividendStep()]))
    book.set_round("issue", finance.IssueRound([finance.IssueShareStep()]))
    book.set_round("ipo", finance.FlotationRound([finance.GoPublicStep()]))

    business: list[_Phase] = [
        "stock",
        schedule.reorder_players,
        cards.foreign_investor_buys,
        "acquisition",
        closures.close_by_rule,
        "closing",
        income.collect,
        "operating",
        _consult_end_card,
    ]
    funding: list[_Phase] = ["issue", "ipo"]
    turn = [*funding, *business] if book.setup.constants["SEPARATE_WRAP_UP"] else [*business, *funding]
    book.replace(schedule.first_round, lambda game: schedule.begin_round(game, "stock", 1))
    book.replace(schedule.next_round, partial(_play_on, [*turn, _count_turn]))
    book.end_when("stock_market", lambda game: game.market_topped and game.round.name == "stock")

    book.adjust(snapshot.named_as_acting, acquisition.first_yet_to_pass)
    book.replace(snapshot.figures, wording.figures)
    book.replace(snapshot.move_words, wording.move_words)


def _play_on(phases: Sequence[_Phase], game: State) -> None:
    """Go through the phases up to the next round in which anyone takes part."""
    following = phases.index(game.round.name) + 1
    for phase in (*phases[following:], *phases[:following]):
        if not isinstance(phase, str):
            phase(game)
        elif game.finished or game.rules.round(phase).participants(game):
            schedule.begin_round(game, phase, 1)
            return


def _count_turn(game: State) -> None:
    game.turn += 1


def _consult_end_card(game: State) -> None:
    """The card is flipped once no company is left to buy, and the game ends when it is next consulted."""
    if game.market_topped or cards.is_last_turn(game):
        ending.end_game(game, "stock_market")
    elif not cards.ON_OFFER[game]:
        cards.flip_end_card(game)
