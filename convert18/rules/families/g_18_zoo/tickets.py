"""Tickets: each player starts with a few, which the bank buys for more with every round."""

from convert18.kit import (
    BANK,
    Company,
    Entity,
    Purpose,
    Rulebook,
    State,
    StockTurnStep,
    companies,
    ending,
    money,
    opening,
    override,
    seats,
    stock_turn,
    turns,
)
from convert18.rules.families.g_18_zoo import powers
from convert18.rules.families.g_18_zoo.powers import Choice, PowerStep
from convert18.title import entities as printed


def ticket_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _hand_out)
    book.round("stock").on_begin(lambda game: _revalue(game, _price(game, game.turn, 0)))
    book.round("operating").on_begin(lambda game: _revalue(game, _price(game, game.turn, game.round_number)))
    book.before(ending.end_game, lambda game, reason: _revalue(game, _final_price(game)))
    book.round("stock").insert_before(StockTurnStep, _CashTicketStep())
    book.adjust(stock_turn.holds_turn_open, lambda game, player, usual: usual or bool(_held(game, player)))
    book.adjust(money.budget, _counts_for_a_station)


def presidents_worth(game: State, corporation: Entity) -> int:
    """What a corporation could raise from tickets."""
    president = game.owner[corporation]
    return sum(game.terms[ticket].value for ticket in _held(game, president)) if president else 0


def _held(game: State, player: Entity) -> list[Company]:
    return [company for company in game.privates[player] if not powers.is_power(game, company)]


def _price(game: State, day: int, operating_round: int) -> int:
    return int(game.rules.constants["ZOO_TICKET_VALUE"][str(day)][str(operating_round)])


def _final_price(game: State) -> int:
    return _price(game, len(game.rules.constants["ZOO_TICKET_VALUE"]), 0)


def _hand_out(game: State) -> None:
    """Game files know a ticket by its first owner's name, so a title's file cannot list them."""
    value, count = _price(game, 1, 0), 2 if len(game.players) == 5 else 3
    for player in game.players:
        for number in range(1, count + 1):
            name = f"ZOOTicket {number}"
            ticket = Company(f"{name} - {player.name}", name)
            opening.add_company(game, ticket, printed.Company(ticket.id, name, value, 0, 0, value))
            companies.give(game, ticket, player)


def _revalue(game: State, value: int) -> None:
    for player in game.players:
        for ticket in _held(game, player):
            companies.amend(game, ticket, value=value)


def _counts_for_a_station(game: State, entity: Entity, purpose: Purpose, usual: int) -> int:
    return usual + presidents_worth(game, entity) if purpose == "station" else usual


def _sell(game: State, ticket: Company, proceeds: dict[Entity, int]) -> None:
    for payee, amount in proceeds.items():
        if amount:
            money.pay(game, BANK, amount, payee)
            game.note("{} gets {:$} from the sale of {}", payee, amount, ticket)
    companies.close(game, ticket)


class _CashTicketStep(PowerStep):
    """In their stock turn a player may sell tickets, which does not count as acting."""

    @override
    def ways(self, game: State, company: Company) -> list[Choice]:
        return [{"type": "sell"}] if company in _held(game, turns.current(game)) else []

    @override
    def use(self, game: State, company: Company, choice: Choice) -> None:
        _sell(game, company, {turns.current(game): game.terms[company].value})


class SplitTicketStep(PowerStep):
    """A corporation sells its president's ticket. It keeps some or all of the price, and they get the rest."""

    @override
    def ways(self, game: State, company: Company) -> list[Choice]:
        corporation = None if powers.is_power(game, company) else powers.corporation_at_work(game)
        if corporation is None or game.owner[company] is not game.owner[corporation]:
            return []
        shares = range(1, game.terms[company].value + 1)
        return [{"type": "sell", "price": kept, "corporation": corporation.id} for kept in shares]

    @override
    def use(self, game: State, company: Company, choice: Choice) -> None:
        corporation, kept = game.rules.corporations[choice["corporation"]], choice["price"]
        president = seats.decider_for(game, corporation)
        _sell(game, company, {corporation: kept, president: game.terms[company].value - kept})
