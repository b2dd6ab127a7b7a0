"""A corporation whose price falls to nothing loses its shareholders, but keeps all else, and may be started again."""

from convert18.kit import (
    Corporation,
    DividendStep,
    Entity,
    GameTable,
    Rulebook,
    SellShares,
    State,
    as_operator,
    certificates,
    closing,
    events,
    faults,
    operators,
    override,
    schedule,
    turns,
)
from convert18.mechanics import receivership

_BANKRUPT = GameTable[Entity, bool](False)  # Until it floats again.


def add_to(book: Rulebook) -> None:
    book.use_steps(Dividend=_DividendStep)
    book.after_taking(SellShares, _restart_after_a_collapse)
    book.before(operators.float_corporation, _revive)
    receivership.show_status(book, "bankrupt", is_bankrupt)


def is_bankrupt(game: State, entity: Entity) -> bool:
    return _BANKRUPT[game, entity]


def _revive(game: State, corporation: Corporation) -> None:
    _BANKRUPT[game, corporation] = False


def _collapses(game: State, corporation: Entity) -> bool:
    """Wind it up if it is worthless. The player with fewest shares then has priority."""
    if not isinstance(corporation, Corporation) or game.price[corporation].type != "close":
        return False
    if is_bankrupt(game, corporation):
        faults.SITE_FAULT[game] = "it overlooks a second bankruptcy before the corporation has floated again"
    game.note("{} is bankrupt, and its shares go back to the initial offering", corporation)
    _BANKRUPT[game, corporation] = True
    certs = sorted((cert for held in game.certs[corporation].values() for cert in held), key=lambda cert: cert.number)
    in_play = game.corporations
    closing.withdraw(game, corporation)
    game.corporations = in_play
    certificates.set_held(game, corporation, corporation, certs)
    operators.amend(game, corporation, min_price=game.rules.constants["MIN_PAR_AFTER_BANKRUPTCY"])
    first = min(game.players, key=lambda player: sum(stakes.get(player, 0) for stakes in game.percent.values()))
    game.players = turns.clockwise_from(game, first)
    game.tell(events.PriorityTaken(first))
    return True


def _restart_after_a_collapse(game: State, action: SellShares) -> None:
    if _collapses(game, action.shares.corporation):
        schedule.begin_round(game, "stock", 1)
        if game.passed:
            faults.SITE_FAULT[game] = "it restarts the stock round with a player who has no move"


class _DividendStep(DividendStep):
    @override
    def finish(self, game: State) -> None:
        """If no train ran, the site begins the next turn at once, and then skips its train step if that is idle."""
        super().finish(game)
        operator = as_operator(turns.current(game))
        if _collapses(game, operator):
            turns.end_turn(game)
            if not game.last_run[operator].takings.routes:
                game.round.after_closure(game)
