"""Corporations come out in tranches of two. The bank buys and resells private companies, and takes any presidency."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyCompany,
    Cell,
    Company,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    State,
    StockTurnStep,
    certificates,
    chance,
    company_sales,
    money,
    opening,
    operators,
    override,
    presidency,
    stations,
    stock_turn,
    trading,
)
from convert18.mechanics import company_resale, moves, receivership
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.companies import SellCompany

TRANCHE = GameTable[Corporation, int](0)
FAILED = GameVar[frozenset[Corporation]](frozenset())  # Those that have gone bankrupt, which opens the next tranche.
_COMPANIES_SOLD = RoundVar[frozenset[tuple[Entity, Company]]](frozenset())


def add_to(book: Rulebook) -> None:
    moves.use(book, SellCompany)
    book.use_steps(BuySellParSharesCompanies=StockTurn)
    book.after(opening.set_up, _draw_tranches)
    book.after(opening.set_up, _deal_companies)
    book.replace(operators.par_cells, _par_of_tranche)
    book.replace(presidency.can_dump, receivership.can_dump_to_market)
    book.replace(stock_turn.purchase_objection, _presidency_needs_a_share)
    show_figures(book, _show_tranches)


def _draw_tranches(game: State) -> None:
    """Each has one corporation of the North and one of the South. The earlier ones have more tokens."""
    constants = game.rules.constants
    for side in ("NORTH_CORPORATIONS", "SOUTH_CORPORATIONS"):
        drawn = chance.shuffled(game, (each for each in game.corporations if each.id in constants[side]))
        for tranche, corporation in enumerate(drawn, 1):
            TRANCHE[game, corporation] = tranche
            while len(game.tokens[corporation]) < constants["TOKENS_BY_LAYER"][str(tranche)]:
                stations.add_token(game, corporation, constants["ADDED_TOKEN_PRICE"])


def _deal_companies(game: State) -> None:
    """The later the seat, the dearer the company. The first seats of a large table get none."""
    cheapest_first = sorted(game.companies, key=lambda company: game.terms[company].value)
    for player, company in zip(game.players[-len(cheapest_first) :], cheapest_first, strict=False):
        company_sales.sell_to_player(game, company, player, game.terms[company].value)


def _open_tranche(game: State) -> int:
    spent = (rank for each, rank in TRANCHE.items(game) if each in FAILED[game] or not certificates.in_ipo(game, each))
    return max(spent, default=0) + 1


def _par_price(game: State, corporation: Corporation) -> int:
    return int(game.rules.constants["PAR_BY_LAYER"][str(TRANCHE[game, corporation])])


def _par_of_tranche(game: State, corporation: Corporation) -> list[Cell]:
    if TRANCHE[game, corporation] > _open_tranche(game):
        return []
    return [cell for cell in game.rules.market.par_cells if cell.price == _par_price(game, corporation)]


def _show_tranches(game: State) -> Figures:
    unstarted = [each for each in game.corporations if each not in game.started]
    for tranche in sorted({TRANCHE[game, each] for each in unstarted}):
        members = [each for each in unstarted if TRANCHE[game, each] == tranche]
        terms = f"{', '.join(map(str, members))} at {money.as_text(game, _par_price(game, members[0]))}"
        yield BANK, f"Tranche {tranche}", terms if tranche <= _open_tranche(game) else f"{terms}, not yet open"


def _presidency_needs_a_share(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if receivership.is_vacant_presidency(bundle) and not certificates.held(game, buyer, bundle.corporation):
        return "the market gives a presidency only for a share and the price of another"
    return None


class StockTurn(StockTurnStep):
    """The turn also waits for a player who could buy but for a tranche, a missing share or a company's price."""

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        if self.has_bought(game):
            return
        if game.turn > 1 and game.privates[player]:
            yield SellCompany
        if (game.cash[player] > 0 and self.in_bank_for(game, player)) or self.eyes_a_presidency(game, player):
            yield Pass

    def eyes_a_presidency(self, game: State, player: Entity) -> bool:
        offices = (bundle for each in game.corporations for bundle in certificates.one_of_each_size(game, POOL, each))
        return any(
            self.can_afford(game, player, bundle)
            and not (self.turn_objection(game, player, bundle) or trading.gain_objection(game, player, bundle, False))
            for bundle in offices
            if bundle.presidents_cert
        )

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        """The buyer of a vacant presidency must have its whole price, but pays half and hands a share in."""
        if receivership.is_vacant_presidency(bundle):
            if objection := self.purchase_objection(game, buyer, bundle):
                raise IllegalAction(objection)
            bundle = bundle._replace(percent=game.charter[bundle.corporation].share_percent)
        super().buy(game, buyer, bundle)

    def in_bank_for(self, game: State, player: Entity) -> list[Company]:
        if certificates.certificate_count(game, player) >= certificates.certificate_limit(game, player):
            return []
        return [company for company in game.privates[BANK] if (player, company) not in _COMPANIES_SOLD[game]]

    @override
    def companies_on_offer(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return (
            each for each in super().companies_on_offer(game, buyer) if each.company in self.in_bank_for(game, buyer)
        )

    def list_sell_company(self, game: State, player: Entity) -> list[SellCompany]:
        return company_resale.sales_to_bank(game, player)

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        company_resale.sell_to_bank(game, action)
        _COMPANIES_SOLD[game] |= {(action.entity, action.company)}
        stock_turn.TRADES[game] += (action,)
