"""The Volatility expansion: more private companies, which are auctioned from a pyramid."""

from collections.abc import Sequence
from itertools import islice

from convert18.kit import (
    BANK,
    Bid,
    Company,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Player,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    TileLay,
    Train,
    abilities,
    auction,
    chance,
    companies,
    construction,
    depot,
    events,
    money,
    opening,
    override,
    phases,
    progress,
    trains,
)
from convert18.mechanics import loans
from convert18.mechanics.auctions import ON_THE_BLOCK, OPENER
from convert18.rules.families.g_1817 import acquisitions, founding, mergers, private_auction
from convert18.rules.families.g_1817.charters import TOKEN_PRICE, owns
from convert18.rules.families.g_1817.private_auction import PrivateAuctionStep

LOAN_SHARK, PONZI_SCHEME, INVENTOR = "P12", "P13", "P14"
EXPRESS_TRACK, EFFICIENT_TRACK, GOLDEN_PARACHUTE, STATION_SUBSIDY = "P18", "P19", "P20", "P21"
_SHARK_ADVANCE, _SHARK_INTEREST = 60, 10
_PARACHUTE = 100
_CHEAP_LAY = 10
_ROYALTY_PER_STOP = 10

_PYRAMID = RoundVar[tuple[tuple[Company, ...], ...]](())  # As it was dealt, top row first.
_PATENTED = GameVar[frozenset[str]](frozenset())


def volatility_expansion(book: Rulebook) -> None:
    book.after(opening.prepare, _keep_one_city_company)
    book.round("initial").replace(PrivateAuctionStep, PyramidAuctionStep)
    book.replace(private_auction.opening_bid, lambda game, company: 0)
    book.before(founding.use_on_founding, _shark_advances)
    book.adjust(loans.interest_due, lambda game, debtor, due: due + _SHARK_INTEREST * owns(game, debtor, LOAN_SHARK))
    book.after(founding.open_for_business, _ponzi_scheme_collapses)
    book.before(depot.remove, _pay_inventor)
    book.before(progress.train_enters_play, _pay_inventor_for_rusting)
    book.before(depot.rust, _pay_scrapper)
    book.adjust(construction.tile_lays, _cheaper_lays)
    book.before(acquisitions.change_hands, _open_parachute)
    book.adjust(
        mergers.conversion_token_cost,
        lambda game, corporation, count, cost: cost - TOKEN_PRICE * owns(game, corporation, STATION_SUBSIDY),
    )


def _city_companies(game: State) -> list[Company]:
    return [each for each in game.companies if each.id in game.rules.constants["VOLATILITY_CITY_TILE_COMPANIES"]]


def _keep_one_city_company(game: State) -> None:
    for company in chance.shuffled(game, _city_companies(game))[1:]:
        companies.remove_from_game(game, company)


class PyramidAuctionStep(PrivateAuctionStep):
    """A player must put up a company of the lowest row. One that is left with no neighbour in its row closes."""

    @override
    def begin_round(self, game: State) -> None:
        super().begin_round(game)
        (top,) = _city_companies(game)
        deck = (company for company in chance.shuffled(game, game.companies) if company is not top)
        rows: list[tuple[Company, ...]] = [(top,)]
        while row := tuple(islice(deck, len(rows) + 1)):
            rows.append(row)
        _PYRAMID[game] = tuple(rows)

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        rows = ([company for company in row if company in auction.LOTS[game]] for row in reversed(_PYRAMID[game]))
        return auction.LOTS[game] if game.trusting else next(filter(None, rows))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return [kind for kind in super().offers(game, entity) if kind is Bid or ON_THE_BLOCK[game]]

    @override
    def hand_over(self, game: State, company: Company, winner: StandingBid) -> None:
        super().hand_over(game, company, winner)
        OPENER[game] = winner.bidder  # The next to choose sits after the winner.
        row = next(row for row in _PYRAMID[game] if company in row)
        left = {place for place, each in enumerate(row) if each in auction.LOTS[game]}
        for side in (-1, 1):
            place = row.index(company) + side
            if place in left and place + side not in left:
                game.note("{} is left alone in its row and closes", row[place])
                companies.close(game, row[place])
                auction.LOTS[game] = tuple(lot for lot in auction.LOTS[game] if lot is not row[place])


def _collect(game: State, payee: Entity, amount: int, symbol: str) -> None:
    money.pay(game, BANK, amount, payee)
    game.tell(events.CompanyPaid(payee, game.rules.companies[symbol], amount))


def _shark_advances(game: State, company: Company, corporation: Corporation) -> None:
    if company.id == LOAN_SHARK:
        _collect(game, corporation, _SHARK_ADVANCE, LOAN_SHARK)


def _ponzi_scheme_collapses(game: State, corporation: Corporation) -> None:
    if owns(game, corporation, PONZI_SCHEME):
        companies.close(game, game.rules.companies[PONZI_SCHEME])


def _pay_inventor(game: State, train: Train) -> None:
    """Once for each plain train, when one is first bought, exported, discarded or rusted."""
    owner, symbol = game.owner[game.rules.companies[INVENTOR]], train.symbol
    if isinstance(owner, Corporation) and symbol.isdecimal() and symbol not in _PATENTED[game]:
        _PATENTED[game] |= {symbol}
        _collect(game, owner, _ROYALTY_PER_STOP * int(symbol), INVENTOR)


def _pay_inventor_for_rusting(game: State, newcomer: Train, buyer: Operator | None) -> None:
    """The site counts trains that rust after they have left the game, too."""
    if newcomer.symbol not in phases.SEEN_TRAINS[game]:
        for train in game.rules.trains.values():
            if newcomer.symbol in train.front.rusts_on:
                _pay_inventor(game, train)


def _pay_scrapper(game: State, train: Train) -> None:
    if isinstance(owner := game.train_owner.get(train), Corporation):
        for ability in abilities.usable(game, owner, "train_scrapper"):
            if value := ability.scrap_values.get(trains.model(game, train).name):
                _collect(game, owner, value, ability.holder.id)


def _cheaper_lays(game: State, corporation: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
    """Express track moves a lower fee to the first lay, efficient track halves it, and together they waive it."""
    express, efficient = owns(game, corporation, EXPRESS_TRACK), owns(game, corporation, EFFICIENT_TRACK)
    if not express and not efficient:
        return lays
    first, second = lays
    return first._replace(cost=0 if efficient else _CHEAP_LAY), second._replace(cost=0 if express else _CHEAP_LAY)


def _open_parachute(game: State, corporation: Corporation, buyer: Corporation | None) -> None:
    president = game.owner[corporation]
    if owns(game, corporation, GOLDEN_PARACHUTE) and isinstance(president, Player):
        if buyer is None or game.owner[buyer] is not president:
            _collect(game, president, _PARACHUTE, GOLDEN_PARACHUTE)
