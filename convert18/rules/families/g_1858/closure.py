"""The private closure round, in which each railway that is out of season is exchanged for a share or sold."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Choose,
    Company,
    Corporation,
    Entity,
    Minor,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    TurnRound,
    certificates,
    override,
    schedule,
    trading,
)
from convert18.rules.families.g_1858 import exchanges, railways, station_rules

_ROUND = "closure"
_TREASURY, _MARKET = "treasury", "market"


def add_to(book: Rulebook) -> None:
    book.set_round(_ROUND, ClosureRound([exchanges.ApprovalStep(), station_rules.FreeStationStep(), ClosureStep()]))
    book.round(_ROUND).on_begin(_close_those_with_no_choice)
    for event in ("privates_close", "privates_close2"):
        book.on_event(event, _announce)


def _announce(game: State) -> None:
    game.note("Private railways will close when this operating round is over")
    if _ROUND not in game.agenda:
        schedule.play_next(game, _ROUND)


def _doomed(game: State) -> list[Company]:
    spared = railways.in_season(game)
    return [company for company in railways.of_batches(game, *railways.BATCHES) if company not in spared]


def _close_those_with_no_choice(game: State) -> None:
    for company in _doomed(game):
        if game.owner[company] is BANK or railways.minor_of(game, company) is None:
            railways.close(game, company)


class ClosureRound(TurnRound):
    kind = "operating"
    title = "Private closure round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        doomed = _doomed(game)
        return [minor for minor in game.minors if minor in game.floated and railways.company_of(game, minor) in doomed]


class ClosureStep(Step):
    """To pass is to sell to the bank. No limit on holdings applies."""

    task = "take a share, or pass and close for its face value"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) else ()

    def list_choose(self, game: State, minor: Minor) -> Iterator[Choose]:
        for corporation in game.corporations:
            if railways.is_connected(game, corporation, minor):
                for source in _sources(game, minor, corporation):
                    yield Choose(minor, {"corporation": corporation.id, "from": source})

    def on_choose(self, game: State, action: Choose) -> None:
        minor, player = action.entity, game.owner[action.entity]
        assert player and isinstance(minor, Minor)
        if action not in self.list_choose(game, minor):
            raise IllegalAction(f"{minor} cannot be exchanged for that share")
        corporation = game.rules.corporations[action.choice["corporation"]]
        if action.choice["from"] == _TREASURY:
            exchanges.ask_for_share(game, minor, exchanges.first_share(game, corporation, corporation))
        else:
            trading.buy(game, player, exchanges.first_share(game, POOL, corporation), 0)
            railways.close(game, minor, paid=False)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        railways.close(game, action.entity)


def _sources(game: State, minor: Minor, corporation: Corporation) -> Iterator[str]:
    """Another player's treasury has the first refusal."""
    in_treasury = certificates.held(game, corporation, corporation)
    if in_treasury:
        yield _TREASURY
    if certificates.held(game, POOL, corporation):
        if not in_treasury or corporation in exchanges.REFUSED_BY[game] or game.owner[corporation] is game.owner[minor]:
            yield _MARKET
