"""The tokens of corporations that merge: pooling them, and giving up those that the survivor may not keep."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    Hex,
    Offers,
    Operator,
    RemoveToken,
    RoundVar,
    State,
    Step,
    Stop,
    Token,
    override,
    rule,
    stations,
    turns,
)

__all__ = [
    "REDUCING",
    "ReduceTokensStep",
    "destroy",
    "doubled_hexes",
    "exchange",
    "finish_reducing",
    "lift_duplicates",
    "limit",
    "merge_tokens",
    "must_reduce",
    "placed_tokens",
    "pool_tokens",
]

# The survivor, then those it absorbs, while it chooses tokens to give up.
REDUCING = RoundVar[tuple[Operator, ...]](())


@rule
def limit(game: State, survivor: Operator) -> int:
    """How many tokens come out of a merger."""
    return int(game.rules.constants["LIMIT_TOKENS_AFTER_MERGER"])


def placed_tokens(game: State, operators: Sequence[Operator]) -> list[Token]:
    """The tokens of these operators that are on the map."""
    return [token for operator in operators for token in game.tokens[operator] if token in game.placed]


def doubled_hexes(game: State, operators: Sequence[Operator]) -> list[Hex]:
    """The hexes on which these operators have more than one station between them."""
    hexes = [game.placed[token].hex for token in placed_tokens(game, operators)]
    return [hex for hex in dict.fromkeys(hexes) if hexes.count(hex) > 1]


def must_reduce(game: State, survivor: Operator, others: Sequence[Operator]) -> bool:
    """Whether a merger leaves too many stations, or two on one hex."""
    everyone = (survivor, *others)
    return len(placed_tokens(game, everyone)) > limit(game, survivor) or bool(doubled_hexes(game, everyone))


def lift_duplicates(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    """Return the survivor's tokens from the cities in which one of the others has a station too."""
    shared = [game.placed[token] for token in placed_tokens(game, others)]
    for token in placed_tokens(game, [survivor]):
        if game.placed[token] in shared:
            stations.lift(game, token)


def exchange(game: State, old: Token, new: Token) -> None:
    """Replace a station. The new token takes the city's first open slot, which need not be the old one's."""
    city = game.placed[old]
    beside = old not in game.slots[city]
    stations.lift(game, old)
    stations.place(game, new, city, beside=beside)


@rule
def pool_tokens(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    """Give the survivor a free token for each of the others', in the same place. Spare ones over the limit are lost."""
    for operator in others:
        for old in game.tokens[operator]:
            new = stations.add_token(game, survivor)
            if old in game.placed:
                exchange(game, old, new)
    spare = sorted(stations.unplaced(game, survivor), key=lambda token: token.price)
    game.tokens[survivor] = (*placed_tokens(game, [survivor]), *spare)[: limit(game, survivor)]


def merge_tokens(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    """Pool the tokens now or, if some must go first, once `ReduceTokensStep` has seen to that."""
    if must_reduce(game, survivor, others):
        game.note("{} must give up a station", survivor)
        REDUCING[game] = (survivor, *others)
        turns.reconsider(game)
    else:
        pool_tokens(game, survivor, others)


@rule
def finish_reducing(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    """Enough stations have been given up, so pool the rest."""
    REDUCING[game] = ()
    pool_tokens(game, survivor, others)


class ReduceTokensStep(Step):
    """The survivor of a merger gives up stations until it may keep the rest."""

    task = "give up a station"

    @override
    def is_active(self, game: State) -> bool:
        return bool(REDUCING[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return REDUCING[game][0]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken,) if entity is self.actor(game) else ()

    def removable(self, game: State) -> list[Token]:
        """Hexes that the survivor shares with one of the others come first."""
        survivor, *others = REDUCING[game]
        tokens = placed_tokens(game, REDUCING[game])
        shared = {city.hex for city in stations.cities_of(game, survivor)}
        shared &= {game.placed[token].hex for token in placed_tokens(game, others)}
        return [token for token in tokens if game.placed[token].hex in shared] or tokens

    def list_remove_token(self, game: State, survivor: Entity) -> Iterator[RemoveToken]:
        places = ((token, game.placed[token]) for token in self.removable(game))
        return self.workable(
            game, (RemoveToken(survivor, city, _by_slot(game, city).index(token)) for token, city in places)
        )

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        survivor, *others = REDUCING[game]
        hex, slots = action.city.hex, _by_slot(game, action.city)
        token = slots[action.slot] if 0 <= action.slot < len(slots) else None
        if token is None or token not in self.removable(game):
            raise IllegalAction(f"slot {action.slot} on {hex.id} holds no station that may be given up now")
        stations.lift(game, token)
        game.note("{} gives up a station on {}", survivor, hex)
        if not must_reduce(game, survivor, others):
            finish_reducing(game, survivor, others)


def _by_slot(game: State, city: Stop) -> list[Token | None]:
    """A city's tokens as game files number them: its slots, then any beside them."""
    slots = game.slots[city]
    return [*slots, *(token for token in stations.tokens_in(game, city) if token not in slots)]


def destroy(game: State, token: Token) -> None:
    """Take a station off the map, and its token out of the game."""
    game.note("The station of {} on {} is removed", token.owner, game.placed[token].hex)
    stations.lift(game, token)
    stations.strike_off(game, token.owner, token)
