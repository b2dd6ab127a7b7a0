"""18ZOO: three days of small sums, where runs move share prices, prices set dividends, and powers bend every rule."""

from convert18.errors import UnplayableTitle
from convert18.kit import (
    Company,
    Entity,
    Offers,
    OperatingRound,
    Pass,
    Rulebook,
    State,
    Step,
    override,
    schedule,
    snapshot,
)
from convert18.rules.families.g_18_zoo import (
    dividends,
    founding,
    hole,
    patch,
    powers,
    running,
    stations,
    stock,
    stock_powers,
    tickets,
    track,
    train_buying,
    wording,
)

_LAST_DAY = 3


def zoo_rules(book: Rulebook) -> None:
    if "companies" in book.setup.unknown:
        raise UnplayableTitle("its file was written by an older release and lacks the powers, so import it again")
    book.use_rounds(Stock=stock_powers.EncoreRound, Operating=OperatingRound)
    book.use_steps(BuyOrUsePowerOnOr=_power_step)
    book.keep_standard("SpecialTrack", "SpecialToken", "Track", "Token", "Route", "Dividend")
    book.replace(schedule.set_length, lambda game: 3 if game.turn == _LAST_DAY else 2)
    book.end_when("fixed_round", lambda game: game.turn == _LAST_DAY)

    powers.power_market(book)
    tickets.ticket_rules(book)
    founding.founding_rules(book)
    stock.share_rules(book, reserve_sold_from=_LAST_DAY)
    stock_powers.stock_round_powers(book)
    track.track_rules(book)
    stations.station_powers(book)
    hole.tunnel_rules(book)
    running.route_rules(book)
    dividends.dividend_rules(book)
    train_buying.purchase_rules(book)
    patch.patch_rules(book)
    book.replace(snapshot.move_words, wording.move_words)


def _power_step(blocks: bool = False) -> Step:
    return _LastCallStep() if blocks else tickets.SplitTicketStep()


class _LastCallStep(Step):
    """A turn stays open for powers until the corporation passes, unless its president has paid towards a train."""

    task = "buy or use powers"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_pass = not isinstance(entity, Company)  # The site takes it from anyone.
        return (Pass,) if may_pass and not powers.PRESIDENT_HELPED[game] else ()
