"""A southern major takes minors over for their share price and one share. Those that are left close in phase 5."""

from convert18.kit import (
    BANK,
    Bundle,
    BuyCompany,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Merge,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SpecialBuy,
    State,
    Step,
    Train,
    TurnVar,
    as_operator,
    certificates,
    closing,
    depot,
    events,
    money,
    override,
    refuse_if,
    stations,
    trading,
    trains,
)
from convert18.mechanics import merging, token_merging
from convert18.mechanics.dividends import is_minor
from convert18.rules.g_18_esp import homes, regions, stock, tenders

_TARGET = TurnVar[Operator | None](None)
_UNCOUNTED = GameVar[frozenset[Operator]](frozenset())  # The site counts their trains again when any is next bought.

_ON_THE_MAP, _ON_THE_CHARTER = "map", "charter"


def add_to(book: Rulebook) -> None:
    book.use_steps(Acquire=TakeoverStep)
    book.adjust(trains.must_discard, lambda game, operator, must: must and operator not in _UNCOUNTED[game])
    book.after(depot.remove, _count_trains_again)
    book.forbid(BuyCompany, lambda game, purchase: _promised_cash_objection(game, purchase.entity, purchase.prices[-1]))
    book.forbid(SpecialBuy, lambda game, purchase: _promised_cash_objection(game, purchase.entity, purchase.cost))
    book.on_event("minors_stop_operating", _close_minors)


class TakeoverStep(Step):
    """The site waits here for every corporation's pass. The choice says whether the major takes the minor's station."""

    task = "take a minor over"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Corporation) or entity is not self.actor(game):
            return ()
        return (Choose,) if _TARGET[game] else (Merge, Pass)

    def list_merge(self, game: State, major: Corporation) -> list[Merge]:
        is_sold_out = sum(certificates.player_stakes(game, major).values()) == 100
        if is_sold_out or is_minor(game, major) or regions.is_northern(game, major) or not stock.south_is_open(game):
            return []
        minors = (each for each in game.corporations if is_minor(game, each) and each in game.last_run)
        return [Merge(major, corporation=minor) for minor in minors if game.price[minor].price <= game.cash[major]]

    def on_merge(self, game: State, action: Merge) -> None:
        assert isinstance(action.entity, Corporation)
        refuse_if(None if action in self.list_merge(game, action.entity) else f"{action.entity} cannot take that over")
        _TARGET[game] = action.corporation
        game.note("{} is taking {} over", action.entity, action.corporation)

    def list_choose(self, game: State, major: Operator) -> list[Choose]:
        minor = as_operator(_TARGET[game])
        home, own = stations.cities_of(game, minor)[0], stations.cities_of(game, major)
        has_room = stations.next_token(game, major) and all(city.hex is not home.hex for city in own)
        may_stay = has_room and not _shares_its_home(game, minor)
        return [Choose(major, _ON_THE_CHARTER), *[Choose(major, _ON_THE_MAP)] * bool(may_stay)]

    def on_choose(self, game: State, action: Choose) -> None:
        major, minor = action.entity, as_operator(_TARGET[game])
        assert isinstance(major, Corporation)
        refuse_if(None if action in self.list_choose(game, major) else f"{major} cannot put the station there")
        _take_over(game, major, minor, keep_station=action.choice == _ON_THE_MAP)
        _TARGET[game] = None


def _promised_cash_objection(game: State, major: Entity, price: int) -> str | None:
    minor = _TARGET[game]
    return (
        f"{major} must first pay for {minor}" if minor and game.cash[major] - price < game.price[minor].price else None
    )


def _shares_its_home(game: State, minor: Operator) -> bool:
    """Whether a major in the game starts in the very same city."""
    home = homes.city_in_madrid(game, minor)
    return home is not None and any(
        homes.city_in_madrid(game, each) is home for each in game.corporations if each is not minor
    )


def _take_over(game: State, major: Corporation, minor: Operator, *, keep_station: bool) -> None:
    owner, price, token = game.owner[minor], game.price[minor].price, game.tokens[minor][0]
    city, spare = game.placed[token], stations.next_token(game, major)
    assert owner
    money.pay(game, major, price, owner)
    game.note("{} pays {} {:$} for {}", major, owner, price, minor)
    closing.announce_merger(game, major, minor)
    merging.hand_over_assets(game, minor, major)
    _UNCOUNTED[game] |= {major}
    trains.recount(game)
    if keep_station and spare:
        token_merging.exchange(game, token, spare)
    for cert in certificates.in_ipo(game, major)[-1:]:
        game.tell(events.SharesBought(owner, major, cert.percent, major, 0))
        trading.transfer(game, Bundle.of(major, cert), owner)
    if minor in tenders.OWNERS[game]:
        tenders.give(game, major)
    merging.retire(game, minor)
    if len(game.slots[city]) > city.printed.slots and None in game.slots[city]:
        free = game.slots[city].index(None)  # A home token that was squeezed in moves to the printed slot.
        game.slots[city] = (*game.slots[city][:free], *game.slots[city][free + 1 :])


def _count_trains_again(game: State, train: Train) -> None:
    _UNCOUNTED[game] = frozenset()
    trains.recount(game)


def _close_minors(game: State) -> None:
    for minor in [each for each in game.corporations if is_minor(game, each)]:
        if minor in game.last_run and (owner := game.owner[minor]):
            money.pay(game, BANK, game.price[minor].price, owner)
            game.note("{} gets {:$} for {}", owner, game.price[minor].price, minor)
        game.tell(events.OperatorClosed(minor, game.cash[minor]))
        money.surrender_cash(game, minor)
        game.unbuyable |= set(game.trains[minor])
        merging.retire(game, minor)
