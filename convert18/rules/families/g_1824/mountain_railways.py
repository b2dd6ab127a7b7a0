"""A mountain railway is exchanged for a share of a regional railway: by choice at first, and then by force."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Company,
    Entity,
    GameVar,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    certificates,
    companies,
    override,
    trading,
)
from convert18.rules.families.g_1837.railways import is_mountain_railway

_DUE = GameVar[tuple[Company, ...]](())  # Those that must be exchanged or given up before play goes on.


def exchanged_for_shares(book: Rulebook) -> None:
    book.use_steps(ForcedMountainRailwayExchange=ForcedExchange)
    book.on_event("close_mountain_railways", _call_in)


def exchanges(game: State, company: Company) -> list[BuyShares]:
    """An ordinary share of any regional railway, started or not."""
    named = {name for ability in game.abilities[company] if ability.kind == "exchange" for name in ability.corporations}
    return [
        BuyShares(company, bundle._replace(share_price=0))
        for regional in game.corporations
        if regional.id in named
        for holder in (regional, POOL)
        for bundle in certificates.one_of_each_size(game, holder, regional)
        if not bundle.presidents_cert
    ]


def exchange(game: State, company: Company, bundle: Bundle) -> None:
    offered = [(each.shares.corporation, each.shares.holder, each.shares.percent) for each in exchanges(game, company)]
    wanted, owner = (bundle.corporation, bundle.holder, bundle.percent), game.owner[company]
    if not owner or wanted not in offered or bundle.change_due or not bundle.certs[0].buyable:
        raise IllegalAction(f"{company} is exchanged for one ordinary share of a regional railway, from the bank")
    game.note("{} exchanges {}", owner, company)
    trading.buy(game, owner, bundle, 0)
    companies.close(game, company)


def _call_in(game: State) -> None:
    _DUE[game] = tuple(each for each in game.companies if game.owner[each] and is_mountain_railway(game, each))


class ForcedExchange(Step):
    """In the order of their numbers, each is exchanged or given up."""

    task = "exchange a mountain railway"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_DUE[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[_DUE[game][0]]

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return _DUE[game][0], *super().candidates(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyShares,) if entity is _DUE[game][0] else (Pass,) if entity is self.actor(game) else ()

    def list_buy_shares(self, game: State, company: Company) -> list[BuyShares]:
        return exchanges(game, company)

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        exchange(game, _DUE[game][0], action.shares)
        _DUE[game] = _DUE[game][1:]

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        companies.close(game, _DUE[game][0])
        _DUE[game] = _DUE[game][1:]
