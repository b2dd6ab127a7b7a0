"""When a minor may be exchanged for a share, and the leave of a rival president that this may need."""

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Choose,
    Corporation,
    Entity,
    Offers,
    Player,
    RoundVar,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    certificates,
    issues,
    override,
    reach,
    stations,
    stock_turn,
    turns,
)
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.receivership import has_president
from convert18.rules.g_18_ardennes import concessions, takeover
from convert18.rules.g_18_ardennes.growth import CONVERTED, PresidentBuysStep

_REQUEST = RoundVar[tuple[Corporation, Bundle] | None](None)
_REFUSED = RoundVar[frozenset[tuple[Corporation, Corporation]]](frozenset())  # Each a minor and a public company.
_ANSWERS = ("approve", "deny")


def minors_become_shares(book: Rulebook) -> None:
    book.use_steps(
        Exchange=MinorExchangeStep,
        ExchangeApproval=ApprovalStep,
        DeclineTokens=takeover.DeclineStationsStep,
        DeclineTrains=takeover.DeclineTrainsStep,
        DeclineForts=takeover.DeclineFortsStep,
    )


def _minors_of(game: State, player: Entity | None) -> list[Corporation]:
    """Those that are worth something."""
    owned = (each for each in game.corporations if game.owner[each] is player and each in game.price)
    return [each for each in owned if is_minor(game, each) and game.price[each].price]


def _majors(game: State) -> list[Corporation]:
    return [each for each in game.corporations if each in game.started and not is_minor(game, each)]


def could_afford_one(game: State, player: Entity) -> bool:
    """Whether a player could raise the price of some exchange, connected or not."""
    minors = _minors_of(game, player)
    prices = [
        game.price[major].price
        for major in (_majors(game) if minors else ())
        if certificates.held(game, major, major) or certificates.held(game, POOL, major)
    ]
    return bool(prices) and min(prices) <= concessions.means(game, player) + 2 * max(
        game.price[each].price for each in minors
    )


def _is_connected(game: State, minor: Corporation, major: Corporation) -> bool:
    hexes = [city.hex for city in stations.cities_of(game, major)]
    return any(city.hex in hexes or city in reach.of(game, major).stops for city in stations.cities_of(game, minor))


def _shares_open_to(game: State, minor: Corporation, major: Corporation) -> list[Bundle]:
    """A rival's market shares are open only once the treasury's are not."""
    treasury, market = (
        [each for each in certificates.one_of_each_size(game, holder, major) if not each.presidents_cert]
        for holder in (major, POOL)
    )
    if not has_president(game, major) or (minor, major) in _REFUSED[game]:
        return market
    return [*treasury, *market] if game.owner[minor] is game.owner[major] else treasury or market


class MinorExchangeStep(Step):
    """In place of a purchase in a stock round, or after a conversion. Game files have the minor buy the share."""

    blocks = False

    @override
    def candidates(self, game: State) -> list[Corporation]:
        if game.round.kind == "stock" or CONVERTED[game]:
            step = turns.waiting_step(game)
            if isinstance(step, StockTurnStep | PresidentBuysStep) and (player := step.actor(game)):
                return [] if concessions.held_by(game, player) else _minors_of(game, player)
        return []

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyShares,) if isinstance(entity, Corporation) and entity in self.candidates(game) else ()

    def list_buy_shares(self, game: State, minor: Corporation) -> list[BuyShares]:
        cash, converted = game.cash[game.owner[minor] or minor], CONVERTED[game]
        return [
            BuyShares(minor, bundle)
            for major in ([converted] if converted else _majors(game))
            if takeover.surcharge(game, minor, game.price[major]) <= cash
            for bundle in _shares_open_to(game, minor, major)
            if _is_connected(game, minor, major)
        ]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        minor, bundle = action.entity, action.shares
        major = bundle.corporation
        assert isinstance(minor, Corporation)
        if major not in _majors(game) or bundle.holder not in (major, POOL):
            raise IllegalAction("a minor is exchanged for a share of a public company, from its treasury or the market")
        if not game.trusting:
            if not _is_connected(game, minor, major):
                raise IllegalAction(f"{major} has no route to a station of minor {minor}")
            shares = [each.shares for each in self.list_buy_shares(game, minor)]
            if (minor, major) in _REFUSED[game]:  # One may ask again. That is not listed, so that every turn ends.
                shares += certificates.one_of_each_size(game, major, major)
            issues.one_of(game, bundle, shares)
        president = game.owner[major]
        is_rivals = isinstance(president, Player) and president is not game.owner[minor]
        if is_rivals and bundle.holder is major and major in game.last_run:
            game.note(
                "{} asks {} for a share of {} in exchange for minor {}", game.owner[minor], president, major, minor
            )
            _REQUEST[game] = (minor, bundle)
            return
        takeover.exchange(game, minor, bundle, may_decline=True)
        if game.round.kind == "stock":
            stock_turn.TRADES[game] += (action,)


class ApprovalStep(Step):
    """As on the site, an exchange that had to be approved does not use up the player's turn."""

    task = "approve or deny the exchange"

    @override
    def is_active(self, game: State) -> bool:
        return _REQUEST[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        request = _REQUEST[game]
        return request[1].corporation if request else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, major: Entity) -> list[Choose]:
        return [Choose(major, answer) for answer in _ANSWERS]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice not in _ANSWERS:
            raise IllegalAction(f"the answer is {' or '.join(_ANSWERS)}")
        request, _REQUEST[game] = _REQUEST[game], None
        assert request
        minor, bundle = request
        if action.choice == "approve":
            takeover.exchange(game, minor, bundle, may_decline=True)
        else:
            game.note("{} refuses to take minor {}", bundle.corporation, minor)
            _REFUSED[game] |= {(minor, bundle.corporation)}
