"""Gotland: a game for one, against dice. The harder the level, the more things cost and the more the score counts."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Par,
    Player,
    Round,
    RoundVar,
    Rulebook,
    State,
    Step,
    Stop,
    TileLay,
    Token,
    board,
    chance,
    closing,
    construction,
    ending,
    events,
    money,
    opening,
    operators,
    override,
    progress,
    stock_round,
    tokens,
)
from convert18.mechanics import merging
from convert18.rules.g_system18 import incremental
from convert18.rules.g_system18.maps.gotland import outsiders
from convert18.rules.g_system18.older_files import require
from convert18.title import tile as printed

_MOST_PRESIDENCIES = 4

DIFFICULTY = GameVar(0)  # What a tile lay costs, and each corporation that is passed over.
QUEUE = GameVar[tuple[Corporation, ...]](())  # Those that have yet to start, in the order in which they are free.
_HAS_FLOATED = RoundVar(False)


def rules(book: Rulebook) -> None:
    require(book, "hexes")
    incremental.rules(book)
    book.set(currency_format_str="%s SEK", bankruptcy_ends_game_after="one")
    book.after(opening.prepare, _roll_dice)
    book.set_round("initial", DifficultyRound([DifficultyStep()]))
    book.adjust(construction.tile_lays, _lays_cost)
    book.adjust(ending.worth, _score)
    _stations_earn_grants(book)

    book.adjust(operators.can_start, _has_time_for_another)
    book.forbid(Par, _cannot_skip_queue)
    book.after(operators.float_corporation, _leave_queue)
    book.after(stock_round.end_stock_round, _export_if_idle)
    book.replace(closing.close, _lose)
    outsiders.rules(book)


def _roll_dice(game: State) -> None:
    QUEUE[game] = tuple(chance.shuffled(game, [each for each in game.corporations if game.charter[each].floatable]))
    for name, edges in game.rules.constants["D_TILE_MAP"].items():
        laid, exit = board.tile_on(game, name), printed.End(edge=chance.pick(game, edges))
        parts = (replace(part, a=exit) if isinstance(part, printed.Path) else part for part in laid.tile.design.parts)
        board.redraw(game, laid.hex, tuple(parts))


class DifficultyRound(Round):
    title = "Choice of difficulty"


class DifficultyStep(Step):
    task = "choose the difficulty"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, level) for level in game.rules.constants["DIFFICULTY_VALUES"]]

    def on_choose(self, game: State, action: Choose) -> None:
        levels = game.rules.constants["DIFFICULTY_VALUES"]
        if action not in self.list_choose(game, action.entity):
            raise IllegalAction(f"the difficulty is one of {', '.join(levels)}")
        DIFFICULTY[game] = levels[action.choice]
        game.note("The difficulty is {}, so X is {:$}", action.choice.replace("_", " "), DIFFICULTY[game])
        _mark_down_mainland(game)
        self.finish(game)


def _mark_down_mainland(game: State) -> None:
    def less(stop: printed.Stop) -> printed.Stop:
        assert not isinstance(stop.revenue, int)
        return replace(
            stop, revenue={color: value - DIFFICULTY[game] for color, value in stop.revenue.items()}, format=None
        )

    for laid in [laid for laid in game.laid.values() if laid.tile.color == "red"]:
        parts = (less(part) if isinstance(part, printed.Stop) else part for part in laid.tile.design.parts)
        board.redraw(game, laid.hex, tuple(parts))


def _lays_cost(game: State, entity: Entity, usual: Sequence[TileLay]) -> Sequence[TileLay]:
    return [lay._replace(cost=DIFFICULTY[game]) for lay in usual]


def _score(game: State, player: Player, usual: int) -> int:
    return usual * (DIFFICULTY[game] or 1)


def _stations_earn_grants(book: Rulebook) -> None:
    """The charters print each grant as a price below nothing."""
    prices = {card.sym: card.tokens for card in book.setup.corporations}
    free = (replace(card, tokens=(0,) * len(card.tokens)) for card in book.setup.corporations)
    book.setup = replace(book.setup, corporations=tuple(free))

    def pay(game: State, operator: Operator, token: Token, city: Stop) -> None:
        if grant := -prices[operator.id][game.tokens[operator].index(token)]:
            money.pay(game, BANK, grant, operator)
            game.note("{} gets {:$} for the station", operator, grant)

    book.after(tokens.after_placing, pay)


def _has_time_for_another(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    presidencies = sum(game.owner[each] is founder for each in game.corporations)
    return usual and game.charter[corporation].floatable and presidencies < _MOST_PRESIDENCIES


def _float_cost(game: State, corporation: Corporation) -> int:
    return DIFFICULTY[game] * QUEUE[game].index(corporation) if corporation in QUEUE[game] else 0


def _cannot_skip_queue(game: State, action: Par) -> str | None:
    cost = _float_cost(game, action.corporation)
    if cost and 2 * action.share_price.price + cost > game.cash[action.entity]:
        return (
            f"{action.entity} would not have the {money.as_text(game, cost)} to start {action.corporation} out of turn"
        )
    return None


def _leave_queue(game: State, corporation: Corporation) -> None:
    """Those that were passed over go to the back."""
    queue, founder = QUEUE[game], game.owner[corporation]
    assert founder
    if cost := _float_cost(game, corporation):
        money.pay(game, founder, cost)
        game.note("{} pays {:$} to start {} out of turn", founder, cost, corporation)
    place = queue.index(corporation)
    QUEUE[game], _HAS_FLOATED[game] = (*queue[place + 1 :], *queue[:place]), True


def _export_if_idle(game: State) -> None:
    """After a stock round with no new corporation, a train goes for each that has yet to start."""
    for _ in () if _HAS_FLOATED[game] else QUEUE[game]:
        if game.upcoming:
            progress.export(game)


def _lose(game: State, operator: Operator) -> None:
    """The game ends with the first closure."""
    game.tell(events.OperatorClosed(operator, game.cash[operator]))
    money.surrender_cash(game, operator)
    merging.retire(game, operator)
    ending.end_game(game, "bankrupt")
