"""Mines, oil and ports. A corporation buys the tokens on hexes that it reaches, and each adds to every later run."""

from collections import Counter
from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Corporation,
    Entity,
    GameTable,
    Hex,
    Offers,
    Operator,
    Pass,
    Route,
    Rulebook,
    State,
    Step,
    TrainModel,
    as_operator,
    board,
    closing,
    markers,
    money,
    opening,
    override,
    routes,
    snapshot,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import RemoveHexToken
from convert18.rules.families.g_1858 import railways

COLLECTED = GameTable[Operator, tuple[Hex, ...]](())  # The hexes whose tokens each corporation has.

_KINDS = {"mine": None, "oil": "oil_tokens", "port": "port_tokens"}  # With the status of a phase that each needs.
_ANY_TRAIN = TrainModel()  # A token's value is never doubled.


def add_to(book: Rulebook) -> None:
    moves.use(book, RemoveHexToken)
    book.use_steps(CollectTokens=CollectStep)
    book.after(opening.set_up, _lay_tokens_out)
    book.replace(routes.extra_revenue, _bonus_for_running)
    book.replace(routes.extra_revenue_limit, _bonus)
    book.after(closing.close, _lose_tokens)
    book.adjust(
        snapshot.token_hexes, lambda game, operator, usual: [*usual, *(h.id for h in COLLECTED[game, operator])]
    )
    show_figures(book, _show_tokens)


def _places(game: State) -> Iterator[tuple[Hex, str]]:
    for kind in _KINDS:
        yield from ((game.rules.hexes[name], kind) for name in game.rules.constants[f"{kind.upper()}_HEXES"])


def _lay_tokens_out(game: State) -> None:
    for hex, kind in _places(game):
        markers.mark(game, hex, kind)


def _lose_tokens(game: State, operator: Operator) -> None:
    COLLECTED[game, operator] = ()


def _held(game: State, operator: Operator) -> Counter[str]:
    return Counter(kind for hex, kind in _places(game) if hex in COLLECTED[game, operator])


def _bonus(game: State, operator: Operator) -> int | None:
    total = 0
    for kind, count in _held(game, operator).items():
        box = board.tile_on(game, game.rules.constants[f"{kind.upper()}_BONUS_HEX"]).stops[0]
        total += count * routes.stop_revenue(game, box, _ANY_TRAIN)
    return total


def _bonus_for_running(game: State, operator: Operator, run: Sequence[Route]) -> int:
    return (_bonus(game, operator) or 0) if run else 0


def _show_tokens(game: State) -> Figures:
    for operator, _ in COLLECTED.items(game):
        yield (
            operator,
            "Tokens collected",
            ", ".join(f"{count} {kind}" for kind, count in _held(game, operator).items()),
        )


def _affordable(game: State, operator: Operator) -> dict[Hex, str]:
    """The tokens on hexes with track that the phase allows."""
    return {
        hex: kind
        for hex, kind in _places(game)
        if markers.is_marked(game, hex, kind) and game.laid[hex].tile.color != "white"
        if _KINDS[kind] in (None, *game.phase.status)
        and game.rules.constants["TOKEN_COST"][kind] <= game.cash[operator]
    }


def _is_reached(game: State, operator: Operator, hex: Hex) -> bool:
    return any(hex in network.hexes for network in railways.networks(game, operator))


class CollectStep(Step):
    """It waits while there is a token to be had, reached or not."""

    task = "collect mine, oil or port tokens"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Corporation) and _affordable(game, entity):
            return (RemoveHexToken, Pass)
        return ()

    def list_remove_hex_token(self, game: State, operator: Operator) -> list[RemoveHexToken]:
        return [
            RemoveHexToken(operator, hex) for hex in _affordable(game, operator) if _is_reached(game, operator, hex)
        ]

    def on_remove_hex_token(self, game: State, action: RemoveHexToken) -> None:
        operator, hex = as_operator(action.entity), action.hex
        kind = _affordable(game, operator).get(hex)
        if kind is None or not (game.trusting or _is_reached(game, operator, hex)):
            raise IllegalAction(f"{operator} cannot collect a token from {hex.id}")
        price = game.rules.constants["TOKEN_COST"][kind]
        money.pay(game, operator, price)
        game.note("{} pays {:$} for the {} token on {}", operator, price, kind, hex.id)
        markers.unmark(game, hex, kind)
        COLLECTED[game, operator] += (hex,)
