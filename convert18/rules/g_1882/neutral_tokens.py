"""Neutral tokens: free, blocking nobody, and once placed the stations of the Canadian National."""

from convert18.kit import Operator, Rulebook, State, Stop, Token, opening, stations, tokens


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _hand_out)
    book.replace(tokens.slot_objection, _judged_as_its_owners)
    book.replace(tokens.has_free_city, _for_either_kind)
    book.after(tokens.after_placing, _pass_to_the_national)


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


def _judged_as_its_owners(
    game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool
) -> str | None:
    """A neutral token counts as the Canadian National's, whoever places it."""
    return stations.token_objection(game, city, token.owner)


def _for_either_kind(game: State, operator: Operator) -> bool:
    owners = {token.owner for token in stations.unplaced(game, operator)}
    cities = tokens.token_reach(game, operator)
    return any(not stations.token_objection(game, city, owner) for city in cities for owner in owners)


def _pass_to_the_national(game: State, operator: Operator, token: Token, city: Stop) -> None:
    if token.kind == "neutral":
        stations.strike_off(game, operator, token)
        game.tokens[token.owner] += (token,)
