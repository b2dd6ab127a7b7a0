"""Neutral tokens: free, blocking nobody, and once placed the stations of the Canadian National."""

from convert18.kit import (
    Ability,
    Operator,
    Rulebook,
    State,
    Stop,
    Token,
    TokenPlacing,
    TokenStep,
    opening,
    override,
    stations,
    tokens,
)


def add_to(book: Rulebook) -> None:
    book.use_steps(Token=_TokenStep)
    book.after(opening.set_up, _hand_out)


def national(game: State) -> Operator:
    return game.rules.corporations["CN"]


def neutral_token(game: State) -> Token:
    return Token(national(game), 0, "neutral")


def _hand_out(game: State) -> None:
    for card in game.rules.setup.corporations:
        if kinds := card.extra.get("token_types"):
            corporation = game.rules.corporations[card.sym]
            printed = zip(game.tokens[corporation], kinds, strict=True)
            game.tokens[corporation] = tuple(
                neutral_token(game) if kind == "neutral" else token for token, kind in printed
            )


class NeutralPlacing(TokenPlacing):
    """A neutral token counts as the Canadian National's, whoever places it."""

    @override
    def slot_objection(
        self, game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool
    ) -> str | None:
        return stations.token_objection(game, city, token.owner)

    @override
    def place(
        self,
        game: State,
        operator: Operator,
        city: Stop,
        token: Token | None,
        *,
        special: Ability | None = None,
        extra: bool = False,
    ) -> None:
        super().place(game, operator, city, token, special=special, extra=extra)
        if token and token.kind == "neutral":
            stations.strike_off(game, operator, token)
            game.tokens[token.owner] += (token,)


class _TokenStep(NeutralPlacing, TokenStep):
    @override
    def has_free_city(self, game: State, operator: Operator) -> bool:
        owners = {token.owner for token in stations.unplaced(game, operator)}
        cities = tokens.token_reach(game, operator)
        return any(not stations.token_objection(game, city, owner) for city in cities for owner in owners)
