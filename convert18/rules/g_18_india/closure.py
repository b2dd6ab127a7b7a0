"""A corporation whose price falls to nothing closes. The GIPR takes its home, and may take its other stations."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Ability,
    Entity,
    Offers,
    Operator,
    Pass,
    RemoveToken,
    RoundVar,
    Rulebook,
    State,
    Step,
    Token,
    abilities,
    certificates,
    closing,
    companies,
    override,
    standard,
    stations,
    turns,
)
from convert18.mechanics.token_merging import placed_tokens
from convert18.rules.g_18_india import cards

_ON_OFFER = RoundVar[tuple[Token, ...]](())
_EXCHANGE = "exchange_token"


def gipr_takes_stations(book: Rulebook) -> None:
    book.set(closed_corp_trains_removed=False)
    book.use_steps(ExchangeToken=ExchangeStationStep)
    book.replace(closing.close, _close)
    book.replace(closing.is_held_up, lambda game: bool(_ON_OFFER[game]))


def _exchanges(game: State) -> Ability:
    return next(ability for ability in game.abilities[cards.gipr(game)] if ability.kind == _EXCHANGE)


def _exchange(game: State, token: Token) -> None:
    """The GIPR keeps the token on its charter if it cannot stand there."""
    gipr, city = cards.gipr(game), game.placed[token]
    stations.lift(game, token)
    new = stations.add_token(game, gipr, kind="exchange")
    if not stations.token_objection(game, city, gipr):
        stations.place(game, new, city)
    abilities.use(game, _exchanges(game))


def _close(game: State, operator: Operator) -> None:
    gipr, placed = cards.gipr(game), placed_tokens(game, [operator])
    if placed and gipr in game.floated and gipr is not operator and (_exchanges(game).count or 0) > 0:
        _exchange(game, placed[0])
        for token in placed[1:]:
            if any(city.hex is game.placed[token].hex for city in stations.cities_of(game, gipr)):
                stations.lift(game, token)
            else:
                _ON_OFFER[game] += (token,)
    if _ON_OFFER[game]:
        turns.reconsider(game)
        return
    for company in game.privates[operator]:
        if not cards.is_warrant(company):
            companies.give(game, company, BANK)
    for corporation in game.corporations:
        certificates.hand_over(game, certificates.held(game, operator, corporation), operator, POOL)
    cards.discard(game, lambda card: card.id.startswith(f"{operator.id}_"))
    standard(closing.close)(game, operator)


class ExchangeStationStep(Step):
    task = "take over a station, or let it go"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_ON_OFFER[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return cards.gipr(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken, Pass) if entity is self.actor(game) else ()

    def list_remove_token(self, game: State, gipr: Entity) -> list[RemoveToken]:
        token = _ON_OFFER[game][0]
        return [RemoveToken(gipr, game.placed[token], game.slots[game.placed[token]].index(token))]

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        token = _ON_OFFER[game][0]
        if action.city is not game.placed[token]:
            raise IllegalAction(f"the station on offer is on {game.placed[token].hex}")
        _exchange(game, token)
        _ON_OFFER[game] = _ON_OFFER[game][1:] if _exchanges(game).count else ()

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        token, _ON_OFFER[game] = _ON_OFFER[game][0], _ON_OFFER[game][1:]
        game.note("{} lets the station on {} go", action.entity, game.placed[token].hex)
        stations.lift(game, token)
