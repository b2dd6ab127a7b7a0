"""The tastes that serve most titles."""

from __future__ import annotations

from convert18.engine import trains
from convert18.engine.actions import (
    Action,
    Bid,
    BuyCompany,
    BuyShares,
    BuyTrain,
    ChooseAbility,
    DiscardTrain,
    Dividend,
    HexToken,
    LayTile,
    Par,
    Pass,
    PayoffLoan,
    ScrapTrain,
    SellShares,
    TakeLoan,
)
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import BANK, DEPOT, Company, Corporation, Minor, Operator, Player
from convert18.engine.play import auction
from convert18.engine.privates import abilities
from convert18.engine.state import State
from convert18.engine.stock import certificates, market, operators
from convert18.mechanics import bid_boxes
from convert18.mechanics.moves.companies import ManualCloseCompany
from convert18.mechanics.moves.trains import BuyPower, BuyTrainOnTerms, ReassignTrains
from convert18.simulation.appeal.treasuries import (
    founding_appeal,
    is_poor,
    is_race_for_trains,
    needs_savings,
    wants_a_train,
)
from convert18.simulation.appeal.unusual import (
    card_appeal,
    dealing_appeal,
    development_appeal,
    has_mines,
    holding_appeal,
    mining_appeal,
    pyramid_appeal,
)

_CASH_FOR_POWER = 200  # Where sales of power bring on the phases, it saves up while it has less.
_SHARES_TO_START = 3
_MOST_FORKS = 18
_SLOW_TO_TRACE = {"dual_gauge", "one_tile_per_or", "gauge_change_removal", "mountain_pass"}  # Statuses of a last phase.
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


def appeal_of(game: State, action: Action) -> float:
    """How much it likes an action. Passing is 1."""
    if type(action) is Pass:
        return 1.0
    if ReassignTrains.type in game.rules.notation.kinds and (appeal := holding_appeal(game, action)):
        return appeal
    if has_mines(game) and (appeal := mining_appeal(game, action)):
        return appeal
    if isinstance(action, ManualCloseCompany):
        return 0.002
    if isinstance(action, ChooseAbility) and action.choice == "SELL":
        return 0.02  # What it gives up may be its only stock turn.
    if "start_non_hist" in game.rules.phases[-1].status and (appeal := pyramid_appeal(game, action)):
        return appeal
    if "convert_bonds" in game.rules.phases[-1].status and (appeal := card_appeal(game, action)):
        return appeal
    if isinstance(action.entity, Company):
        return 0.08 if isinstance(action, BuyShares) else 3.0 if isinstance(action, LayTile) else 1.0
    if not game.rules.trains and (appeal := dealing_appeal(game, action)):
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
            return development_appeal(game, action)
        case DiscardTrain(entity=Minor() as minor) if minor not in trains.crowded(game):
            return 0.3 if action.train.symbol == game.upcoming[0].symbol and not trains.has_room(game, minor) else 0.002
        case BuyPower():
            return 3.0 * action.power
        case Par():
            return founding_appeal(game, action)
        case Bid() if action.company in bid_boxes.lots(game):
            return 1.5 if bid_boxes.BIDS[game] or game.turn > 1 else 100.0  # A game may end if nobody opens.
        case Bid() if _is_useless_charter(game, action):
            return 0.01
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
            if action.train.available_on and game.trains[buyer] and is_race_for_trains(game):
                return 0.1  # It brings no phase nearer.
            return 30.0 if not game.trains[buyer] or is_race_for_trains(game) else 1.5
        case ScrapTrain(entity=Operator() as operator) if is_race_for_trains(game) and not is_poor(game, operator):
            return 3.0
        case Dividend(entity=Operator() as operator) if action.kind != "payout" and is_race_for_trains(game):
            return 6.0 if is_poor(game, operator) else 0.05
        case Dividend(kind="withhold", entity=buyer) if BuyPower.type in game.rules.notation.kinds:
            return 2.0 if game.cash[buyer] < _CASH_FOR_POWER and game.phase is not game.rules.phases[-1] else 0.05
        case TakeLoan() if game.settings.must_buy_train == "never" and wants_a_train(game):
            return 10.0  # Nobody else will pay for one.
        case TakeLoan() | PayoffLoan() if is_race_for_trains(game):
            return 1.0 if isinstance(action, TakeLoan) else 0.1
        case Dividend(entity=Operator() as operator) if action.kind != "payout":
            return 1.0 if needs_savings(game, operator) else 0.05
    return _APPEAL.get(action.type, _USUAL_APPEAL)


def _is_first_charter(game: State, bid: Bid) -> bool:
    """Whether it opens the bidding for the right to start a corporation, for a player who has neither."""
    lot = bid.company
    is_charter = lot is not None and lot.id in game.rules.corporations and bid.price == game.terms[lot].value == 0
    return is_charter and not game.privates[bid.entity] and bid.entity not in map(game.owner.get, game.corporations)


def _is_useless_charter(game: State, bid: Bid) -> bool:
    """Whether it is for the right to start a corporation, and would leave too little to start it."""
    corporation = (
        game.rules.corporations.get(bid.company.id) if bid.company and not game.terms[bid.company].value else None
    )
    if corporation is None or corporation not in game.corporations or game.charter[corporation].type == "minor":
        return False
    lowest_par = min([cell.price for cell in operators.par_cells(game, corporation)], default=0)
    return game.cash[bid.entity] - bid.price < _SHARES_TO_START * lowest_par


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


def _is_investment(game: State, company: Company) -> bool:
    """Whether the bank sells a company for what it brings a player, and not to be sold on to a corporation."""
    if game.owner[company] is None and "COMPANY_SALE_FEE" in game.rules.constants:
        return True  # It has never been sold, and the shares may be waiting for that.
    return game.owner[company] is BANK and abilities.has(game, company, "shares", "no_buy")


def _is_fork(tile: Tile) -> bool:
    return len(tile.exits) > 2 and not tile.cities


def _is_becoming_a_maze(game: State) -> bool:
    """Many forks stall 18xx.games where it walks every trail once for each gauge or station, or through full cities."""
    if _SLOW_TO_TRACE.isdisjoint(game.rules.phases[-1].status):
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
