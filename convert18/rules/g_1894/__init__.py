"""1894: brown tiles split a city in two, corporations redeem their shares, and London is open only by ferry."""

from convert18.kit import (
    BuyTrain,
    BuyTrainStep,
    Operator,
    Rulebook,
    State,
    TokenStep,
    TrackStep,
    TurnVar,
    Work,
    buying,
    companies,
    construction,
    override,
)
from convert18.rules.g_1894 import cities, homes, london, start, stock

FINGERPRINT = "54736935171832aa"

_SAINT_QUENTIN_LINE, _ITS_REVENUES = "SQG", {"green": 70, "brown": 100}

HAS_TRADED_IN = TurnVar(False)


def rules(book: Rulebook) -> None:
    start.starting_rules(book)
    stock.share_rules(book)
    homes.home_rules(book)
    cities.city_rules(book)
    london.ferry_and_bonuses(book)

    book.after(construction.after_lay, _line_grows_with_its_city)
    book.use_steps(BuyTrain=_BuyTrainStep)
    book.adjust(buying.trade_ins, lambda game, buyer, usual: [] if HAS_TRADED_IN[game] else usual)
    for step in (TrackStep, TokenStep):  # Nothing is built in the last set of operating rounds.
        book.round("operating").only_if(step, lambda game, corporation: game.turn != game.final_turn)


def _line_grows_with_its_city(game: State, work: Work) -> None:
    if work.old.hex.id == game.rules.constants["SQ_HEX"] and (revenue := _ITS_REVENUES.get(work.tile.color)):
        line = game.rules.companies[_SAINT_QUENTIN_LINE]
        if line not in game.closed:
            companies.amend(game, line, revenue=revenue)
            game.note("{} now pays {:$}", line, revenue)


class _BuyTrainStep(BuyTrainStep):
    """One train may be traded in each turn."""

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        super().buy(game, buyer, action)
        HAS_TRADED_IN[game] |= action.exchange is not None
