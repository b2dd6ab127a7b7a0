"""The built-in player: random, with enough sense to bring a game to its end and enough curiosity to try everything."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from convert18.engine import trains
from convert18.engine.actions import (
    Action,
    Bid,
    BuyCompany,
    BuyShares,
    BuyTrain,
    ChooseAbility,
    Convert,
    DiscardTrain,
    Dividend,
    HexToken,
    LayTile,
    Merge,
    Par,
    PayoffLoan,
    RemoveToken,
    ScrapTrain,
    SellShares,
    TakeLoan,
)
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import BANK, DEPOT, Company, Corporation, Minor, Operator, Player
from convert18.engine.play import auction
from convert18.engine.privates import abilities
from convert18.engine.quirks import faults
from convert18.engine.state import State
from convert18.engine.stock import certificates, market
from convert18.game import Game
from convert18.mechanics import bid_boxes
from convert18.mechanics.moves.companies import ManualCloseCompany, Offer, Respond, SellCompany
from convert18.mechanics.moves.stock import BuyCorporation
from convert18.mechanics.moves.trains import BuyPower, BuyTrainOnTerms, ReassignTrains, SellTrain, SwitchTrains
from convert18.playout.prices import at_some_price, overreaches

_CURIOSITY = 0.02  # How often it chooses among the kinds of action with no preference.
_CASH_FOR_POWER = 200  # Where sales of power bring on the phases, it saves up while it has less.
_CONSOLIDATIONS = ("capitalization_round", "minor_exchange")  # Events of titles in which few buyers are left.
_MOST_FORKS = 18
_USUAL_APPEAL = 0.4
_APPEAL = {
    "bankrupt": 0.02,
    "dividend": 1.0,
    "lay_tile": 30.0,
    "pass": 1.0,
    "payoff_loan": 1.0,
    "place_token": 1.5,
    "run_routes": 30.0,
    "scrap_train": 0.02,
    "short": 0.05,
    "take_loan": 0.08,
}


class BuiltInPlayer:
    """Call it with a game for its choice, or None if there is none. It knows no title, only the kinds of action."""

    def __init__(self, seed: int = 1) -> None:
        self.random = Random(f"player {seed}")

    def __call__(self, game: Game) -> Action | None:
        return self.choose(game.state, game.legal_actions())

    def choose(self, game: State, among: Sequence[Action]) -> Action | None:
        groups: dict[tuple[str, object], list[Action]] = {}
        for action in [each for each in among if not _is_reckless(game, each)] or among:
            groups.setdefault((action.type, action.entity), []).append(action)
        if not groups:
            return None
        if self.random.random() < _CURIOSITY:
            return at_some_price(game, self.random.choice(self.random.choice(list(groups.values()))), self.random)
        # One favourite of each kind, so that a kind with many choices does not crowd out the others.
        favourites = [self._favourite(game, choices) for choices in groups.values()]
        (action,) = self.random.choices([action for action, _ in favourites], [appeal for _, appeal in favourites])
        return at_some_price(game, action, self.random)

    def _favourite(self, game: State, choices: Sequence[Action]) -> tuple[Action, float]:
        appeals = [_appeal(game, action) for action in choices]
        (index,) = self.random.choices(range(len(choices)), appeals)
        return choices[index], appeals[index]


def _is_reckless(game: State, action: Action) -> bool:
    return overreaches(game, action) or faults.overtaxes_site(game, action)


def _appeal(game: State, action: Action) -> float:
    """How much it likes an action. Passing is 1."""
    if ReassignTrains.type in game.rules.notation.kinds and (appeal := _holding_appeal(game, action)):
        return appeal
    if _has_mines(game) and (appeal := _mining_appeal(game, action)):
        return appeal
    if isinstance(action, ManualCloseCompany):
        return 0.002
    if isinstance(action, ChooseAbility) and action.choice == "SELL":
        return 0.02  # What it gives up may be its only stock turn.
    if "start_non_hist" in game.rules.phases[-1].status and (appeal := _pyramid_appeal(game, action)):
        return appeal
    if "convert_bonds" in game.rules.phases[-1].status and (appeal := _card_appeal(game, action)):
        return appeal
    if isinstance(action.entity, Company):
        return 0.08 if isinstance(action, BuyShares) else 3.0 if isinstance(action, LayTile) else 1.0
    if not game.rules.trains and (appeal := _dealing_appeal(game, action)):
        return appeal
    match action:
        case LayTile():
            return _APPEAL["lay_tile"] * _promise(game, action)
        case BuyShares(entity=Player()):
            return 6.0 if action.shares.corporation in game.floated else 60.0
        case SellShares(entity=Player()):
            return 0.002 if action.shares.presidents_cert else 0.05 / certificates.share_count(game, action.shares)
        case SellShares(entity=Corporation() as issuer) if _issue_risks_closure(game):
            after = market.cell_after(game, issuer, "down", certificates.share_count(game, action.shares))
            return 0.2 if after.price >= game.charter[issuer].min_price else 0.001
        case HexToken(token_type="development"):
            return _development_appeal(game, action)
        case DiscardTrain(entity=Minor() as minor) if minor not in trains.crowded(game):
            return 0.3 if action.train.symbol == game.upcoming[0].symbol and not trains.has_room(game, minor) else 0.002
        case BuyPower():
            return 3.0 * action.power
        case Par():
            return _founding_appeal(game, action)
        case Bid() if action.company in bid_boxes.lots(game):
            return 1.5 if bid_boxes.BIDS[game] or game.turn > 1 else 100.0  # A game may end if nobody opens.
        case Bid() if _is_first_charter(game, action) or _is_only_way_on(game, action):
            return 100.0
        case Bid():
            return 2.0 if action.max_price is None else 0.7
        case BuyCompany(entity=Player()) if _is_investment(game, action.company):
            return 4.0
        case BuyCompany():
            return 0.01 if isinstance(action.entity, Player) else 0.2
        case BuyTrainOnTerms(entity=Operator() as buyer, warranties=int()) if not _could_run(game, buyer, action):
            return 0.02
        case BuyTrain(entity=Operator() as buyer):
            if game.train_owner.get(action.train) is not DEPOT:
                return 0.04
            if action.train.available_on and game.trains[buyer] and _is_race_for_trains(game):
                return 0.1  # It brings no phase nearer.
            return 30.0 if not game.trains[buyer] or _is_race_for_trains(game) else 1.5
        case ScrapTrain(entity=Operator() as operator) if _is_race_for_trains(game) and not _is_poor(game, operator):
            return 3.0
        case Dividend(entity=Operator() as operator) if action.kind != "payout" and _is_race_for_trains(game):
            return 6.0 if _is_poor(game, operator) else 0.05
        case Dividend(kind="withhold", entity=buyer) if BuyPower.type in game.rules.notation.kinds:
            return 2.0 if game.cash[buyer] < _CASH_FOR_POWER and game.phase is not game.rules.phases[-1] else 0.05
        case TakeLoan() | PayoffLoan() if _is_race_for_trains(game):
            return 1.0 if isinstance(action, TakeLoan) else 0.1
        case Dividend(entity=Operator() as operator) if action.kind != "payout":
            return 1.0 if _needs_savings(game, operator) else 0.05
    return _APPEAL.get(action.type, _USUAL_APPEAL)


def _dealing_appeal(game: State, action: Action) -> float | None:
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


def _pyramid_appeal(game: State, action: Action) -> float | None:
    """Where corporations start and buy one another, it keeps their treasuries for trains."""
    match action:
        case Bid(price=price):
            return 3.0 if price < game.cash[action.entity] // 20 else 0.1
        case BuyCompany(company=company):
            return 4.0 if game.owner[company] is BANK and not game.privates[action.entity] else 0.01
        case Par(entity=Player()):
            return _founding_appeal(game, action) * (action.share_price.price / 100) ** 3
        case Par() | BuyShares(entity=Corporation()):
            return 0.08
        case SellShares(entity=Corporation()):
            return 0.05
        case Merge():
            return 1.5
        case Dividend(kind="withhold", entity=Operator() as operator) if _needs_savings(game, operator):
            return 3.0
    return {"buy_token": 0.05, "bankrupt": 0.2 if getattr(action, "option", None) else 0.02}.get(action.type)


def _card_appeal(game: State, action: Action) -> float | None:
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
            return 0.02 if game.trains[buyer] or not _is_poor(game, buyer) else 10.0
        case Dividend(kind="withhold", entity=Operator() as operator) if game.phase is not game.rules.phases[-1]:
            return 0.4 if _is_poor(game, operator) else 0.05
    return {"sell_company": 0.05, "corporate_buy_company": 0.1, "corporate_buy_shares": 0.1}.get(action.type)


def _holding_appeal(game: State, action: Action) -> float | None:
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


def _has_mines(game: State) -> bool:
    """Whether corporations buy minors whole, and move equipment between them."""
    return SwitchTrains.type in game.rules.notation.kinds and BuyCorporation.type in game.rules.notation.kinds


def _mining_appeal(game: State, action: Action) -> float | None:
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


def _development_appeal(game: State, action: HexToken) -> float:
    """Development is worth placing by the boomtowns that have track."""
    near = [game.laid[hex] for hex in (action.hex, *action.hex.adjacent) if hex]
    towns = [laid for laid in near if any(stop.printed.boom for stop in laid.stops)]
    return 0.02 + sum(0.1 if laid.preprinted else 4.0 for laid in towns)


def _is_first_charter(game: State, bid: Bid) -> bool:
    """Whether it opens the bidding for the right to start a corporation, for a player who has neither."""
    lot = bid.company
    is_charter = lot is not None and lot.id in game.rules.corporations and bid.price == game.terms[lot].value == 0
    return is_charter and not game.privates[bid.entity] and bid.entity not in map(game.owner.get, game.corporations)


def _could_run(game: State, buyer: Operator, purchase: BuyTrain) -> bool:
    """Whether a buyer would be permitted to run a train."""
    trial, train = game.copy(), purchase.train
    trial.trains[buyer], trial.train_models[train] = (train,), train.models[purchase.variant or train.symbol]
    return bool(trains.runnable(trial, buyer))


def _is_only_way_on(game: State, bid: Bid) -> bool:
    """Whether it would start the first corporation of a game that only the sale of trains can end."""
    is_first = bid.corporation is not None and not game.floated and not auction.BIDS[game]
    return is_first and game.rules.end_timings.keys() == {"final_phase"}


def _issue_risks_closure(game: State) -> bool:
    """Whether each share that is issued takes the price a step towards a cell that closes the corporation."""
    return game.settings.sell_movement == "down_per_10" and game.rules.market.has_close_cell


def _founding_appeal(game: State, action: Par) -> float:
    """A corporation is worth starting if none is waiting to float, and the table can afford to float it."""
    if any(
        each in game.started and each not in game.floated and game.charter[each].floatable for each in game.corporations
    ):
        return 0.05
    charter = game.charter[action.corporation]
    needed = action.share_price.price * max(charter.float_percent // charter.share_percent, 4)
    return 12.0 if game.cash[action.entity] * 1.5 >= needed else 0.5


def _is_investment(game: State, company: Company) -> bool:
    """Whether the bank sells a company for what it brings a player, and not to be sold on to a corporation."""
    if game.owner[company] is None and "COMPANY_SALE_FEE" in game.rules.constants:
        return True  # It has never been sold, and the shares may be waiting for that.
    return game.owner[company] is BANK and abilities.has(game, company, "shares", "no_buy")


def _needs_savings(game: State, operator: Operator) -> bool:
    """Whether its trains will rust while the treasury could not replace them."""
    models = [trains.model(game, train) for train in game.trains[operator]]
    lasts = any(not model.rusts_on and not model.obsolete_on for model in models)
    return isinstance(operator, Corporation) and _is_poor(game, operator) and not lasts


def _is_poor(game: State, operator: Operator) -> bool:
    return bool(game.upcoming) and game.cash[operator] < game.upcoming[0].front.price


def _is_race_for_trains(game: State) -> bool:
    """Whether a national is yet to form, or loans to be called in. Thin treasuries would break the bank before that."""
    if any(event.endswith("_formation") for train in game.upcoming for event in train.events):
        return True
    if not game.rules.event_names.isdisjoint(_CONSOLIDATIONS):
        return game.phase is not game.rules.phases[-1]
    return any("no_loans" in phase.status for phase in game.rules.phases[game.phase.index + 1 :])


def _is_fork(tile: Tile) -> bool:
    return len(tile.exits) > 2 and not tile.cities


def _is_becoming_a_maze(game: State) -> bool:
    """Many forks stall 18xx.games where it walks every trail once for each gauge, or for each station."""
    if {"dual_gauge", "one_tile_per_or", "gauge_change_removal"}.isdisjoint(game.rules.phases[-1].status):
        return False
    return sum(_is_fork(laid.tile) for laid in game.laid.values() if not laid.preprinted) >= _MOST_FORKS


def _promise(game: State, action: LayTile) -> float:
    """Track is better for having stops, and for leading to stops or other track."""
    if _is_fork(action.tile) and _is_becoming_a_maze(game):
        return 0.001
    promise = 1.0 + 3 * len(action.tile.cities)
    old = game.laid[action.hex].tile
    for edge in action.tile.exits:
        if edge not in old.exits and (beyond := game.neighbors[action.hex][edge]):
            laid = game.laid[beyond]
            promise *= 4 if (edge + 3) % 6 in laid.tile.exits else 3 if laid.stops and not laid.tile.paths else 1
    return promise
