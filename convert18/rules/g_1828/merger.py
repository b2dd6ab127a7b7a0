"""In place of a purchase, a president may merge two corporations in which some player has five or six shares.

A merger fails if it leaves the system's president no share to donate. The site then undoes it and records a
`failed_merge`, so here a move after which it could only fail is refused.
"""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    BuyShares,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Merge,
    Offers,
    Player,
    RemoveToken,
    RoundVar,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    Token,
    override,
    seats,
    snapshot,
    stations,
    stock_turn,
    turns,
)
from convert18.mechanics import moves, token_merging
from convert18.mechanics.moves.stock import FailedMerge
from convert18.rules.g_1828 import homes, share_exchange, systems
from convert18.rules.g_1828.share_exchange import PROGRESS, Progress

_ENOUGH = 60  # Of the two together. A share less will do for a player who has sold neither in this round.
_MOST_BOUGHT = 2  # By a president, of a corporation in the grey zone.
_LEAD = RoundVar[Corporation | None](None)  # Named for a merger, and awaiting its partner.
_OMITS_PRICES = GameVar(False)  # Older games word their choices without prices, and go on in that wording.


def mergers(book: Rulebook) -> None:
    moves.use(book, FailedMerge)
    book.use_steps(BuySellParShares=_StockStep, Merger=_MergerStep, RemoveTokens=_RemoveTokensStep)
    book.adjust(seats.counterparty, seats.imposed(Merge))
    book.adjust(seats.decider_for, _proposer_names_the_partner)
    book.adjust(snapshot.move_words, _choice_in_words)


def _choice_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, Choose):
        return usual
    if (progress := PROGRESS[game]) is None:
        return "propose a merger", str(action.choice)
    if any(player.name == action.choice for player in game.players):
        return f"trade for a share of {progress.lead} with", str(action.choice)
    return "keep an odd share" if progress.pairs else "settle the odd share", str(action.choice)


def _proposer_names_the_partner(game: State, entity: Entity, usual: Player) -> Player:
    proposer = turns.current(game) if entity is _LEAD[game] else None
    return proposer if isinstance(proposer, Player) else usual


def _partners(game: State, player: Entity, lead: Corporation) -> Iterator[Corporation]:
    if systems.HALVES[game, lead]:
        return
    for other in game.corporations:
        if player in (game.owner[lead], game.owner[other]) and other in game.started and other is not lead:
            is_alike = (lead in game.last_run) == (other in game.last_run) and not systems.HALVES[game, other]
            if is_alike and not game.floated.isdisjoint((lead, other)) and _has_backer(game, lead, other):
                yield other


def _has_backer(game: State, lead: Corporation, other: Corporation) -> bool:
    for player in game.players:
        stake = game.percent[lead].get(player, 0) + game.percent[other].get(player, 0)
        if stake + game.charter[lead].share_percent >= _ENOUGH:
            if stake >= _ENOUGH or stock_turn.SOLD[game, player].isdisjoint((lead, other)):
                return True
    return False


def _begin(game: State, lead: Corporation, other: Corporation) -> Progress:
    proposer, *rivals = turns.all_from_current(game)
    return Progress(systems.form(game, lead, other), lead, other, (proposer, *rivals), (*rivals, proposer))


def _can_end(game: State, progress: Progress, answer: str | None = None) -> bool:
    """Whether some choices from here would complete the merger."""
    trial = game.copy()
    try:
        share_exchange.go_on(trial, progress, answer)
    except IllegalAction:
        return False
    later = PROGRESS[trial]
    return later is None or any(_can_end(trial, later, choice) for choice in later.choices)


def _can_succeed(game: State, lead: Corporation, other: Corporation) -> bool:
    trial = game.copy()
    return _can_end(trial, _begin(trial, lead, other))


class _StockStep(StockTurnStep):
    task = "buy or sell shares, or merge"
    purchases = (*StockTurnStep.purchases, Choose, FailedMerge)

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        """The site waits even where the only partner has not been started."""
        yield from super().open_kinds(game, player)
        if not self.has_bought(game) and any(any(_partners(game, player, lead)) for lead in game.corporations):
            yield from (Choose, FailedMerge)

    @override
    def may_buy_again(self, game: State, bundle: Bundle) -> bool:
        bought = sum([isinstance(trade, BuyShares) for trade in stock_turn.TRADES[game]])
        is_president = game.owner[bundle.corporation] is turns.current(game)
        return is_president and bought + len(bundle.certs) <= _MOST_BOUGHT and super().may_buy_again(game, bundle)

    def _pairs(self, game: State, player: Entity) -> list[tuple[Corporation, Corporation]]:
        leads = (each for each in game.corporations if each in game.started)
        return [(lead, other) for lead in leads for other in _partners(game, player, lead)]

    def _may_lead(self, game: State, player: Entity, lead: Corporation) -> bool:
        return lead in game.started and any(_can_succeed(game, lead, each) for each in _partners(game, player, lead))

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, lead.id) for lead in game.corporations if self._may_lead(game, player, lead)]

    def on_choose(self, game: State, action: Choose) -> None:
        lead = next((each for each in game.corporations if each.id == action.choice), None)
        if lead is None or not self._may_lead(game, action.entity, lead):
            raise IllegalAction(f"{action.entity} cannot merge {action.choice!r:.60} with any corporation")
        game.note("{} proposes a merger of {}", action.entity, lead)
        _LEAD[game] = lead
        stock_turn.TRADES[game] += (action,)

    def list_failed_merge(self, game: State, player: Entity) -> list[FailedMerge]:
        return [FailedMerge(player, pair) for pair in self._pairs(game, player) if not _can_succeed(game, *pair)]

    def on_failed_merge(self, game: State, action: FailedMerge) -> None:
        if action.corporations not in self._pairs(game, action.entity):
            raise IllegalAction(f"{action.entity} cannot try to merge those corporations")
        game.note("{} fails to merge {} and {}", action.entity, *action.corporations)
        stock_turn.TRADES[game] += (action,)


class _MergerStep(Step):
    task = "make a choice for the merger"

    @override
    def is_active(self, game: State) -> bool:
        return _LEAD[game] is not None or PROGRESS[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        progress = PROGRESS[game]
        return progress.player if progress else turns.current(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        lead = _LEAD[game]
        return (lead,) if lead else super().candidates(game)

    @override
    def waits(self, game: State) -> bool:
        return True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if lead := _LEAD[game]:
            return (Merge,) if entity is lead else ()
        return (Choose,) if entity is self.actor(game) else ()

    @override
    def why_not_offered(self, game: State, action: Action) -> str | None:
        return f"{_LEAD[game]} must be given a partner for the merger" if _LEAD[game] else None

    def list_merge(self, game: State, lead: Corporation) -> list[Merge]:
        others = _partners(game, turns.current(game), lead)
        return [Merge(lead, other) for other in others if _can_succeed(game, lead, other)]

    def on_merge(self, game: State, action: Merge) -> None:
        lead, other = _LEAD[game], action.corporation
        assert lead
        if other is None or other not in _partners(game, turns.current(game), lead):
            raise IllegalAction(f"{lead} cannot merge with {other or action.minor}")
        if not _can_succeed(game, lead, other):
            raise IllegalAction("the merger would fail, as its president would have no share to donate")
        _LEAD[game], PROGRESS[game] = None, _begin(game, lead, other)
        _exchange_once_stations_are_settled(game)

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        progress = PROGRESS[game]
        assert progress
        viable = (choice for choice in progress.choices if _can_end(game, progress, choice))
        return [Choose(player, _without_price(choice) if _OMITS_PRICES[game] else choice) for choice in viable]

    def on_choose(self, game: State, action: Choose) -> None:
        progress = PROGRESS[game]
        assert progress
        names = {_without_price(each): each for each in progress.choices}
        choice = action.choice if action.choice in progress.choices else names.get(str(action.choice))
        if choice is None:
            raise IllegalAction(f"the choice is {' or '.join(progress.choices)}")
        if not _can_end(game, progress, choice):
            raise IllegalAction("the merger would then fail, as its president would have no share to donate")
        _OMITS_PRICES[game] |= choice != action.choice
        share_exchange.go_on(game, progress, choice)


def _without_price(choice: str) -> str:
    return choice.partition(" (")[0]


def _doubled(game: State) -> list[Token]:
    """The new system's stations that share a hex."""
    if (progress := PROGRESS[game]) is None:
        return []
    hexes = token_merging.doubled_hexes(game, [progress.system])
    return [token for token in token_merging.placed_tokens(game, [progress.system]) if game.placed[token].hex in hexes]


def _exchange_once_stations_are_settled(game: State) -> None:
    if (progress := PROGRESS[game]) and not _doubled(game):
        share_exchange.go_on(game, progress)


class _RemoveTokensStep(Step):
    """Of two stations on one hex, a blocking token replaces one."""

    task = "give up a station"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_doubled(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return _doubled(game)[0].owner

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken,) if entity is self.actor(game) else ()

    def list_remove_token(self, game: State, system: Entity) -> list[RemoveToken]:
        places = ((token, game.placed[token]) for token in _doubled(game))
        return [RemoveToken(system, city, game.slots[city].index(token)) for token, city in places]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        if action not in self.list_remove_token(game, action.entity):
            raise IllegalAction(f"that is not one of two stations of {action.entity} on one hex")
        token = game.slots[action.city][action.slot]
        assert token
        stations.lift(game, token)
        stations.strike_off(game, token.owner, token)
        homes.block(game, action.city)
        _exchange_once_stations_are_settled(game)
