"""Stock: par prices that come with the phases, rich rewards for selling out, and the Mohawk & Hudson's exchange."""

from collections.abc import Iterable, Iterator
from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    BuyShares,
    Cell,
    Company,
    Corporation,
    Direction,
    Entity,
    ExchangeStep,
    GameVar,
    Message,
    Offers,
    Operator,
    Par,
    RoundVar,
    Rulebook,
    State,
    StockRound,
    StockTurnStep,
    abilities,
    certificates,
    companies,
    faults,
    flow,
    market,
    operators,
    override,
    stock_round,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import company_powers, top_row

_PAR_EVENTS = {"green_par": "par_1", "blue_par": "par_2", "brown_par": "par_3"}
_DOMINANT_STAKE = 80
_PAR_TYPES = GameVar[tuple[str, ...]](("par",))
_ROUND_IS_UNDER_WAY = RoundVar(False)
_AWAITING_PAR = RoundVar[tuple[Entity, Corporation] | None](None)  # A founder who has handed the company in.


def stock_rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    for event, kind in _PAR_EVENTS.items():
        book.on_event(event, partial(_open_par_prices, kind=kind))
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type(*_PAR_TYPES[game]))
    book.replace(stock_turn.may_keep_excess, lambda game, player: True)
    top_row.top_row_moves_right(book)
    book.before(market.next_cell, _check_for_site_fault)
    book.replace(stock_round.reward_sold_out, _reward_sold_out)

    book.use_steps(Exchange=_ExchangeStep)
    company_powers.exchanges_ignore_limits(book)
    book.replace(stock_turn.holds_turn_open, _could_exchange)
    book.after(flow.after_action, _note_progress)


def _open_par_prices(game: State, kind: str) -> None:
    _PAR_TYPES[game] += (kind,)


def _check_for_site_fault(game: State, corporation: Operator, cell: Cell, direction: Direction) -> None:
    if cell.type == "endgame" and direction in ("up", "right"):
        faults.SITE_FAULT[game] = "it cannot move a share price on from the top of the market"


def _reward_sold_out(game: State, corporation: Corporation) -> None:
    is_low = game.price[corporation].type == "unlimited"
    is_dominated = max(certificates.player_stakes(game, corporation).values()) >= _DOMINANT_STAKE
    market.move(game, corporation, "up", 1 + is_low + is_dominated)


def _could_exchange(game: State, player: Entity) -> bool:
    step = game.round.step(_ExchangeStep)
    return any(step.offers(game, company) for company in game.privates[player])


def _note_progress(game: State, action: Action) -> None:
    if not isinstance(action, Message):
        _ROUND_IS_UNDER_WAY[game] = True


class _ExchangeStep(ExchangeStep):
    """The company pays for one share of any corporation, or for half of a presidency."""

    task = "set a par price"

    @override
    def actor(self, game: State) -> Entity | None:
        founding = _AWAITING_PAR[game]
        return founding[0] if founding else super().actor(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        founding = _AWAITING_PAR[game]
        return founding[:1] if founding else super().candidates(game)

    @override
    def waits(self, game: State) -> bool:
        return _AWAITING_PAR[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if founding := _AWAITING_PAR[game]:
            return (Par,) if entity is founding[0] else ()
        if game.round.kind == "stock" and isinstance(entity, Company):
            if game.owner[entity] is not turns.current(game) or game.round.step(StockTurnStep).has_bought(game):
                return ()
        return super().offers(game, entity)

    def _pars(self, game: State, founder: Entity, corporation: Corporation) -> list[Par]:
        cells = operators.par_cells(game, corporation) if operators.can_start(game, corporation, founder) else ()
        return [Par(founder, corporation, cell) for cell in cells if cell.price <= game.cash[founder]]

    @override
    def on_offer(self, game: State, company: Entity) -> Iterator[Bundle]:
        yield from super().on_offer(game, company)
        for corporation in game.corporations if abilities.usable(game, company, "exchange") else ():
            if (owner := game.owner[company]) and self._pars(game, owner, corporation):
                yield Bundle.of(corporation, certificates.in_ipo(game, corporation)[0])

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        company, bundle, floated = action.entity, action.shares, game.floated
        owner = game.owner[company]
        assert owner and isinstance(company, Company)
        if bundle.presidents_cert:
            if bundle not in self.on_offer(game, company):
                raise IllegalAction(f"{owner} cannot start {bundle.corporation} with {company}")
            _AWAITING_PAR[game] = owner, bundle.corporation
            companies.close(game, company)
            return
        super().on_buy_shares(game, action)
        if game.round.kind == "stock":
            stock_turn.TRADES[game] += (action,)
        elif game.floated != floated and not _ROUND_IS_UNDER_WAY[game]:
            order = operators.operating_order(game)  # A corporation that floats before the first move joins in.
            turns.reorder(game, order, order[game.position])

    def list_par(self, game: State, founder: Entity) -> list[Par]:
        founding = _AWAITING_PAR[game]
        return self._pars(game, *founding) if founding else []

    def on_par(self, game: State, action: Par) -> None:
        if action not in self.list_par(game, action.entity):
            raise IllegalAction("the corporation that was chosen must start, at a par price that its founder can pay")
        corporation, cell = action.corporation, action.share_price
        market.set_par(game, corporation, cell)
        trading.buy(game, action.entity, Bundle.of(corporation, certificates.in_ipo(game, corporation)[0]), cell.price)
        _AWAITING_PAR[game] = None
