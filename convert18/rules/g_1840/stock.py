"""Stock rounds. Everyone first starts a tram company, and the Stadtbahn's shares give no presidency."""

from convert18.kit import (
    POOL,
    Bundle,
    Cell,
    Corporation,
    Entity,
    Offers,
    Pass,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    certificates,
    operators,
    override,
    presidency,
    stock_turn,
)
from convert18.rules.g_1840 import lines, privates


def rules(book: Rulebook) -> None:
    book.set_round("stock", StockRound([privates.SellToBankStep(), TradeStep()]))
    book.adjust(operators.can_start, lambda game, each, founder, can: can and lines.is_tram_company(game, each))
    book.adjust(operators.par_cells, own_par_cells)
    book.adjust(stock_turn.purchase_objection, founding_comes_first)
    book.adjust(presidency.contenders, lambda game, each, stakes: {} if lines.is_stadtbahn(game, each) else stakes)
    book.adjust(presidency.can_dump, lambda game, bundle, can: can or lines.is_stadtbahn(game, bundle.corporation))


def own_par_cells(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    prices = game.rules.constants["PAR_RANGE"][game.charter[corporation].type]
    return [cell for cell in cells if cell.price in prices]


def _is_founding(game: State) -> bool:
    return not game.started.issuperset(lines.tram_companies(game))


def founding_comes_first(game: State, buyer: Entity, bundle: Bundle, objection: str | None) -> str | None:
    is_too_soon = bundle.corporation in game.started and _is_founding(game)
    return "every tram company must be started first" if is_too_soon else objection


class TradeStep(StockTurnStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_founding = _is_founding(game)
        yield from (kind for kind in super().offers(game, entity) if kind is not Pass or not is_founding)
        if entity is self.actor(game) and self.could_afford_a_line(game, entity):
            yield Pass

    @override
    def must_sell(self, game: State, player: Entity) -> bool:
        return False

    def could_afford_a_line(self, game: State, player: Entity) -> bool:
        """The site keeps the lines' certificates in the market, and waits as if they were for sale."""
        held = (certificates.held(game, POOL, line) for _, owned in lines.LINES.items(game) for line in owned)
        return any(not self.purchase_objection(game, player, Bundle.of(POOL, *certs)) for certs in held)
