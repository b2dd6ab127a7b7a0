"""What the heuristic player expects of trains, corporations and private companies."""

from __future__ import annotations

from convert18.kit import Company, Corporation, Entity, Operator, State, Train, certificates, depot, trains

_FIRST_YIELD = 0.1  # Of its price, what a share earns in a round before there is a run to go by.
_PRICE_RISE = 0.05  # Of its price, what a share gains with each dividend.
_ROUNDS_OF_INCOME = 4  # How long a private company is expected to pay.
_TRAINS_AHEAD = 3  # How far into the depot it looks.
_GIFT_SHARE = 45  # What a share that comes with a private company adds to it.


def next_train_price(game: State) -> int:
    return depot.min_price(game)


def is_permanent(game: State, train: Train) -> bool:
    model = trains.model(game, train)
    return not model.rusts_on and not model.obsolete_on


def is_doomed(game: State, train: Train) -> bool:
    """Whether it rusts within the next few trains to be sold, or ever, once the next is one that lasts."""
    if not is_permanent(game, train) and game.upcoming and is_permanent(game, game.upcoming[0]):
        return True
    model = trains.model(game, train)
    fatal = {str(cause) for cause in (*model.rusts_on, *model.obsolete_on)}
    return train in game.obsolete or any(coming.symbol in fatal for coming in game.upcoming[:_TRAINS_AHEAD])


def permanent_is_near(game: State) -> bool:
    return any(is_permanent(game, train) for train in game.upcoming[:_TRAINS_AHEAD])


def needs_train(game: State, operator: Operator) -> bool:
    """Whether it has no train, or will soon have none."""
    return all(is_doomed(game, train) for train in game.trains[operator])


def shortfall(game: State, operator: Operator) -> int:
    """What its treasury lacks for a train that it needs."""
    return max(next_train_price(game) - game.cash[operator], 0) if needs_train(game, operator) else 0


def spare_cash(game: State, operator: Operator) -> int:
    """What it can spend and still buy a train that it needs."""
    return game.cash[operator] - (next_train_price(game) if needs_train(game, operator) else 0)


def presidencies(game: State, player: Entity) -> list[Corporation]:
    return [each for each in game.corporations if game.owner[each] is player]


def is_failing(game: State, corporation: Corporation) -> bool:
    """Whether it has operated, and has neither a train nor the money for one."""
    return corporation in game.last_run and not game.trains[corporation] and shortfall(game, corporation) > 0


def share_income(game: State, corporation: Corporation, holder: Entity) -> float:
    """What one share should gain in an operating round, from its dividend and its price."""
    price, run = certificates.price_per_share(game, corporation, holder), game.last_run.get(corporation)
    if is_failing(game, corporation):
        return -_PRICE_RISE * price
    if run is None or not game.trains[corporation]:
        return _FIRST_YIELD * price
    dividend = run.takings.revenue / game.charter[corporation].total_shares
    if not dividend:  # It had no train then, or it has no route.
        return _FIRST_YIELD * price if run.ordinal == 1 or not needs_train(game, corporation) else 0
    income = dividend + _PRICE_RISE * price
    if run.dividend == "withhold" and game.owner[corporation] is not holder:
        income /= 2
    return income / 2 if needs_train(game, corporation) else income


def company_worth(game: State, company: Company) -> float:
    """Its income for a while, what a corporation may then pay for it, and any shares that come with it."""
    terms = game.terms[company]
    gifts = sum(ability.kind == "shares" for ability in game.abilities[company])
    resale = (terms.value + max(terms.max_price, terms.value)) / 2
    return max(terms.value, terms.min_bid, 0.6 * resale + _ROUNDS_OF_INCOME * terms.revenue / 2 + _GIFT_SHARE * gifts)
