"""The national railway has no president and no money. It grows by a station and a share for each unwanted minor."""

from collections.abc import Sequence

from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Company,
    Corporation,
    Direction,
    DiscardTrain,
    Entity,
    GameVar,
    Operator,
    Player,
    Rulebook,
    State,
    TokenStep,
    Train,
    TurnVar,
    buying,
    certificates,
    companies,
    construction,
    depot,
    events,
    market,
    opening,
    operators,
    override,
    payouts,
    presidency,
    progress,
    seats,
    stations,
    stock_round,
    trading,
    trains,
    turns,
)
from convert18.mechanics import shut_out
from convert18.mechanics.dividends import Moves
from convert18.rules.families.g_1822 import boxes, cubes, fleet
from convert18.rules.families.g_1822.cards import minor_of, phase_number

FOR_SALE = GameVar(False)  # Whether the national's privatisation has been announced.
BUILDERS_DONE = TurnVar(0)  # How many shareholders have laid track for the national.
_SYMBOL = "NDEM"
_FOUNDING_MINORS = ("M14", "M15", "M17")  # The one that would come up first is the national's from the start.
_PAR_PRICE = 100


def national_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _found)
    book.replace(boxes.settle_unsold_minors, _take_the_unsold)

    book.adjust(presidency.contenders, lambda game, corporation, usual: {} if is_national(corporation) else usual)
    book.adjust(presidency.can_dump, _freely_in_a_stock_round)
    book.adjust(trading.gain_objection, _no_certificate_limit)
    book.adjust(certificates.fits_in_pool, lambda game, bundle, usual: usual or is_national(bundle.corporation))
    book.adjust(trading.price_drop, _no_drop)
    book.adjust(stock_round.is_sold_out, lambda game, corporation, usual: usual and not is_national(corporation))
    book.after_taking(BuyShares, _note_sale)

    book.adjust(operators.operating_order, _last_until_it_is_for_sale)
    book.adjust(seats.decider_for, _a_shareholder_decides)
    book.adjust(companies.for_sale, lambda game, buyer, usual: [] if is_national(buyer) else usual)
    book.round("operating").only_if(TokenStep, lambda game, operator: not is_national(operator))
    book.adjust(payouts.dividend_kinds, lambda game, operator, usual: ("payout",) if is_national(operator) else usual)
    book.adjust(payouts.price_moves, _a_step_for_each_multiple)
    book.adjust(buying.must_buy_train, lambda game, operator, usual: usual and not is_national(operator))
    book.after_taking(DiscardTrain, _scrap)


def is_national(entity: Entity) -> bool:
    return entity.id == _SYMBOL and isinstance(entity, Corporation)


def railway(game: State) -> Corporation:
    return game.rules.corporations[_SYMBOL]


def shareholders(game: State) -> list[Player]:
    """In the order of play."""
    return [player for player in game.players if certificates.percent_held(game, player, railway(game))]


def _found(game: State) -> None:
    national = railway(game)
    certificates.reprint(game, national, lambda cert: cert._replace(weight=0))
    certificates.hand_over(game, certificates.held(game, national, national), national, POOL)
    market.set_par(game, national, next(cell for cell in game.rules.market.par_cells if cell.price == _PAR_PRICE))
    game.owner[national] = POOL
    game.started |= {national}
    game.floated |= {national}
    _absorb(game, next(card for card in game.companies if card.id in _FOUNDING_MINORS))


def _absorb(game: State, card: Company) -> None:
    national, minor = railway(game), minor_of(game, card)
    game.note("{} takes the place of {}, and has one more share in the market", national, minor)
    for city in game.laid[game.rules.hexes[game.charter[minor].homes[0]]].cities:
        if stations.reserved_slot(game, city, minor) is not None:
            stations.release_reservation(game, city, minor)
            if city not in stations.cities_of(game, national):
                stations.place(game, stations.next_token(game, national) or stations.add_token(game, national), city)
    certificates.create(game, POOL, national, [game.charter[national].share_percent], weight=0)
    shut_out.look_again(game)
    boxes.discard_minor(game, card)


def _take_the_unsold(game: State, cards: Sequence[Company], in_first_box: Company | None) -> None:
    """The trains that 1822 would export go to the national, and so does the minor in the first box."""
    for _ in cards:
        if game.upcoming[0].symbol == fleet.LOCAL:
            _take_train(game, game.upcoming[0])
    if in_first_box and in_first_box in cards:
        if FOR_SALE[game]:
            boxes.discard_minor(game, in_first_box)
        else:
            _take_train(game, game.upcoming[0])
            _absorb(game, in_first_box)


def _take_train(game: State, train: Train) -> None:
    """If it then has too many, the oldest go."""
    national = railway(game)
    if train.symbol == fleet.LOCAL and phase_number(game) > 1:
        game.train_models[train] = train.models[fleet.UPGRADED]
    depot.give(game, train, national)
    game.note("{} is given a {} train", national, trains.model(game, train).name)
    progress.train_enters_play(game, train, national)
    for oldest in game.trains[national][: -trains.limit(game, national)]:
        game.tell(events.TrainDiscarded(national, trains.model(game, oldest).name))
        depot.rust(game, oldest)


def _scrap(game: State, action: DiscardTrain) -> None:
    if is_national(action.entity):
        depot.rust(game, action.train)


def _freely_in_a_stock_round(game: State, bundle: Bundle, usual: bool) -> bool:
    """In an emergency, the site takes the national's first certificate for a president's."""
    return usual or (is_national(bundle.corporation) and game.round.kind == "stock")


def _no_drop(game: State, sale: Bundle, _: bool, usual: tuple[Direction, int]) -> tuple[Direction, int]:
    return ("left", 0) if is_national(sale.corporation) else usual


def _no_certificate_limit(game: State, buyer: Entity, bundle: Bundle, _: bool, usual: str | None) -> str | None:
    if not is_national(bundle.corporation) or bundle.holder is not POOL:
        return usual
    stake = certificates.percent_held(game, buyer, bundle.corporation) + bundle.percent
    is_allowed = certificates.may_hold(game, buyer, bundle.corporation, stake)
    return None if is_allowed else "that would pass the limit on holdings in one corporation"


def _note_sale(game: State, action: BuyShares) -> None:
    boxes.ANYTHING_SOLD[game] = True


def _last_until_it_is_for_sale(game: State, usual: list[Operator]) -> list[Operator]:
    return sorted(usual, key=lambda operator: is_national(operator) != FOR_SALE[game])


def _a_shareholder_decides(game: State, entity: Entity, usual: Player) -> Player:
    """Each lays track in turn. All else is for the first of them or, with none, for whoever has priority."""
    if not is_national(entity):
        return usual
    is_building = game.operator is entity and isinstance(turns.waiting_step(game), SharedTrackStep)
    return (shareholders(game) or game.players)[BUILDERS_DONE[game] if is_building else 0]


def _a_step_for_each_multiple(game: State, operator: Operator, paid_out: int, usual: Moves) -> Moves:
    return [("right", paid_out // game.price[operator].price)] if paid_out and is_national(operator) else usual


class SharedTrackStep(cubes.CubeTrackStep):
    """The operator lays its tiles. For the national, each shareholder has a turn's lays."""

    @override
    def can_lay(self, game: State, operator: Operator) -> bool:
        has_builder = not is_national(operator) or BUILDERS_DONE[game] < len(shareholders(game))
        return has_builder and super().can_lay(game, operator)

    @override
    def finish(self, game: State) -> None:
        if is_national(turns.current(game)) and BUILDERS_DONE[game] + 1 < len(shareholders(game)):
            BUILDERS_DONE[game] += 1
            construction.LAYS_USED[game] = construction.UPGRADES_MADE[game] = 0
            construction.LAID_HEXES[game] = ()
        else:
            super().finish(game)
