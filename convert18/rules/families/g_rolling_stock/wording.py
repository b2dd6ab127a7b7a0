"""What players are shown of the deck, of incomes and of their moves."""

from collections.abc import Sequence

from convert18.kit import BANK, Action, Company, Entity, State, money
from convert18.mechanics.moves.companies import Respond, SellCompany
from convert18.rules.families.g_rolling_stock import acquisition, cards, income, prices


def figures(game: State) -> dict[Entity, dict[str, str]]:
    investor = cards.foreign_investor(game)
    deck = ", ".join(f"{count} of level {level}" for level, count in cards.LEFT_OF_LEVEL.items(game))
    found = {
        BANK: {
            "Cost of ownership": cards.costs_in_words(game),
            "Deck": deck or ("end card, flipped" if cards.is_last_turn(game) else "end card"),
            "On offer": _listed(game, cards.for_sale(game)),
            "Just drawn": _listed(game, cards.JUST_DRAWN[game]),
            "Investor abroad": f"{money.as_text(game, game.cash[investor])}; {_listed(game, game.privates[investor])}",
        }
    }
    started = [corporation for corporation in game.corporations if corporation in game.started]
    for owner in (*game.players, *started):
        found[owner] = {"Income": money.as_text(game, income.total(game, owner))}
    for corporation in started:
        found[corporation]["Issued"] = f"{prices.issued(game, corporation)} shares"
    return found


def _listed(game: State, held: Sequence[Company]) -> str:
    named = (f"{company.id} ({money.as_text(game, cards.value(game, company))})" for company in held)
    return ", ".join(named) or "no company"


def move_words(game: State, action: Action) -> tuple[str, ...]:
    if isinstance(action, SellCompany):
        net = money.as_text(game, income.of_company(game, action.company))
        return (f"close a company ({action.entity})", f"{action.company.id}, which earns {net}")
    if isinstance(action, Respond) and (proposal := acquisition.proposal_for(game, action)):
        if proposal.rivals:
            price = acquisition.foreign_price(game, proposal.rivals[0], action.company)
            deal = f"{proposal.rivals[0]} buys {action.company.id} ahead of {proposal.buyer}"
        else:
            price, deal = proposal.price, f"{proposal.buyer} buys {action.company.id}"
        return (
            f"answer ({action.entity})",
            f"{deal} for {money.as_text(game, price)}",
            "yes" if action.accept else "no",
        )
    return ()
