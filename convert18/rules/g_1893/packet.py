"""The starting packet is drafted. What is left after the first operating rounds is sold at a falling price."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Company,
    Entity,
    GameVar,
    Offers,
    Pass,
    Round,
    RoundVar,
    Rulebook,
    State,
    Step,
    auction,
    companies,
    company_sales,
    events,
    money,
    opening,
    override,
    schedule,
    standard,
    stations,
    turns,
)
from convert18.mechanics import nationals

_MINORS_ON_OFFER = 2
_LEAST_CAPITAL = 100
_PRICE_CUT = 10

# Those who have passed in the draft or the first stock round, earliest first. They do no more in either.
WITHDRAWN = GameVar[tuple[Entity, ...]](())
_LOT = RoundVar[Company | None](None)
_SELECTOR = RoundVar[Entity | None](None)  # Who put the lot up.


def draft_and_auction(book: Rulebook) -> None:
    book.use_steps(StartingPackageInitialAuction=PacketDraft)
    book.after(opening.set_up, _lay_out)
    book.after(company_sales.sell_to_player, _found_minor)
    book.replace(schedule.begin_usual_round, _no_stock_round_without_a_draft)
    book.round("operating").on_begin(_readmit)
    book.add_round(
        "auction",
        Round([FallingPrice()]),
        after="operating",
        when=lambda game: game.round_number == game.set_length and bool(on_offer(game)),
    )


def is_bond(game: State, company: Company) -> bool:
    names = game.rules.constants
    return company.id not in names["NAME_OF_PRIVATES"] and company.id not in names["NAME_OF_PROXY_COMPANIES"]


def on_offer(game: State) -> list[Company]:
    """The private companies that are left, and the next two minors."""
    unsold = [each for each in game.privates[BANK] if not is_bond(game, each)]
    minors = [each for each in unsold if each.id in game.rules.minors]
    return [each for each in unsold if each not in minors[_MINORS_ON_OFFER:]]


def _lay_out(game: State) -> None:
    for company in game.companies:
        companies.give(game, company, BANK)
    for minor in game.minors:
        stations.place_home_token(game, minor)


def _readmit(game: State) -> None:
    WITHDRAWN[game] = ()


def _found_minor(game: State, company: Company, player: Entity, price: int) -> None:
    if minor := game.rules.minors.get(company.id):
        game.owner[minor] = player
        nationals.float_with(game, minor, max(price, _LEAST_CAPITAL))


def _no_stock_round_without_a_draft(game: State, last: Round) -> None:
    if last.name == "initial" and len(on_offer(game)) > 1:
        schedule.begin_round(game, "operating", 1)
    else:
        standard(schedule.begin_usual_round)(game, last)


def _check(game: State, bid: Bid, lots: list[Company]) -> Company:
    if bid.company is None or bid.company not in lots:
        raise IllegalAction(f"{bid.lot} is not on offer")
    if bid.price != (price := game.terms[bid.company].min_bid) and not (game.trusting and bid.price > 0):
        raise IllegalAction(f"{bid.lot} costs {money.as_text(game, price)}")
    return bid.company


class PacketDraft(Step):
    """The players buy at face value until one company is left, or all have passed."""

    task = "buy a company"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_open = len(on_offer(game)) > 1 and entity not in WITHDRAWN[game]
        return (Bid, Pass) if is_open and entity is self.actor(game) else ()

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        for company in on_offer(game):
            if game.terms[company].value <= game.cash[player]:
                yield Bid(player, game.terms[company].value, company)

    def on_bid(self, game: State, bid: Bid) -> None:
        company_sales.sell_to_player(game, _check(game, bid, on_offer(game)), bid.entity, bid.price)
        self._next_player(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        WITHDRAWN[game] += (action.entity,)
        if len(WITHDRAWN[game]) < len(game.players):
            self._next_player(game)
        else:
            turns.give_turn_to(game, WITHDRAWN[game][0])

    def _next_player(self, game: State) -> None:
        turns.advance(game)
        while len(on_offer(game)) > 1 and turns.current(game) in WITHDRAWN[game]:
            turns.advance(game)


class FallingPrice(Step):
    """A player puts a company up. Its price falls whenever all have declined it, and at half someone must buy it."""

    task = "choose or buy a company"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not on_offer(game):
            return ()
        return (Bid, Pass) if _LOT[game] else (Bid,)

    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        if lot := _LOT[game]:
            return [Bid(player, game.terms[lot].min_bid, lot)]
        return [Bid(player, 0, company) for company in on_offer(game)]

    def on_bid(self, game: State, bid: Bid) -> None:
        if lot := _LOT[game]:
            self._sell(game, _check(game, bid, [lot]), bid.entity, bid.price)
        elif bid.company in on_offer(game):
            game.note("{} puts {} up for sale", bid.entity, bid.company)
            _LOT[game], _SELECTOR[game] = bid.company, bid.entity
            self._offer_on(game)
        else:
            raise IllegalAction(f"{bid.lot} is not on offer")

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
        if turns.everyone_passed(game):
            self._cut_or_force(game)
        self._offer_on(game)

    def _offer_on(self, game: State) -> None:
        """On the site a player loses a turn at the new price if the last to decline could not pay."""
        while lot := _LOT[game]:
            turns.advance(game)
            player = turns.current(game)
            if turns.everyone_passed(game):
                self._cut_or_force(game)
            elif player in game.passed or game.cash[player] < game.terms[lot].min_bid:
                turns.note_pass(game, player)
            else:
                return

    def _cut_or_force(self, game: State) -> None:
        lot = _LOT[game]
        assert lot
        terms = game.terms[lot]
        if terms.min_bid > terms.value // 2:
            auction.mark_down(game, lot, _PRICE_CUT)
            turns.clear_passes(game)
            return
        turns.give_turn_to(game, _SELECTOR[game])
        seating = turns.all_from_current(game)
        buyer = next((player for player in seating if game.cash[player] >= terms.min_bid), seating[0])
        game.note("{} must buy {}", buyer, lot)
        self._sell(game, lot, buyer, min(terms.min_bid, game.cash[buyer]))

    def _sell(self, game: State, lot: Company, buyer: Entity, price: int) -> None:
        company_sales.sell_to_player(game, lot, buyer, price)
        _LOT[game] = None
        turns.clear_passes(game)
        turns.give_turn_to(game, _SELECTOR[game])
        turns.advance(game)
