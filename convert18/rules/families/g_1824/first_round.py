"""The first stock round, in which the minors are bought. Those that nobody buys leave the game."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    DEPOT,
    BuyCompany,
    Company,
    Corporation,
    Entity,
    Offers,
    RoundVar,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    Token,
    certificates,
    closing,
    companies,
    company_sales,
    depot,
    events,
    gifts,
    money,
    opening,
    operators,
    override,
    presidency,
    stations,
    turns,
)
from convert18.mechanics import nationals, reserved_shares
from convert18.rules.families.g_1837 import goods, shares
from convert18.rules.families.g_1837.railways import is_coal, is_minor, is_national, leads, successor

_LAP = RoundVar(1)  # How many times the turn has come to the first seat.
_TOKEN_PRICES = {4: 0, 3: 40, 2: 100}  # For the token of an unsold minor, by how many its national has.


def minors_for_sale(book: Rulebook) -> None:
    book.use_rounds(FirstStock=FirstStockRound)
    book.use_steps(BuySellParSharesFirstSr=FirstTurn)
    book.after(opening.set_up, _leave_out_closed)
    book.after(company_sales.sell_to_player, _found_minor)
    book.replace(company_sales.hand_out_gifts, lambda game, company, player: None)
    book.round("initial").on_end(_remove_unsold)


class FirstStockRound(StockRound):
    """Its first lap goes backwards."""

    backward_laps: tuple[int, ...] = (1,)

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return game.players[::-1] if _LAP[game] in self.backward_laps else game.players

    @override
    def advance(self, game: State) -> None:
        if turns.later(game):
            super().advance(game)
        else:
            _LAP[game] += 1
            turns.reorder(game, self.participants(game), None)


class FirstTurn(StockTurnStep):
    """The buyer of a coal railway chooses its price."""

    def for_sale(self, game: State, buyer: Entity) -> Sequence[Company]:
        return game.privates[BANK]

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        # To the site a coal railway is worth nothing, so it waits even for a player who cannot pay for one.
        if not self.has_bought(game) and any(not game.terms[each].value for each in self.for_sale(game, player)):
            yield BuyCompany

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        for company in self.for_sale(game, buyer):
            if prices := [price for price in _prices(game, company) if price <= game.cash[buyer]]:
                step = prices[1] - prices[0] if prices[1:] else 1
                yield BuyCompany(
                    buyer, prices[0], company, max_price=prices[-1] if prices[1:] else None, price_step=step
                )


def _prices(game: State, company: Company) -> Sequence[int]:
    if value := game.terms[company].value:
        return (value,)
    return next(card.interval or () for card in game.rules.setup.companies if card.sym == company.id)


def _leave_out_closed(game: State) -> None:
    for card in game.rules.setup.corporations:
        if card.extra.get("closed"):
            _remove(game, game.rules.corporations[card.sym])


def _remove(game: State, corporation: Corporation) -> None:
    closing.withdraw(game, corporation)
    game.closed |= {corporation}


def _found_minor(game: State, company: Company, player: Entity, price: int) -> None:
    """The price is the minor's capital, and what it counts for in a score."""
    for bundle in gifts.gift_shares(game, company):
        minor = bundle.corporation
        certificates.hand_over(game, bundle.certs, minor, player)
        presidency.appoint(game, minor, player)
        operators.amend(game, minor, min_price=price // game.charter[minor].total_shares)
        nationals.float_with(game, minor, price if is_minor(game, minor) else 0)
        companies.close(game, company)
        if is_coal(game, minor):
            _equip_coal_railway(game, minor, price)


def _equip_coal_railway(game: State, coal: Corporation, price: int) -> None:
    """It buys a goods train at once, and its regional railway goes on sale at half its price."""
    cell = next((cell for cell in game.rules.market.par_cells if cell.price * 2 == price), None)
    if cell is None:
        raise IllegalAction(f"{coal} cannot be bought for {money.as_text(game, price)}")
    train = next(filter(goods.is_goods, game.upcoming))
    game.tell(events.TrainBought(coal, train.symbol, DEPOT, train.front.price))
    depot.sell(game, train, coal, train.front.price)
    regional = successor(game, coal)
    shares.open_at(game, regional, cell.price, cell.row)
    game.note("{} goes on sale at {:$}", regional, cell.price)


def _remove_unsold(game: State) -> None:
    for company in game.privates[BANK]:
        companies.remove_from_game(game, company)
    for minor in [each for each in game.corporations if is_minor(game, each) and each not in game.floated]:
        heir = successor(game, minor)
        free_share_of(game, minor)
        _remove(game, minor)
        if is_national(game, heir):
            _leave_token_to(game, minor, heir)
    for national in game.corporations:
        if is_national(game, national) and not reserved_shares.reserved(game, national):
            _take_home_of_leader(game, national)


def free_share_of(game: State, minor: Corporation) -> None:
    """The certificate that was kept for a minor's owner goes on sale."""
    presidency_is_due = is_coal(game, minor) or leads(minor)
    kept = reserved_shares.reserved(game, successor(game, minor))
    reserved_shares.release(game, next(cert for cert in kept if cert.president == presidency_is_due))


def _leave_token_to(game: State, minor: Corporation, national: Corporation) -> None:
    for city in game.laid[game.rules.hexes[game.charter[minor].homes[0]]].cities:
        stations.release_reservation(game, city, minor)
    owned = game.tokens[national]
    game.tokens[national] = (Token(national, _TOKEN_PRICES[len(owned)]), *owned)


def _take_home_of_leader(game: State, national: Corporation) -> None:
    """A national with no minors starts where its first would have. The site takes the city's number as the slot."""
    charter = game.charter[game.rules.corporations[f"{national.id}1"]]
    operators.amend(game, national, homes=charter.homes, home_cities=charter.home_cities)
    city = charter.home_cities[0]
    stations.reserve(game, game.rules.hexes[charter.homes[0]], national, city, city)
