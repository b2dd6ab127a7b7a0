"""The closing round, in which owners give up companies before they must pay for them."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import Company, Entity, Offers, Pass, Round, State, companies, override, ownership, rule, turns
from convert18.mechanics.moves.companies import SellCompany
from convert18.rules.families.g_rolling_stock import cards, income, meetings

_RECEIVERS_LIMITS = {1: 4, 2: 7}  # By level, the cost of ownership at which a receiver closes a company that loses.


@rule
def close(game: State, company: Company) -> None:
    """Close a company by its owner's choice, or its receiver's."""
    companies.close(game, company)


def close_by_rule(game: State) -> None:
    """The Foreign Investor keeps nothing that loses money. A receiver keeps at least one company."""
    for company in game.privates[cards.foreign_investor(game)]:
        if income.of_company(game, company) < 0:
            close(game, company)
    for corporation in game.corporations:
        if ownership.in_receivership(game, corporation):
            for company in cards.by_value(game, game.privates[corporation]):
                if _is_too_costly(game, company) and len(game.privates[corporation]) > 1:
                    close(game, company)


def _is_too_costly(game: State, company: Company) -> bool:
    limit = _RECEIVERS_LIMITS.get(cards.level(game, company))
    return limit is not None and cards.cost_of_owning(game, company) >= limit and income.of_company(game, company) < 0


def _closable(game: State, player: Entity) -> list[Company]:
    holdings = (game.privates[corporation] for corporation in meetings.run_by(game, player))
    return [*game.privates[player], *(company for held in holdings if len(held) > 1 for company in held)]


class ClosingRound(Round):
    title = label = "Closing"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        is_due = any(game.privates[player] for player in game.players) or any(
            len(game.privates[corporation]) > 1 for corporation in game.corporations
        )
        return meetings.owners(game) if is_due else ()


class CloseStep(meetings.MeetingStep):
    task = "close companies"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity in game.order and entity not in game.passed:
            if _closable(game, entity):
                yield SellCompany
            if game.cash[entity] + income.total(game, entity) >= 0:
                yield Pass

    def list_sell_company(self, game: State, player: Entity) -> Iterator[SellCompany]:
        return (SellCompany(player, 0, company) for company in _closable(game, player))

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        player = action.entity
        if action.company not in _closable(game, player):
            raise IllegalAction(f"{player} can close only their own companies, and all but one of a corporation's")
        if action.price and not game.trusting:
            raise IllegalAction("a company is closed at a price of 0")
        close(game, action.company)
        if not _closable(game, player):
            turns.note_pass(game, player)
