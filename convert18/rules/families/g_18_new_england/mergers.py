"""The merger round: a minor converts into a major, or merges into one with another of its owner's."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    IPO,
    Bundle,
    BuyShares,
    Cell,
    Convert,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    TurnVar,
    certificates,
    issues,
    market,
    money,
    override,
    stations,
    trading,
)
from convert18.mechanics import merging, token_merging
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_18_new_england.founding import is_green

_MINORS = TurnVar[tuple[Corporation, ...]](())  # Those that are to become a major.
_NEW_MAJOR = TurnVar[Corporation | None](None)


def merger_rules(book: Rulebook) -> None:
    steps = [token_merging.ReduceTokensStep(), FormMajorStep(), BuyIntoMajorStep()]
    book.add_round("merger", merging.MinorMergerRound(steps), after="operating", when=is_green)


def _partners(game: State, minor: Corporation) -> list[Corporation]:
    return [
        other
        for other in merging.connected_operators(game, minor, or_same_hex=True)
        if isinstance(other, Corporation) and is_minor(game, other) and game.owner[other] is game.owner[minor]
    ]


def _par_cell(game: State, minors: Sequence[Corporation]) -> Cell:
    """The minors' prices together, rounded down, but at least the lowest par price."""
    cells, total = game.rules.market.par_cells, sum(game.price[minor].price for minor in minors)
    return next((cell for cell in cells if cell.price <= total), cells[-1])


def _top_up(game: State, minors: Sequence[Corporation]) -> int:
    """What the minors' value falls short of the president's certificate by. Their owner pays it."""
    return 2 * max(0, _par_cell(game, minors).price - sum(game.price[minor].price for minor in minors))


def _form_major(game: State, minors: Sequence[Corporation], major: Corporation) -> None:
    owner, top_up = game.owner[minors[0]], _top_up(game, minors)
    assert owner
    merging.take_place_in_order(game, major, minors)
    market.set_par(game, major, _par_cell(game, minors))
    trading.buy(game, owner, Bundle.of(IPO, certificates.in_ipo(game, major)[0]), 0)
    if top_up:
        money.pay(game, owner, top_up, major)
        game.note("{} pays {} the {:$} that the presidency is worth over the minor", owner, major, top_up)
    home, second, *_ = game.tokens[major]
    stations.reprice(game, home, second.price)  # In case it is given up, and placed again.
    for minor in minors:
        merging.absorb(game, major, minor)
    token_merging.merge_tokens(game, major, ())


class FormMajorStep(Step):
    """First `convert`, or a `merge` that names the other minor; then a `merge` that names the major."""

    task = "convert or merge"

    def can_convert(self, game: State, minor: Corporation) -> bool:
        owner = game.owner[minor]
        return bool(owner and merging.free_majors(game) and game.cash[owner] >= _top_up(game, [minor]))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not isinstance(entity, Corporation):
            return ()
        if _MINORS[game]:
            return (Merge,)
        return (Merge, Pass, Convert) if self.can_convert(game, entity) else (Merge, Pass)

    def list_merge(self, game: State, minor: Corporation) -> list[Merge]:
        majors = merging.free_majors(game)
        return [Merge(minor, other) for other in (majors if _MINORS[game] or not majors else _partners(game, minor))]

    def on_convert(self, game: State, action: Convert) -> None:
        assert isinstance(action.entity, Corporation)
        _MINORS[game] = (action.entity,)
        game.note("{} is to convert into a major", action.entity)

    def on_merge(self, game: State, action: Merge) -> None:
        minor, other = action.entity, action.corporation
        assert isinstance(minor, Corporation)
        if other is None or Merge(minor, other) not in self.list_merge(game, minor):
            wanted = "an unstarted major" if _MINORS[game] else "a connected minor with the same owner"
            raise IllegalAction(f"{minor} must name {wanted}")
        if _MINORS[game]:
            _form_major(game, _MINORS[game], other)
            _NEW_MAJOR[game] = other
            self.finish(game)
        else:
            _MINORS[game] = (minor, other)
            game.note("{} is to merge with {}", minor, other)


class BuyIntoMajorStep(Step):
    """The new president alone may buy shares, as many as the limits allow."""

    task = "buy shares of the new major"

    @override
    def actor(self, game: State) -> Entity | None:
        major = _NEW_MAJOR[game]
        return game.owner[major] if major else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyShares, Pass) if entity is self.actor(game) and self.list_buy_shares(game, entity) else ()

    def list_buy_shares(self, game: State, president: Entity) -> list[BuyShares]:
        major = _NEW_MAJOR[game]
        return [
            BuyShares(president, share)
            for share in (certificates.one_of_each_size(game, IPO, major) if major else ())
            if certificates.price_of(game, share) <= game.cash[president]
            if not trading.gain_objection(game, president, share, False)
        ]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        share = issues.one_of(game, action.shares, [each.shares for each in self.list_buy_shares(game, action.entity)])
        trading.buy(game, action.entity, share, certificates.price_of(game, share))
