"""Who may acquire a private company and when, and the companies that several titles of the family have."""

from collections.abc import Collection, Mapping, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Choose,
    Company,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Player,
    Rulebook,
    State,
    Step,
    TurnRound,
    as_operator,
    companies,
    depot,
    events,
    money,
    opening,
    override,
    schedule,
    stations,
)
from convert18.mechanics import bid_boxes, free_companies
from convert18.rules.families.g_1822 import boxes, exchange_tokens, powers
from convert18.rules.families.g_1822.cards import owner_of, phase_number

DOUBLED_CASH = GameVar[Entity | None](None)  # Whose cash counts twice when the players are next put in order.
_DOUBLE = "double"


def acquisition_rules(book: Rulebook, company_trains: Mapping[str, str], unpaid: Collection[str]) -> None:
    """A company that an operator acquires may stop paying, or turn into a train."""
    constants = book.setup.constants
    terms = constants["PRIVATE_COMPANIES_ACQUISITION"]

    def acquirable(game: State, buyer: Entity) -> list[Company]:
        if not isinstance(buyer, Operator):
            return []
        kind, phase = game.charter[buyer].type, phase_number(game)
        return [
            company
            for player in game.players
            for company in game.privates[player]
            if (needs := terms.get(company.id)) and needs["phase"] <= phase and kind in needs["acquire"]
        ]

    def set_trains_aside(game: State) -> None:
        for train in filter(None, map(game.rules.trains.get, company_trains.values())):
            depot.remove(game, train)
            if train.symbol in constants["EXTRA_TRAINS"]:
                game.unbuyable |= {train}

    def take_effect(game: State, company: Company, operator: Operator) -> None:
        if company.id in unpaid:
            companies.amend(game, company, revenue=0)
        if company.id in company_trains:
            train = game.rules.trains[company_trains[company.id]]
            depot.give(game, train, operator)
            game.note("{} gains a {} train", operator, train)
            companies.close(game, company)

    book.replace(companies.for_sale, acquirable)
    book.after(opening.prepare, set_trains_aside)
    book.after(free_companies.acquire, take_effect)


def phase_revenue(book: Rulebook, rates: Mapping[str, int]) -> None:
    """Each pays its rate times the phase to its owner, and saves as much for the operator that acquires it."""

    def savers(game: State) -> list[Company]:
        return [game.rules.companies[name] for name in rates if name in game.rules.companies]

    def open_accounts(game: State) -> None:
        game.cash |= dict.fromkeys(savers(game), 0)

    def save(game: State) -> None:
        for company in savers(game):
            if game.owner[company]:
                amount = rates[company.id] * phase_number(game)
                companies.amend(game, company, revenue=amount)
                money.pay(game, BANK, amount, company)
                game.note("{} saves {:$}", company, amount)

    def cash_in(game: State, company: Company, taker: Entity) -> None:
        if company.id in rates:
            if savings := game.cash[company]:
                game.note("The {:$} that {} has saved go to {}", savings, company, taker)
                money.pay(game, company, savings, taker)
            companies.close(game, company)

    def forfeit(game: State) -> None:
        for company in savers(game):
            cash_in(game, company, BANK)

    book.after(opening.prepare, open_accounts)
    book.before(companies.pay_revenues, save)
    book.after(free_companies.acquire, cash_in)
    book.on_event("phase_revenue", forfeit)


def double_cash(book: Rulebook, company_id: str) -> None:
    """A player who owns it may count their cash twice for the order of play. To an operator it pays by the phase."""

    def holder(game: State) -> list[Entity]:
        owner = owner_of(game, company_id)
        return [owner] if isinstance(owner, Player) else []

    class DeclarationRound(TurnRound):
        title = "Declaration of cash"

        @override
        def participants(self, game: State) -> Sequence[Entity]:
            return holder(game)

    def reorder(game: State) -> None:
        if game.round.kind == "stock" and holder(game):
            return  # It waits for the declaration.
        doubled, DOUBLED_CASH[game] = DOUBLED_CASH[game], None
        game.players = tuple(sorted(game.players, key=lambda each: -game.cash[each] * (2 if each is doubled else 1)))
        game.tell(events.PriorityTaken(game.players[0]))

    def set_revenue(game: State) -> None:
        if isinstance(owner_of(game, company_id), Operator):
            revenue = game.rules.constants["COMPANY_DOUBLE_CASH_REVENUE"][phase_number(game)]
            companies.amend(game, game.rules.companies[company_id], revenue=revenue)

    declaration = DeclarationRound([DeclareCashStep()])
    book.set_round("declaration", declaration)
    for name in ("initial", "stock"):
        book.round(name).on_end(lambda game: schedule.play_next(game, "declaration") if holder(game) else None)
    book.round("declaration").on_end(schedule.reorder_players)
    book.replace(schedule.reorder_players, reorder)
    book.before(companies.pay_revenues, set_revenue)
    book.after(free_companies.acquire, lambda game, company, operator: set_revenue(game))


class DeclareCashStep(Step):
    task = "count their cash twice for the order of play"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, _DOUBLE)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice != _DOUBLE:
            raise IllegalAction(f"the only choice is {_DOUBLE!r}")
        DOUBLED_CASH[game] = action.entity
        game.note("{} counts their cash twice for the order of play", action.entity)
        self.finish(game)


def station_swap(book: Rulebook, company_id: str, *, holds_turn: bool = True) -> None:
    """Once, a token moves from the exchange to those that may be placed, or the other way."""

    def options(game: State, company: Company) -> list[str]:
        owner = as_operator(game.owner[company])
        left, full = exchange_tokens.LEFT[game, owner], game.rules.constants["EXCHANGE_TOKENS"].get(owner.id, 0)
        return ["exchange"] * (left > 0) + ["available"] * bool(left < full and stations.next_token(game, owner))

    def swap(game: State, company: Company, choice: str) -> None:
        move = exchange_tokens.release if choice == "exchange" else exchange_tokens.put_back
        move(game, as_operator(game.owner[company]))
        companies.close(game, company)

    def holds(game: State, owner: Entity, window: str) -> bool:
        return holds_turn and window == "token" and exchange_tokens.LEFT[game, owner] > 0

    powers.grant(book, company_id, powers.Power(("track", "token"), options, swap, holds))


def card_mover(book: Rulebook, company_id: str, *, frees_token: bool = False) -> None:
    """It moves a card that is in no box to the top or bottom of its stack, or perhaps frees an exchange token."""

    def options(game: State, company: Company) -> list[str]:
        lots = bid_boxes.lots(game)
        moves = [f"{card.id}_{end}" for card in boxes.unsold(game) if card not in lots for end in ("top", "bottom")]
        return moves + ["exchange"] * (frees_token and exchange_tokens.LEFT[game, as_operator(game.owner[company])] > 0)

    def use(game: State, company: Company, choice: str) -> None:
        if choice == "exchange":
            exchange_tokens.release(game, as_operator(game.owner[company]))
        else:
            move(game, company, choice)
        companies.close(game, company)

    def move(game: State, company: Company, choice: str) -> None:
        name, _, end = choice.partition("_")
        card = game.rules.companies[name]
        others = [each for each in game.companies if each is not card]
        alike = [lot for lot in bid_boxes.lots(game) if lot.id[0] == name[0]]
        place = len(others) if end == "bottom" else others.index(alike[-1]) + 1 if alike else 0
        game.companies = (*others[:place], card, *others[place:])
        game.note("{} moves {} to the {} of its stack", game.owner[company], card, end)

    power = powers.Power(("track", "token", "issue"), options, use, lambda game, owner, window: window == "issue")
    powers.grant(book, company_id, power)
