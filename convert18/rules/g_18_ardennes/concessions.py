"""The auction of concessions: each bid pledges a minor, which its winner must turn into that public company."""

from collections.abc import Iterator
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Bidding,
    CirclingRound,
    Company,
    Corporation,
    Entity,
    GameTable,
    Offers,
    Pass,
    Rulebook,
    StandingBid,
    State,
    Stop,
    auction,
    certificates,
    company_sales,
    events,
    override,
    presidency,
    refuse_if,
    stations,
    turns,
)
from convert18.mechanics.dividends import is_minor
from convert18.title import entities as printed

ROUND = "concessions"
PLEDGED = GameTable[str, Corporation | None](None)  # The minor behind the best bid, by the public company's id.


def public_companies_are_auctioned(book: Rulebook) -> None:
    cards = [
        printed.Company(sym=each.sym, name=each.name, value=0, treasury=0, min_price=0, max_price=0)
        for each in book.setup.corporations
        if each.type != "minor"
    ]
    book.setup = replace(book.setup, companies=(*book.setup.companies, *cards))
    book.set_round(ROUND, ConcessionRound([ConcessionStep()]))
    book.round(ROUND).on_end(_award)
    book.adjust(certificates.certificate_count, lambda game, holder, usual: usual - len(held_by(game, holder)))


def is_concession(game: State, company: Company) -> bool:
    return company.id in game.rules.corporations


def held_by(game: State, player: Entity) -> list[Company]:
    return [company for company in game.privates[player] if is_concession(game, company)]


def _on_offer(game: State) -> list[Company]:
    return [company for company in game.companies if is_concession(game, company) and company not in game.closed]


def auction_is_due(game: State) -> bool:
    return game.phase.index > 0 and bool(_on_offer(game))


def means(game: State, player: Entity) -> int:
    """A player's cash, and what all that they could sell in a stock round would fetch."""
    total = game.cash[player] + sum(game.terms[company].value for company in game.privates[player])
    for corporation in game.corporations:
        if corporation in game.last_run and certificates.held(game, player, corporation):
            prices = (
                certificates.price_of(game, bundle)
                for bundle in certificates.bundles(game, player, corporation)
                if presidency.can_dump(game, bundle) and certificates.fits_in_pool(game, bundle)
            )
            total += max(prices, default=0)
    return total


def regions_apply(game: State) -> bool:
    """Until some concession is held or used, a pledged minor needs a station in the public company's region."""
    return not any(game.owner[each] or each in game.closed for each in game.companies if is_concession(game, each))


def _is_in_region(game: State, city: Stop, concession: Company) -> bool:
    constants = game.rules.constants
    if city.hex.id not in constants["PUBLIC_COMPANY_HEXES"][concession.id]:
        return False
    return city.hex.id != constants["PARIS_HEX"] or city is city.laid.cities[constants["PARIS_CITIES"][concession.id]]


def _pledgeable(game: State, player: Entity, concession: Company) -> list[Corporation]:
    pledged = [minor for _, minor in PLEDGED.items(game)]
    anywhere = not regions_apply(game)
    return [
        minor
        for minor in game.corporations
        if game.owner[minor] is player and is_minor(game, minor) and minor not in pledged and game.price[minor].price
        if anywhere or any(_is_in_region(game, city, concession) for city in stations.cities_of(game, minor))
    ]


def _leading(game: State, player: Entity) -> dict[Entity, int]:
    return {bid.lot: bid.price for bid in auction.BIDS[game] if bid.bidder is player}


def _award(game: State) -> None:
    for bidder, concession, price in auction.BIDS[game]:
        assert isinstance(concession, Company)
        company_sales.sell_to_player(game, concession, bidder, price)


class ConcessionRound(CirclingRound):
    title = "Public company auction"
    label = "PCA"


class ConcessionStep(Bidding):
    """All concessions are open at once, and a player who has passed may bid again."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        leading = _leading(game, entity)
        if not any(_pledgeable(game, entity, lot) for lot in _on_offer(game) if lot not in leading):
            return ()
        each = game.rules.constants["G18Ardennes::Step::MajorAuction::MIN_STARTING_COST"]
        return (Bid, Pass) if means(game, entity) >= sum(leading.values()) + each * (len(leading) + 1) else ()

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        """The site lets a player's bids come to more than their cash, and is stuck if they all win."""
        others = sum(price for other, price in _leading(game, bidder).items() if other is not lot)
        return game.cash[bidder] - (0 if game.trusting else others)

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        for concession in _on_offer(game):
            for bid in self.bid_range(game, player, concession):
                yield from (replace(bid, corporation=minor) for minor in _pledgeable(game, player, concession))

    def on_bid(self, game: State, bid: Bid) -> None:
        player, concession, minor = bid.entity, bid.company, bid.corporation
        if concession is None or concession not in _on_offer(game):
            raise IllegalAction("the bid must be for a public company that has not started")
        if minor is None or minor not in _pledgeable(game, player, concession):
            raise IllegalAction(f"the bid must pledge a free minor of {player} that could start {concession.id}")
        refuse_if(self.bid_objection(game, bid))
        others = (each for each in auction.BIDS[game] if each.lot is not concession)
        auction.BIDS[game] = (*others, StandingBid(player, concession, bid.price))
        PLEDGED[game, concession.id] = minor
        game.tell(events.BidPlaced(player, concession, bid.price))
        game.note("{} pledges minor {}", player, minor)
        turns.withdraw_pass(game, player)
        self.finish(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        self.skip(game)

    @override
    def skip(self, game: State) -> None:
        game.tell(events.Passed(turns.current(game)))
        turns.note_pass(game, turns.current(game))
        self.finish(game)
