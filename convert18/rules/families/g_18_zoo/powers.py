"""Powers: a deck of them is drafted and then sold day by day, and a corporation may buy them from any player."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, TypeAlias

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    BuyCompany,
    BuyCompanyStep,
    ChooseAbility,
    Company,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Pass,
    Player,
    Rulebook,
    State,
    Step,
    TurnVar,
    chance,
    companies,
    company_sales,
    ending,
    events,
    money,
    opening,
    override,
    secrecy,
    turns,
)
from convert18.mechanics import company_prices
from convert18.mechanics.figures import Figures, show_figures

Choice: TypeAlias = dict[str, Any]  # One way to use a power, as game files write it.

MOST_POWERS = 3  # For a player or a corporation.
_DAILY_POWERS, _DAYS = 4, 3
_WINDFALL, _WINDFALL_CASH = "TOO_MUCH_RESPONSIBILITY", 3
_POT_OF_GOLD, _POT_CASH = "LEPRECHAUN_POT_OF_GOLD", 2

DECK = GameVar[tuple[Company, ...]](())  # Face down, for as long as more are to be turned up.
COMING = GameVar[tuple[Company, ...]](())  # Face up, and for sale on a later day.
PRESIDENT_HELPED = TurnVar(False)  # After that, no ticket is sold and no patch is used.


def _shuffle_deck(game: State, viewer: Player, random: Random) -> None:
    cards = sorted(DECK[game], key=lambda card: card.id)
    DECK[game] = tuple(random.sample(cards, len(cards)))


secrecy.hide(DECK, deal=_shuffle_deck, when=lambda game: bool(DECK[game]))


def power_market(book: Rulebook) -> None:
    book.use_steps(SimpleDraft=_DraftStep, BuyCompany=_BuyPowerStep)
    book.after(opening.prepare, _deal)
    book.round("stock").on_begin(_begin_day)
    book.after(company_sales.sell_to_player, _pay_at_once)
    book.adjust(companies.for_sale, _while_there_is_room)
    company_prices.priced_between(book, lambda value: (0, value))
    book.adjust(
        ending.worth, lambda game, player, usual: usual - sum(game.terms[each].value for each in held(game, player))
    )
    show_figures(book, _show_coming)


def holder(game: State, power: str) -> Entity | None:
    return game.owner[game.rules.companies[power]]


def close(game: State, power: str) -> None:
    companies.close(game, game.rules.companies[power])


def is_power(game: State, company: Company) -> bool:
    """The other companies are tickets."""
    return company.id in game.rules.companies


def held(game: State, owner: Entity) -> list[Company]:
    return [company for company in game.privates[owner] if is_power(game, company)]


def has_room(game: State, owner: Entity) -> bool:
    return len(held(game, owner)) < MOST_POWERS


def _deal(game: State) -> None:
    DECK[game] = tuple(chance.shuffled(game, game.rules.companies.values()))
    drafted = 6 if len(game.players) == 5 else 4
    days_shown = _DAYS if "power_visible" in game.rules.setup.optional_rules else 1
    _turn_up(game, drafted + days_shown * _DAILY_POWERS, is_last=days_shown == _DAYS)
    _put_on_sale(game, drafted)


def _turn_up(game: State, count: int, *, is_last: bool) -> None:
    COMING[game] += DECK[game][:count]
    DECK[game] = () if is_last else DECK[game][count:]


def _put_on_sale(game: State, count: int) -> None:
    cards, COMING[game] = COMING[game][:count], COMING[game][count:]
    for card in cards:
        companies.give(game, card, BANK)
    game.note("For sale: {}", ", ".join(map(str, cards)))


def _begin_day(game: State) -> None:
    _put_on_sale(game, _DAILY_POWERS)
    _turn_up(game, _DAILY_POWERS, is_last=game.turn + 1 >= _DAYS)
    if isinstance(owner := holder(game, _POT_OF_GOLD), Player):
        _pay(game, game.rules.companies[_POT_OF_GOLD], owner, _POT_CASH)


def _pay_at_once(game: State, power: Company, buyer: Entity, price: int) -> None:
    if power.id == _POT_OF_GOLD:
        _pay(game, power, buyer, _POT_CASH)
    elif power.id == _WINDFALL:
        _pay(game, power, buyer, _WINDFALL_CASH)
        companies.close(game, power)


def _pay(game: State, power: Company, owner: Entity, amount: int) -> None:
    money.pay(game, BANK, amount, owner)
    game.tell(events.CompanyPaid(owner, power, amount))


def _while_there_is_room(game: State, buyer: Entity, usual: list[Company]) -> list[Company]:
    return [company for company in usual if is_power(game, company)] if has_room(game, buyer) else []


def _show_coming(game: State) -> Figures:
    if COMING[game]:
        yield BANK, "Powers to come", ", ".join(map(str, COMING[game]))


class _DraftStep(Step):
    """From the last seat to the first, each player may buy one power."""

    task = "buy a power"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if entity is self.actor(game) else ()

    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        return [Bid(player, game.terms[power].value, power) for power in game.privates[BANK]]

    def on_bid(self, game: State, action: Bid) -> None:
        power = action.company
        if power is None or game.owner[power] is not BANK:
            raise IllegalAction(f"{action.lot} is not for sale")
        if action.price < 1:  # Any other price is taken, since powers cost otherwise in older games.
            raise IllegalAction(f"{power} costs {money.as_text(game, game.terms[power].value)}")
        company_sales.sell_to_player(game, power, action.entity, action.price)
        self._end_turn(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        self._end_turn(game)

    def _end_turn(self, game: State) -> None:
        if not turns.later(game):
            self.finish(game)
        turns.advance(game)


class _BuyPowerStep(BuyCompanyStep):
    """A power may change hands for nothing."""

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        for power in companies.for_sale(game, buyer):
            least, most = companies.price_range(game, power, buyer)
            yield BuyCompany(buyer, least, power, max_price=min(most, game.cash[buyer]))

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        if action.price == 0 and action.company in companies.for_sale(game, action.entity):
            companies.sell_to_operator(game, action.company, action.entity, 0)
        else:
            super().on_buy_company(game, action)


class PowerStep(Step):
    """The base of steps in which a power or ticket is used in one of a few ways."""

    blocks = False

    def ways(self, game: State, company: Company) -> list[Choice]:
        """How a company could be used now."""
        raise NotImplementedError

    def use(self, game: State, company: Company, choice: Choice) -> None:
        raise NotImplementedError

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return [company for company in game.companies if game.owner[company] not in (None, BANK)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (ChooseAbility,) if isinstance(entity, Company) and self.ways(game, entity) else ()

    def list_choose_ability(self, game: State, company: Company) -> list[ChooseAbility]:
        return [ChooseAbility(company, way) for way in self.ways(game, company)]

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        company = action.entity
        assert isinstance(company, Company)
        ways = self.ways(game, company)
        if action.choice not in ways:
            raise IllegalAction(f"{company} cannot be used that way now. One way is {ways[0]}")
        self.use(game, company, ways[ways.index(action.choice)])


def corporation_at_work(game: State) -> Corporation | None:
    """The corporation that may sell tickets and use the patch now."""
    actor = turns.acting(game)
    return actor if isinstance(actor, Corporation) and not PRESIDENT_HELPED[game] else None
