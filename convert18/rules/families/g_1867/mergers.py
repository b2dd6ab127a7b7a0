"""The merger round: a minor converts into a major, or merges into one with others that it is connected to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bundle,
    BuyShares,
    Cell,
    Convert,
    Corporation,
    DiscardTrainStep,
    Entity,
    Merge,
    Offers,
    Operator,
    Pass,
    RemoveToken,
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
    turns,
)
from convert18.mechanics import loans, merging, token_merging
from convert18.mechanics.dividends import is_minor
from convert18.rules.families.g_1867.national import TrainlessMajorStep
from convert18.rules.families.g_1867.starting import par_at_most

_MERGER_PHASES = ("3", "4", "5", "6", "7")
_MOST_MINORS = 10
_MOST_MINORS_OF_ONE_PLAYER = 6
_LOWEST_MERGED_PRICE = 100
_LAST_TOKEN_PRICE = 40

_GROUP = TurnVar[tuple[Corporation, ...]](())  # The minors that are to become a major.
_GROUP_IS_COMPLETE = TurnVar(False)
_NEW_MAJOR = TurnVar[Corporation | None](None)
_FOUNDERS = TurnVar[tuple[Entity, ...]](())  # They may still buy any number of its shares.
_INVESTORS = TurnVar[tuple[Entity, ...]](())  # They may still buy one.
_OFFER_TO_ALL_IS_DUE = TurnVar(False)


def merger_rules(book: Rulebook) -> None:
    steps = [
        TrainlessMajorStep(),
        token_merging.ReduceTokensStep(),
        BuyIntoMajorStep(),
        DiscardTrainStep(),
        MergeStep(),
    ]
    book.add_round(
        "merger",
        merging.MinorMergerRound(steps),
        after="operating",
        when=lambda game: game.phase.name in _MERGER_PHASES,
    )
    book.forbid(RemoveToken, _keep_two_hexes)
    book.after(token_merging.finish_reducing, _add_last_token)


def _partners(game: State, group: Sequence[Corporation]) -> list[Corporation]:
    """The minors that could join a group."""
    if len(group) == _MOST_MINORS:
        return []
    owners = Counter(game.owner[minor] for minor in group)
    return [
        other
        for other in {other: None for minor in group for other in merging.connected_operators(game, minor)}
        if isinstance(other, Corporation) and is_minor(game, other) and other not in group
        if owners[game.owner[other]] < _MOST_MINORS_OF_ONE_PLAYER
    ]


def _merged_price(game: State, group: Sequence[Corporation], major: Corporation) -> Cell:
    prices = [game.price[minor].price for minor in group]
    return par_at_most(game, major, max(_LOWEST_MERGED_PRICE, min(prices) + max(prices)))


def _could_find_president(game: State, group: Sequence[Corporation]) -> bool:
    """Each minor brings one share, so someone must have two minors or be able to buy a second share."""
    owners = [owner for minor in group if (owner := game.owner[minor])]
    price = _merged_price(game, group, merging.free_majors(game)[0]).price
    return len(set(owners)) < len(owners) or any(
        game.cash[owner] >= price
        and certificates.certificate_count(game, owner) < certificates.certificate_limit(game, owner)
        for owner in owners
    )


def _could_complete(game: State, group: Sequence[Corporation]) -> bool:
    return _could_find_president(game, group) or any(
        _could_complete(game, (*group, other)) for other in _partners(game, group)
    )


class MergeStep(Step):
    """A merge action names each minor that joins, and last the major that they become."""

    task = "convert or merge"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or _NEW_MAJOR[game]:
            return ()
        if _GROUP_IS_COMPLETE[game]:
            return (Merge,)
        assert isinstance(entity, Corporation)
        may_convert = not _GROUP[game] and "convert_range" in game.price[entity].types
        return (Merge, Pass, Convert) if may_convert else (Merge, Pass)

    def list_convert(self, game: State, minor: Entity) -> Iterator[Convert]:
        return self.workable(game, [Convert(minor)])

    def list_pass(self, game: State, minor: Entity) -> list[Pass]:
        return [Pass(minor)] if not _GROUP[game] or _could_find_president(game, _GROUP[game]) else []

    def list_merge(self, game: State, minor: Corporation) -> list[Merge]:
        majors, group = merging.free_majors(game), _GROUP[game] or (minor,)
        if _GROUP_IS_COMPLETE[game] or not majors:
            return [Merge(minor, major) for major in majors]
        return [Merge(minor, other) for other in _partners(game, group) if _could_complete(game, (*group, other))]

    def on_convert(self, game: State, action: Convert) -> None:
        assert isinstance(action.entity, Corporation)
        if not merging.free_majors(game):
            raise IllegalAction("no major is left to convert into")
        _GROUP[game], _GROUP_IS_COMPLETE[game] = (action.entity,), True

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if not _GROUP[game]:
            super().on_pass(game, action)
        elif _could_find_president(game, _GROUP[game]):
            _GROUP_IS_COMPLETE[game] = True
        else:
            raise IllegalAction("nobody could become the president of these minors' merger")

    def on_merge(self, game: State, action: Merge) -> None:
        minor, other = action.entity, action.corporation
        assert isinstance(minor, Corporation)
        if other is None or Merge(minor, other) not in self.list_merge(game, minor):
            wanted = "an unstarted major" if _GROUP_IS_COMPLETE[game] else "a connected minor that it could merge with"
            raise IllegalAction(f"{minor} must name {wanted}")
        if not _GROUP_IS_COMPLETE[game]:
            _GROUP[game] = group = (*(_GROUP[game] or (minor,)), other)
            _GROUP_IS_COMPLETE[game] = not _partners(game, group)
            game.note("{} joins the merger", other)
            return
        group, _NEW_MAJOR[game] = _GROUP[game], other
        merging.take_place_in_order(game, other, group)
        if len(group) == 1:
            _convert(game, minor, other)
        else:
            _merge(game, market.by_share_price(game, group), other)


def _convert(game: State, minor: Corporation, major: Corporation) -> None:
    owner, *others = turns.clockwise_from(game, game.owner[minor])
    market.set_par(game, major, par_at_most(game, major, game.price[minor].price))
    trading.buy(game, owner, Bundle.of(major, certificates.held(game, major, major)[0]), 0)
    _absorb(game, minor, major)
    _FOUNDERS[game], _INVESTORS[game] = (owner,), tuple(others)


def _merge(game: State, minors: Sequence[Corporation], major: Corporation) -> None:
    owners = [owner for minor in minors if (owner := game.owner[minor])]
    market.set_par(game, major, _merged_price(game, minors, major))
    game.started |= {major}
    for minor, owner in zip(minors, owners, strict=True):
        if not _complete_presidency(game, owner, major):
            trading.buy(game, owner, Bundle.of(major, certificates.held(game, major, major)[-1]), 0)
        token_merging.lift_duplicates(game, major, minors)
        _absorb(game, minor, major)
    if token_merging.must_reduce(game, major, ()):
        token_merging.merge_tokens(game, major, ())
    _FOUNDERS[game] = tuple(player for player in turns.clockwise_from(game, owners[0]) if player in owners)
    _OFFER_TO_ALL_IS_DUE[game] = True
    _offer_to_all_if_due(game, major)


def _complete_presidency(game: State, player: Entity, major: Corporation) -> bool:
    """The first player who is due a second share swaps their first for the president's certificate."""
    first, own = certificates.held(game, major, major)[0], certificates.held(game, player, major)
    if not (first.president and own):
        return False
    certificates.hand_over(game, own, player, major)
    trading.buy(game, player, Bundle.of(major, first), 0)
    return True


def _absorb(game: State, minor: Corporation, major: Corporation) -> None:
    loans.transfer(game, minor, major)
    merging.absorb(game, major, minor)


def _keep_two_hexes(game: State, action: RemoveToken) -> str | None:
    hexes = [game.placed[token].hex for token in token_merging.placed_tokens(game, token_merging.REDUCING[game])]
    is_needed = len(set(hexes)) == 2 and hexes.count(action.city.hex) == 1
    return f"{action.entity} must keep stations on two hexes" if is_needed else None


def _add_last_token(game: State, major: Operator, others: Sequence[Operator]) -> None:
    stations.add_token(game, major, _LAST_TOKEN_PRICE)


def _share_for(game: State, player: Entity, major: Corporation) -> Bundle | None:
    """The share of the new major that a player could buy."""
    for cert in certificates.held(game, major, major):
        if not cert.president:
            share = Bundle.of(major, cert)
            affordable = certificates.price_of(game, share) <= game.cash[player]
            return share if affordable and not trading.gain_objection(game, player, share, False) else None
    return None


def _buyers(game: State, major: Corporation) -> Iterator[Entity]:
    return (player for player in (*_FOUNDERS[game], *_INVESTORS[game]) if _share_for(game, player, major))


def _offer_to_all_if_due(game: State, major: Corporation) -> None:
    """Once the founders of a merger have done, everyone may buy one share."""
    if _OFFER_TO_ALL_IS_DUE[game] and not any(_buyers(game, major)):
        if game.owner[major] is None:
            raise IllegalAction(f"someone must buy a second share of {major}, to become its president")
        _OFFER_TO_ALL_IS_DUE[game], _FOUNDERS[game] = False, ()
        _INVESTORS[game] = turns.clockwise_from(game, game.owner[major])


def _strike_off(game: State, player: Entity) -> None:
    for queue in (_FOUNDERS, _INVESTORS):
        queue[game] = tuple(other for other in queue[game] if other is not player)


class BuyIntoMajorStep(Step):
    task = "buy shares of the new major"

    @override
    def is_active(self, game: State) -> bool:
        return _NEW_MAJOR[game] is not None

    def major(self, game: State) -> Corporation:
        major = _NEW_MAJOR[game]
        assert major
        return major

    @override
    def actor(self, game: State) -> Entity | None:
        return next(_buyers(game, self.major(game)), None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyShares, Pass) if entity is self.actor(game) else ()

    def list_buy_shares(self, game: State, player: Entity) -> list[BuyShares]:
        share = _share_for(game, player, self.major(game))
        return [BuyShares(player, share)] if share else []

    def list_pass(self, game: State, player: Entity) -> Iterator[Pass]:
        return self.workable(game, [Pass(player)])

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        player, major = action.entity, self.major(game)
        share = issues.one_of(game, action.shares, [each.shares for each in self.list_buy_shares(game, player)])
        price = certificates.price_of(game, share)
        if _complete_presidency(game, player, major):
            money.pay(game, player, price, major)
            certificates.hand_over(game, share.certs, major, major)  # It goes to the bottom of the pile.
        else:
            trading.buy(game, player, share, price)
        if player not in _FOUNDERS[game] or not _share_for(game, player, major):
            _strike_off(game, player)
        _offer_to_all_if_due(game, major)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        player = action.entity
        game.note("{} buys no more of {}", player, self.major(game))
        _strike_off(game, player)
        _offer_to_all_if_due(game, self.major(game))
        if self.actor(game) is player:  # Nobody is asked again straight after passing.
            _strike_off(game, player)
