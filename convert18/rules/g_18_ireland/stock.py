"""The stock round: the minors are auctioned in a drawn order, and one is lost in a round in which none starts."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    BANK,
    Bid,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Operator,
    Par,
    Player,
    RoundVar,
    Rulebook,
    SellShares,
    StandingBid,
    State,
    StockRound,
    certificates,
    chance,
    closing,
    market,
    opening,
    override,
    refuse_if,
    seats,
    stations,
    stock_round,
    stock_turn,
    trading,
)
from convert18.mechanics import auctions, minors, places, treasury_shares
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_ireland.privates import first_minor

_MAJORS = GameVar[tuple[Corporation, ...]](())  # They come into play with the first mergers.
_MINOR_HAS_STARTED = RoundVar(False)


def stock_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _line_up_minors)
    book.on_event("corporations_can_merge", _bring_in_majors)
    book.on_event("minors_cannot_start", _close_unstarted_minors)
    show_figures(book, _show_next_minors)

    book.use_rounds(Stock=StockRound)
    book.use_steps(BuySellParShares=TradeOrAuctionStep)
    book.adjust(seats.decider_for, _opener_chooses_home)
    book.replace(stations.home_choices, _cities_with_track)
    book.replace(stock_round.end_stock_round, _end_round)

    minor_limit = book.setup.constants["MINOR_MARKET_SHARE_LIMIT"]
    book.adjust(certificates.pool_limit, lambda game, each, usual: minor_limit if is_minor(game, each) else usual)
    book.keep_standard("IssueShares")
    treasury_shares.issues_lower_the_price(book)
    book.replace(trading.issuable, lambda game, each: treasury_shares.fitting_in_market(game, each)[:1])
    book.replace(trading.redeemable, lambda game, each: treasury_shares.affordable_in_market(game, each)[:1])


def _line_up_minors(game: State) -> None:
    _MAJORS[game] = tuple(each for each in game.corporations if not is_minor(game, each))
    others = (each for each in game.corporations if is_minor(game, each) and each is not first_minor(game))
    left_out, *queue = chance.shuffled(game, others)
    closing.close(game, left_out)
    game.corporations = (first_minor(game), *queue)


def _bring_in_majors(game: State) -> None:
    game.corporations += _MAJORS[game]


def _close_unstarted_minors(game: State) -> None:
    for minor in minors.unstarted(game):
        closing.close(game, minor)


def _show_next_minors(game: State) -> Figures:
    if queue := minors.unstarted(game):
        yield BANK, "Next minors", ", ".join(minor.id for minor in queue)


def _opener_chooses_home(game: State, entity: Entity, usual: Player) -> Player:
    opener = auctions.OPENER[game]
    return opener if entity is auctions.ON_THE_BLOCK[game] and isinstance(opener, Player) else usual


def _cities_with_track(game: State, major: Operator) -> list[Hex]:
    cities = (city for city in game.slots if city.laid.tile.exits)
    return places.hexes_with_room(game, major, cities)


def _end_round(game: State) -> None:
    """Minors too rise if they are sold out."""
    for minor in () if _MINOR_HAS_STARTED[game] else minors.unstarted(game)[:1]:
        game.note("No minor has started in this round")
        closing.close(game, minor)
    for corporation in market.by_share_price(game, filter(game.floated.__contains__, game.corporations)):
        stock_round.move_price_after_stock_round(game, corporation)


class TradeOrAuctionStep(auctions.StockTurnWithBids):
    """A player who has sold in this turn may start nothing."""

    def has_sold(self, game: State) -> bool:
        return any(isinstance(trade, SellShares) for trade in stock_turn.TRADES[game])

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return () if self.has_sold(game) else minors.unstarted(game)[:1]

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return 2 * game.rules.market.par_cells[-1].price

    @override
    def open_with(self, game: State, bid: Bid) -> None:
        assert bid.corporation
        stations.place_home_token(game, bid.corporation)
        super().open_with(game, bid)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner
        minors.start_with_bid(game, self, winner, bank_lends=True)
        _MINOR_HAS_STARTED[game] = True
        self.finish(game)

    @override
    def startable(self, game: State, player: Entity) -> Iterator[Corporation]:
        return (
            each for each in super().startable(game, player) if not is_minor(game, each) and not self.has_sold(game)
        )

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        major = next(self.startable(game, player), None)
        return super().list_par(game, player) if major and _cities_with_track(game, major) else iter(())

    @override
    def on_par(self, game: State, action: Par) -> None:
        refuse_if(minors.par_objection(game, action.corporation, bool(_cities_with_track(game, action.corporation))))
        super().on_par(game, action)
