"""The national's stations: every home of the corporations that it absorbs, and as many others as it has tokens for."""

from collections.abc import Sequence

from convert18.kit import Corporation, GameVar, Hex, Operator, Rulebook, State, Token, override, stations
from convert18.mechanics import token_merging
from convert18.rules.families.g_1856.national import national

_HOMES = GameVar[frozenset[Hex]](frozenset())
_TOKENS, _SPARE_PRICE = 10, 100


def token_choices(book: Rulebook) -> None:
    book.use_steps(RemoveTokens=SurplusStationStep)
    book.replace(token_merging.limit, lambda game, survivor: max(_TOKENS, len(_HOMES[game])))
    book.replace(token_merging.finish_reducing, _drop_what_was_lifted)


def exchange_tokens(game: State, absorbed: Sequence[Corporation]) -> None:
    survivor = national(game)
    held = [stations.cities_of(game, each) for each in absorbed]
    homes = [city for cities in held for city in cities[:1]]
    _HOMES[game] = frozenset(city.hex for city in homes)
    others = dict.fromkeys(city for cities in held for city in cities if city.hex not in _HOMES[game])
    for token in token_merging.placed_tokens(game, absorbed):
        stations.lift(game, token)
    for city in (*homes, *others):
        stations.place(game, stations.add_token(game, survivor), city)
    for _ in range(token_merging.limit(game, survivor) - len({city.hex for city in (*homes, *others)})):
        stations.add_token(game, survivor, _SPARE_PRICE)
    if token_merging.must_reduce(game, survivor, ()):
        token_merging.REDUCING[game] = (survivor,)


def _drop_what_was_lifted(game: State, survivor: Operator, others: Sequence[Operator]) -> None:
    token_merging.REDUCING[game] = ()
    game.tokens[survivor] = tuple(token for token in game.tokens[survivor] if token in game.placed or token.price)


class SurplusStationStep(token_merging.ReduceTokensStep):
    @override
    def removable(self, game: State) -> list[Token]:
        """One of two on a hex, and then any but a home."""
        survivor = token_merging.REDUCING[game]
        placed = token_merging.placed_tokens(game, survivor)
        if doubled := token_merging.doubled_hexes(game, survivor):
            return [token for token in placed if game.placed[token].hex is doubled[0]]
        return [token for token in placed if game.placed[token].hex not in _HOMES[game]]
