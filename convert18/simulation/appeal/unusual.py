"""Tastes for titles in which the usual ones would never bring a game to its end. None leaves it to those."""

from __future__ import annotations

from convert18.engine.actions import (
    Action,
    Bid,
    BuyCompany,
    BuyShares,
    BuyTrain,
    ChooseAbility,
    Convert,
    Dividend,
    HexToken,
    Merge,
    Par,
    RemoveToken,
    SellShares,
)
from convert18.engine.entities import BANK, Company, Corporation, Operator, Player
from convert18.engine.state import State
from convert18.mechanics.moves.companies import Offer, Respond, SellCompany
from convert18.mechanics.moves.stock import BuyCorporation
from convert18.mechanics.moves.trains import SellTrain, SwitchTrains
from convert18.simulation.appeal.treasuries import founding_appeal, is_poor, needs_savings


def dealing_appeal(game: State, action: Action) -> float | None:
    """In a title with no trains, companies are all that earns money."""
    match action:
        case Bid(company=Company() as company):
            return 4.0 if action.price <= game.terms[company].value + 1 else 0.1
        case SellCompany(company=company):
            return 0.3 / (1 + game.terms[company].revenue) ** 2
        case Offer() | Respond():
            return 3.0
        case SellShares(entity=Player()):
            return 0.1
        case BuyShares():
            return 0.5
        case Dividend(amount=int(amount)):
            return 1 / (1 + amount) ** 2
    return None


def pyramid_appeal(game: State, action: Action) -> float | None:
    """Where corporations start and buy one another, it keeps their treasuries for trains."""
    match action:
        case Bid(price=price):
            return 3.0 if price < game.cash[action.entity] // 20 else 0.1
        case BuyCompany(company=company):
            return 4.0 if game.owner[company] is BANK and not game.privates[action.entity] else 0.01
        case Par(entity=Player()):
            return founding_appeal(game, action) * (action.share_price.price / 100) ** 3
        case Par() | BuyShares(entity=Corporation()):
            return 0.08
        case SellShares(entity=Corporation()):
            return 0.05
        case Merge():
            return 1.5
        case Dividend(kind="withhold", entity=Operator() as operator) if needs_savings(game, operator):
            return 3.0
    return {"buy_token": 0.05, "bankrupt": 0.2 if getattr(action, "option", None) else 0.02}.get(action.type)


def card_appeal(game: State, action: Action) -> float | None:
    """Where shares are bought as cards and no train rusts, an old train is sold only to make room for a new one."""
    match action:
        case BuyCompany(company=company):
            return 0.5 if game.terms[company].revenue else (action.price / 30) ** 2
        case SellTrain(entity=Operator() as seller) if game.upcoming:
            newest = game.upcoming[0].front.price
            return 6.0 if action.train.front.price < newest <= game.cash[seller] + action.price else 0.01
        case BuyTrain(train=train, variant=str(variant)) if variant != train.symbol:
            return 0.1  # An express has far more routes to search.
        case BuyTrain(entity=Operator() as buyer) if action.train in game.discarded:
            return 0.02 if game.trains[buyer] or not is_poor(game, buyer) else 10.0
        case Dividend(kind="withhold", entity=Operator() as operator) if game.phase is not game.rules.phases[-1]:
            return 0.4 if is_poor(game, operator) else 0.05
    return {"sell_company": 0.05, "corporate_buy_company": 0.1, "corporate_buy_shares": 0.1}.get(action.type)


def holding_appeal(game: State, action: Action) -> float | None:
    """Where corporations share their trains out among others that they buy, only those others earn anything."""
    match action:
        case Merge():
            return 20.0
        case Bid(entity=Corporation()):
            return 0.2
        case BuyTrain():
            return 0.7
        case ChooseAbility() | RemoveToken():
            return 0.03
    return None


def has_mines(game: State) -> bool:
    """Whether corporations buy minors whole, and move equipment between them."""
    return SwitchTrains.type in game.rules.notation.kinds and BuyCorporation.type in game.rules.notation.kinds


def mining_appeal(game: State, action: Action) -> float | None:
    """A minor that converts closes down, and only the cards in the depot's pile bring the end nearer."""
    match action:
        case Convert():
            return 2.0 if isinstance(action.entity, Corporation) else 0.01
        case Bid(company=Company()) if action.max_price is None:
            return 20.0
        case BuyTrain():
            return 20.0 if action.train in game.upcoming else 0.05
        case BuyCorporation():
            return 2.0
        case Par(corporation=corporation) if not game.tokens[corporation]:
            return 3.0
    return None


def development_appeal(game: State, action: HexToken) -> float:
    """Development is worth placing by the boomtowns that have track."""
    near = [game.laid[hex] for hex in (action.hex, *action.hex.adjacent) if hex]
    towns = [laid for laid in near if any(stop.printed.boom for stop in laid.stops)]
    return 0.02 + sum(0.1 if laid.preprinted else 4.0 for laid in towns)
