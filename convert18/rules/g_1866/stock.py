"""The turn that a stock turn token gives its owner, and how share prices move."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    Bundle,
    BuyShares,
    Cell,
    ChooseAbility,
    Corporation,
    Direction,
    Entity,
    Offers,
    Operator,
    Par,
    Pass,
    Rulebook,
    SellShares,
    State,
    Step,
    StockTurnStep,
    certificates,
    events,
    market,
    money,
    operators,
    override,
    reach,
    snapshot,
    standard,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import moves, player_debts
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.debts import PayoffPlayerDebt
from convert18.rules.g_1866 import finale, nations, order, regions, turn_tokens

_SELL = "SELL"
_STEPS_FOR_A_PASS = 2  # A sale and a purchase each cost the token one of them.
_BOTTOM_ROW = 2  # The minor nationals have the row below it.


def add_to(book: Rulebook) -> None:
    moves.use(book, PayoffPlayerDebt)
    book.replace(operators.par_cells, _par_cells)
    book.adjust(operators.can_start, _can_start)
    book.replace(stock_turn.purchase_objection, _purchase_objection)
    book.adjust(certificates.certificate_count, lambda game, holder, count: count - (holder in game.players))
    book.adjust(certificates.pool_limit, _pool_limit)
    book.replace(trading.price_drop, _price_drop)
    book.replace(market.next_cell, _next_cell)
    book.adjust(snapshot.holdable, lambda game, usual: (*usual, *turn_tokens.IN_PLAY[game]))
    show_figures(book, _show_tokens)
    book.adjust(snapshot.move_words, _in_words)


class TokenTurnStep(StockTurnStep):
    """Any sales, and then one purchase: of a share, a presidency or another token. Repaying a debt counts as that."""

    @override
    def actor(self, game: State) -> Entity | None:
        token = turns.current(game) if game.order else BANK
        return game.owner[token] if turn_tokens.is_token(game, token) else None

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        player = self.actor(game)
        return (player, turn_tokens.card_of(game, player)) if player else ()

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        player = self.actor(game)
        if player is None:
            return
        if entity is not player:
            if entity is turn_tokens.card_of(game, player) and turns.current(game) in turn_tokens.IN_PLAY[game]:
                yield ChooseAbility
        elif self.must_sell(game, player):
            yield SellShares
        else:
            yield Pass
            if player_debts.repayable(game, player) > 0:
                yield PayoffPlayerDebt
            yield from self.open_kinds(game, player)

    @override
    def skip(self, game: State) -> None:
        Step.finish(self, game)  # It is no player's turn, so nobody passes.

    def tokens_on_sale(self, game: State, player: Entity) -> dict[str, Cell]:
        is_full = certificates.certificate_count(game, player) >= certificates.certificate_limit(game, player)
        return {} if is_full or money.DEBT[game, player] or game.ending else turn_tokens.on_sale(game, player)

    def list_choose_ability(self, game: State, card: Entity) -> list[ChooseAbility]:
        return [ChooseAbility(card, choice) for choice in (*self.tokens_on_sale(game, game.owner[card] or BANK), _SELL)]

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        player, token = game.owner[action.entity], turns.current(game)
        assert player and isinstance(token, Corporation)
        cells = self.tokens_on_sale(game, player)
        if action.choice == _SELL:
            turn_tokens.sell(game, token)
        elif str(action.choice) in cells:
            turn_tokens.buy(game, player, cells[action.choice])
            self.end(game, has_bought=True)
        else:
            raise IllegalAction(f"the choice for a stock turn token is one of {', '.join((*cells, _SELL))}")

    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        for corporation in self.startable(game, player):
            is_free = bool(nations.states_of(game, corporation))
            for cell in operators.par_cells(game, corporation):
                price = certificates.price_of(game, self.founding_bundle(game, corporation, cell))
                if is_free or price <= game.cash[player]:
                    yield Par(player, corporation, cell)

    @override
    def start(self, game: State, action: Par) -> None:
        corporation = action.corporation
        if corporation not in self.startable(game, action.entity):
            raise IllegalAction(f"{action.entity} cannot start {corporation}")
        if nations.states_of(game, corporation):
            nations.unify(game, corporation)
        elif regions.is_national(game, corporation):
            nations.start(game, corporation, action.entity, action.share_price)
        else:
            super().start(game, action)
        if game.ending:
            finale.SHARES_FROZEN[game, corporation] = True
        reach.forget(game)
        self.end(game, has_bought=True)

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        corporation = action.shares.corporation
        president = game.owner[corporation]
        super().on_buy_shares(game, action)
        _follow_rights(game, corporation, president)
        self.end(game, has_bought=True)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        corporation = action.shares.corporation
        president = game.owner[corporation]
        super().on_sell_shares(game, action)
        operators.reorder_remaining_operators(game)
        _follow_rights(game, corporation, president)
        if regions.is_national(game, corporation):
            for each in game.corporations:
                if game.owner[each] is action.entity:
                    regions.withdraw_stations(game, each)

    def on_payoff_player_debt(self, game: State, action: PayoffPlayerDebt) -> None:
        player_debts.repay(game, action, player_debts.repayable(game, action.entity))
        self.end(game, has_bought=True)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        self.end(game, has_bought=False)

    def end(self, game: State, *, has_bought: bool) -> None:
        """The token gains what its owner has not used or, once the end is triggered, is sold."""
        token = turns.current(game)
        assert isinstance(token, Corporation)
        if token in turn_tokens.IN_PLAY[game]:
            has_sold = any(isinstance(trade, SellShares) for trade in stock_turn.TRADES[game])
            if game.ending:
                turn_tokens.sell(game, token)
            else:
                market.move(game, token, "right", _STEPS_FOR_A_PASS - has_bought - has_sold)
        if token not in turn_tokens.IN_PLAY[game]:
            game.owner[token] = None
        stock_turn.SOLD.clear(game)
        order.admit_newcomers(game)
        turns.end_turn(game)


def _follow_rights(game: State, corporation: Corporation, former_president: Entity | None) -> None:
    reach.forget(game)
    if game.owner[corporation] is not former_president:
        regions.withdraw_stations(game, corporation)


def _par_cells(game: State, corporation: Corporation) -> list[Cell]:
    cells = turn_tokens.par_cells(game)
    return cells[:1] if nations.states_of(game, corporation) else cells


def _can_start(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    if not usual or regions.is_public(game, corporation):
        return usual
    if states := nations.states_of(game, corporation):
        return game.owner[states[0]] is founder and "can_convert_major" in game.phase.status
    concession = nations.concession_for(game, corporation)
    return concession is not None and game.owner[concession] is founder


def _purchase_objection(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if money.DEBT[game, buyer]:
        return "a player who is in debt may buy nothing"
    return "a minor national has only one owner" if regions.kind(game, bundle.corporation) == regions.MINOR else None


def _pool_limit(game: State, corporation: Corporation, usual: int) -> int:
    is_major = regions.kind(game, corporation) == regions.MAJOR
    return int(game.rules.constants["NATIONAL_MARKET_SHARE_LIMIT"]) if is_major else usual


def _price_drop(game: State, bundle: Bundle, by_president: bool) -> tuple[Direction, int]:
    by_insider = by_president or bundle.holder is bundle.corporation
    return "left" if by_insider else "down", certificates.share_count(game, bundle)


def _next_cell(game: State, corporation: Operator, cell: Cell, direction: Direction) -> Cell:
    at, row, column = game.rules.market.at, cell.row, cell.column
    if direction == "down" and row == _BOTTOM_ROW:
        return at(row, column - 1) or cell
    if direction == "up" and row == 0:
        return at(1, column + 1) or cell
    return standard(market.next_cell)(game, corporation, cell, direction)


def _show_tokens(game: State) -> Figures:
    for player in game.players:
        own = [game.price[token].price for token in turn_tokens.IN_PLAY[game] if game.owner[token] is player]
        yield player, "Stock turn tokens", ", ".join(money.as_text(game, price) for price in own) or "none"
        yield player, "Tokens left to buy", str(turn_tokens.left_to_buy(game, player))


def _in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, ChooseAbility):
        return usual
    return ("sell the stock turn token",) if action.choice == _SELL else ("buy a stock turn token", str(action.choice))
