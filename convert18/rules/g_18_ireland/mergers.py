"""The merger round: any shareholder may propose that connected minors become a major, and their shares vote on it."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    Cell,
    Choose,
    CirclingRound,
    Corporation,
    DiscardTrainStep,
    Entity,
    Merge,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Step,
    TurnVar,
    certificates,
    market,
    override,
    reach,
    seats,
    stations,
    trading,
    turns,
)
from convert18.mechanics import merging
from convert18.mechanics.dividends import is_minor

_FOR, _AGAINST = "for", "against"

_PROPOSED = RoundVar[frozenset[frozenset[Corporation]]](frozenset())  # None may be put to the vote twice.
_MINORS = TurnVar[tuple[Corporation, ...]](())  # Those in this turn's proposal.
_VOTERS = TurnVar[tuple[Entity, ...]](())  # Those who have yet to vote on it.
_MARGIN = TurnVar(0)  # The votes for it, less those against.
_IS_CARRIED = TurnVar(False)
# The site finds one minor's connections, and takes them to be those of each minor among them, for the rest of the turn.
_NETWORKS = TurnVar[tuple[tuple[Corporation, ...], ...]](())


def merger_rules(book: Rulebook) -> None:
    steps = [DiscardTrainStep(), VoteStep(), ProposeStep()]
    book.add_round("merger", ProposalRound(steps), after="operating", when=_is_due)
    book.adjust(seats.counterparty, seats.imposed(Merge))


class ProposalRound(CirclingRound):
    title = "Merger round"


def _is_due(game: State) -> bool:
    return game.phase.index > 0 and game.round_number == game.set_length


def _shares(game: State, holder: Entity, minors: Sequence[Corporation]) -> int:
    return sum(certificates.shares_held(game, holder, minor) for minor in minors)


def _shareholders(game: State, minors: Sequence[Corporation]) -> list[Entity]:
    """From the player whose turn it is."""
    seated: list[Entity] = list(game.players)
    seat = seated.index(turns.current(game))
    return [player for player in (*seated[seat:], *seated[:seat]) if _shares(game, player, minors)]


def _merged_price(game: State, minors: Sequence[Corporation]) -> Cell:
    """In the highest of the minors' rows, and the leftmost of their columns."""
    cells = [game.price[minor] for minor in minors]
    cell = game.rules.market.at(min(each.row for each in cells), min(each.column for each in cells))
    assert cell
    return cell


# Who may merge


def _network(game: State, minor: Corporation) -> Sequence[Corporation]:
    """The minors to which broad track leads from its home, whatever stations are in the way."""
    for network in reversed(_NETWORKS[game]):
        if minor in network:
            return network
    stops = reach.traced(game, minor, through_tokens=True, skip_gauge="narrow").stops
    owners = (token.owner for stop in stops if stop.is_city for token in stations.tokens_in(game, stop))
    network = tuple(each for each in owners if isinstance(each, Corporation) and is_minor(game, each))
    _NETWORKS[game] += (network,)
    return network


def _may_join(game: State, minors: Sequence[Corporation], other: Corporation, major: Corporation) -> bool:
    """It must be connected but on a hex of its own, and each share must become one of the major's."""
    if other in minors or not any(other in _network(game, minor) for minor in minors):
        return False
    group, charter = (*minors, other), game.charter[major]
    if len({city.hex for each in group for city in stations.cities_of(game, each)}) < len(group):
        return False
    in_market, *with_players = (_shares(game, each, group) * charter.share_percent for each in (POOL, *game.players))
    return (
        in_market + sum(with_players) <= 100
        and max(with_players) <= charter.max_ownership_percent
        and in_market <= certificates.pool_limit(game, major)
    )


def _candidates(game: State, player: Entity) -> list[Corporation]:
    """The minors that could be added to the proposal. Its proposer must have a share of the first."""
    chosen, majors = _MINORS[game], merging.free_majors(game)
    if not majors or len(chosen) == len(game.tokens[majors[0]]):
        return []
    minors = [each for each in game.corporations if each in game.floated and is_minor(game, each)]
    if chosen:
        return [other for other in minors if _may_join(game, chosen, other, majors[0])]
    held = (minor for minor in minors if _shares(game, player, [minor]))
    return [minor for minor in held if any(_may_join(game, [minor], other, majors[0]) for other in minors)]


# The vote


def _call_vote(game: State) -> None:
    """Shares in the market vote for a higher price, and against a lower one."""
    minors = _MINORS[game]
    if frozenset(minors) in _PROPOSED[game]:
        game.note("That merger has already been voted on in this round")
        _MINORS[game] = ()
        return
    _PROPOSED[game] |= {frozenset(minors)}
    turns.clear_passes(game)
    _VOTERS[game], price = tuple(_shareholders(game, minors)), _merged_price(game, minors).price
    game.note("The shareholders vote on a merger at {:$}", price)
    for minor in minors:
        if price != game.price[minor].price and (votes := _shares(game, POOL, [minor])):
            _cast(game, POOL, votes, _FOR if price > game.price[minor].price else _AGAINST)
    _count(game)


def _cast(game: State, voter: Entity, votes: int, choice: str) -> None:
    game.note("{} casts {} of the votes {} the merger", voter, votes, choice)
    _MARGIN[game] += votes if choice == _FOR else -votes


def _count(game: State) -> None:
    """The vote ends as soon as its outcome is certain. A tie defeats the proposal."""
    outstanding = sum(_shares(game, voter, _MINORS[game]) for voter in _VOTERS[game])
    if _MARGIN[game] > outstanding:
        game.note("The merger is carried")
        _VOTERS[game], _IS_CARRIED[game] = (), True
    elif _MARGIN[game] + outstanding <= 0:
        game.note("The merger is defeated")
        _VOTERS[game] = ()
        turns.end_turn(game)


class VoteStep(Step):
    task = "vote on the merger"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_VOTERS[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return _VOTERS[game][0]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, voter: Entity) -> list[Choose]:
        return [Choose(voter, _FOR), Choose(voter, _AGAINST)]

    def on_choose(self, game: State, action: Choose) -> None:
        if action.choice not in (_FOR, _AGAINST):
            raise IllegalAction(f"a vote is {_FOR} or {_AGAINST}")
        _VOTERS[game] = _VOTERS[game][1:]
        _cast(game, action.entity, _shares(game, action.entity, _MINORS[game]), action.choice)
        _count(game)


# The merger


def _merge(game: State, minors: Sequence[Corporation], major: Corporation) -> None:
    """Share for share. The first who is due two takes the president's certificate, until someone has more."""
    due = {holder: _shares(game, holder, minors) for holder in (*_shareholders(game, minors), POOL)}
    market.set_par(game, major, _merged_price(game, minors))
    game.started |= {major}
    for minor in minors:
        merging.absorb(game, major, minor)
    for holder, count in due.items():
        if count:
            unsold = certificates.held(game, major, major)
            certs = unsold[:count] if not unsold[0].president else unsold[: count - 1] if count > 1 else unsold[1:2]
            trading.buy(game, holder, Bundle.of(major, *certs), 0)


class ProposeStep(Step):
    """A merge action names each minor, a pass calls the vote, and if that is carried a last merge names the major."""

    task = "propose a merger"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (Merge,) if _IS_CARRIED[game] or len(_MINORS[game]) == 1 else (Merge, Pass)

    def list_merge(self, game: State, player: Entity) -> list[Merge]:
        if _IS_CARRIED[game]:
            return [Merge(player, major) for major in merging.free_majors(game)]
        return [Merge(player, minor) for minor in _candidates(game.copy(), player)]

    def on_merge(self, game: State, action: Merge) -> None:
        player, named = action.entity, action.corporation
        if _IS_CARRIED[game]:
            if named is None or named not in merging.free_majors(game):
                raise IllegalAction(f"{player} must name an unstarted major")
            _merge(game, _MINORS[game], named)
            self.finish(game)
            return
        is_open = named in game.floated and named not in _MINORS[game]
        if not (named and is_open and is_minor(game, named) and (game.trusting or named in _candidates(game, player))):
            raise IllegalAction(f"{player} must name a minor that could join the merger")
        _MINORS[game] += (named,)
        game.note("{} proposes that {} merge", player, named)
        if not _candidates(game, player):
            _call_vote(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if _MINORS[game]:
            _call_vote(game)
        else:
            turns.note_pass(game, action.entity)
            super().on_pass(game, action)
