"""Buying and selling. Players sell only in their first turn of a stock round, and corporations deal as they operate."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    BuyCompany,
    BuyShares,
    Choose,
    Company,
    CorporateBuyShares,
    CorporateSellShares,
    Entity,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    SellShares,
    State,
    Step,
    StockTurnStep,
    TurnVar,
    certificates,
    companies,
    events,
    issues,
    money,
    override,
    refuse_if,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.companies import CorporateBuyCompany, CorporateSellCompany, SellCompany
from convert18.rules.g_18_india import cards, management

_TURNS_TAKEN = RoundVar(0)
_ROW_IN_USE = TurnVar[int | None](None)
_LAST_FROM_HAND = TurnVar[Company | None](None)
_MOST_FROM_A_ROW = 2

_Sale = SellCompany | CorporateSellCompany


def sell_once_then_buy(book: Rulebook) -> None:
    moves.use(book, SellCompany, CorporateBuyCompany, CorporateSellCompany)
    book.use_steps(
        SellOnceThenBuyCerts=CardTurnStep,
        CorporateSellSharesCompany=CorporateSalesStep,
        CorporateBuySharesCompany=CorporatePurchaseStep,
    )
    book.set(sell_after="any_time")
    book.replace(stock_turn.sellers, lambda game, buyer, corporation: (POOL,))


def _in_bank(game: State, buyer: Entity) -> list[Company]:
    """A bond is outside the certificate limit."""
    held = game.privates[BANK]
    privates = [each for each in held if not cards.is_bond(each)] if management.has_room(game, buyer) else []
    return [*islice(filter(cards.is_bond, held), 1), *privates]


def _heads_of_rows(game: State, buyer: Entity) -> list[Company]:
    return [row[0] for row in cards.ROWS[game] if row] if management.has_room(game, buyer) else []


def _affordable(game: State, buyer: Entity, offered: Iterable[Company]) -> list[Company]:
    return [each for each in offered if game.terms[each].value <= game.cash[buyer]]


def _check_deal(game: State, action: BuyCompany | CorporateBuyCompany | _Sale, offered: Sequence[Company]) -> None:
    company = action.company
    is_any_bond = cards.is_bond(company) and any(
        game.owner[each] is game.owner[company] for each in filter(cards.is_bond, offered)
    )
    if company not in offered and not is_any_bond:
        raise IllegalAction(f"{action.entity} cannot deal in {company} now")
    if action.price != game.terms[company].value:
        raise IllegalAction(f"the price of {company} is {money.as_text(game, game.terms[company].value)}")


def _for_sale(game: State, seller: Entity) -> list[Company]:
    return [company for company in game.privates[seller] if not cards.is_warrant(company)]


def _sell(game: State, action: _Sale) -> None:
    _check_deal(game, action, _for_sale(game, action.entity))
    companies.give(game, action.company, BANK)
    money.pay(game, BANK, action.price, action.entity)
    game.tell(events.CompanyBought(BANK, action.company, action.entity, action.price))


def _match(game: State, one: Company, other: Company) -> bool:
    first, second = (cards.certificate_of(game, card) for card in (one, other))
    return (first and first.corporation) is (second and second.corporation)


class CardTurnStep(StockTurnStep):
    """A purchase is one thing from the market, up to two cards from a row, or any matching cards from the hand."""

    purchases: tuple[type[Action], ...] = (BuyShares, BuyCompany, Choose)

    def is_for_selling(self, game: State) -> bool:
        return game.turn > 1 and _TURNS_TAKEN[game] < len(game.order)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        kinds: dict[type[Action], object]
        if self.is_for_selling(game):
            kinds = {SellShares: any(self.list_sell_shares(game, entity)), SellCompany: game.privates[entity]}
            may_pass = certificates.certificate_count(game, entity) <= game.cert_limit
        else:
            kinds = {
                BuyShares: any(self.list_buy_shares(game, entity)),
                BuyCompany: self.cards_on_offer(game, entity),
                Choose: not stock_turn.TRADES[game] and management.may_convert(game, entity),
            }
            may_pass = True
        offered = [kind for kind, choices in kinds.items() if choices]
        return [*offered, Pass] if offered and may_pass else offered

    @override
    def why_not_offered(self, game: State, action: Action) -> str | None:
        if isinstance(action, SellShares | SellCompany) and not self.is_for_selling(game):
            return "sales are made in a player's first turn of a stock round, from the second round on"
        return None

    def cards_on_offer(self, game: State, player: Entity) -> list[Company]:
        """The site waits for a matching card even if the player cannot pay for it."""
        trades, row = stock_turn.TRADES[game], _ROW_IN_USE[game]
        in_hand = cards.hand(game, player) if management.has_room(game, player) else ()
        if last := _LAST_FROM_HAND[game]:
            return [card for card in in_hand if _match(game, card, last)]
        heads = _heads_of_rows(game, player) if game.turn > 1 else []
        if row is not None and len(trades) < _MOST_FROM_A_ROW:
            return _affordable(game, player, (card for card in heads if cards.row_of(game, card) == row))
        return [] if trades else _affordable(game, player, (*_in_bank(game, player), *heads, *in_hand))

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        offered = _affordable(game, buyer, self.cards_on_offer(game, buyer))
        return (BuyCompany(buyer, game.terms[card].value, card) for card in offered)

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        player, card = action.entity, action.company
        _check_deal(game, action, self.cards_on_offer(game, player))
        _ROW_IN_USE[game] = cards.row_of(game, card)
        if card in cards.hand(game, player):
            _LAST_FROM_HAND[game] = card
        management.play_card(game, player, card)
        stock_turn.TRADES[game] += (action,)

    @override
    def turn_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        return "only one purchase is allowed in a turn" if self.has_bought(game) else None

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        management.appoint_first_manager(game, bundle.corporation, buyer)
        super().buy(game, buyer, bundle)

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return management.conversions(game, player)

    def on_choose(self, game: State, action: Choose) -> None:
        management.convert_bond(game, action.entity)
        stock_turn.TRADES[game] += (action,)

    def list_sell_company(self, game: State, player: Entity) -> list[SellCompany]:
        return [SellCompany(player, game.terms[each].value, each) for each in _for_sale(game, player)]

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        _sell(game, action)
        stock_turn.TRADES[game] += (action,)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        if self.is_for_selling(game):
            turns.withdraw_pass(game, turns.current(game))
        _TURNS_TAKEN[game] += 1


class CorporateSalesStep(Step):
    task = "sell shares or companies"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game):
            if self.list_corporate_sell_shares(game, entity):
                yield from (CorporateSellShares, Pass)
            if _for_sale(game, entity):
                yield from (CorporateSellCompany, Pass)

    def list_corporate_sell_shares(self, game: State, seller: Entity) -> list[CorporateSellShares]:
        held = (each for each in game.corporations if certificates.held(game, seller, each))
        return [
            CorporateSellShares(seller, bundle) for each in held for bundle in certificates.bundles(game, seller, each)
        ]

    def on_corporate_sell_shares(self, game: State, action: CorporateSellShares) -> None:
        if action.shares.holder is not action.entity:
            raise IllegalAction("the certificates are not the seller's")
        refuse_if(stock_turn.form_objection(game, action.shares))
        trading.sell(game, action.shares)

    def list_corporate_sell_company(self, game: State, seller: Entity) -> list[CorporateSellCompany]:
        return [CorporateSellCompany(seller, game.terms[each].value, each) for each in _for_sale(game, seller)]

    def on_corporate_sell_company(self, game: State, action: CorporateSellCompany) -> None:
        _sell(game, action)


class CorporatePurchaseStep(Step):
    """One purchase: from the market, even of its own shares, or another's card from the head of a row."""

    task = "buy a share or company"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game):
            if self.cards_on_offer(game, entity):
                yield from (CorporateBuyCompany, Pass)
            if self.list_corporate_buy_shares(game, entity):
                yield from (CorporateBuyShares, Pass)
            if management.may_convert(game, entity):
                yield from (Choose, Pass)

    def cards_on_offer(self, game: State, buyer: Entity) -> list[Company]:
        heads = ((card, cards.certificate_of(game, card)) for card in _heads_of_rows(game, buyer))
        others = (card for card, cert in heads if not cert or cert.corporation is not buyer)
        return _affordable(game, buyer, (*_in_bank(game, buyer), *others))

    def list_corporate_buy_company(self, game: State, buyer: Entity) -> list[CorporateBuyCompany]:
        return [CorporateBuyCompany(buyer, game.terms[card].value, card) for card in self.cards_on_offer(game, buyer)]

    def on_corporate_buy_company(self, game: State, action: CorporateBuyCompany) -> None:
        _check_deal(game, action, self.cards_on_offer(game, action.entity))
        management.play_card(game, action.entity, action.company)
        self.finish(game)

    def list_corporate_buy_shares(self, game: State, buyer: Entity) -> list[CorporateBuyShares]:
        return [
            CorporateBuyShares(buyer, bundle)
            for corporation in (game.corporations if management.has_room(game, buyer) else ())
            for bundle in certificates.one_of_each_size(game, POOL, corporation)
            if certificates.price_of(game, bundle) <= game.cash[buyer]
        ]

    def on_corporate_buy_shares(self, game: State, action: CorporateBuyShares) -> None:
        bundle = issues.one_of(
            game, action.shares, [each.shares for each in self.list_corporate_buy_shares(game, action.entity)]
        )
        stock_turn.take_shares(game, action.entity, bundle, certificates.price_of(game, bundle))
        self.finish(game)

    def list_choose(self, game: State, buyer: Entity) -> list[Choose]:
        return management.conversions(game, buyer)

    def on_choose(self, game: State, action: Choose) -> None:
        management.convert_bond(game, action.entity)
        self.finish(game)
