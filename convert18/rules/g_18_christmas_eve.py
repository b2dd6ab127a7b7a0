"""18 Christmas Eve: 18Chesapeake in a house, where presidents give certificates away and two companies pay for runs."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bonus,
    Bundle,
    Choose,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Route,
    Rulebook,
    RunBonus,
    State,
    StockTurnStep,
    TrackStep,
    Train,
    certificates,
    override,
    routes,
    stock_turn,
    trading,
    trains,
)
from convert18.mechanics import share_register
from convert18.mechanics.train_export import export_after_each_set
from convert18.rules.families import chesapeake
from convert18.title.tile import Frame

FINGERPRINT = "6836f9b1087bb8be"

_EGG_NOG, _BAR_TO_LOUNGE = "ENX", (Bonus(40, "F7", "C10", over="visited"),)
_HAT, _FOR_EACH_ROOM = "CH", 10
_USUAL_PRESIDENCY = 20  # The limits on gifts keep to this even where the certificate is larger.

_PRESIDENCIES_GIVEN = RoundVar[frozenset[Corporation]](frozenset())


def rules(book: Rulebook) -> None:
    chesapeake.share_rules(book)
    export_after_each_set(book, ("2", "3", "4"))
    book.use_steps(BuySellParGiftShares=_GivingTurnStep, Track=TrackStep)
    share_register.follow_the_register(book)
    book.replace(stock_turn.purchase_objection, _presidency_leaves_the_market_last)
    book.replace(routes.route_bonuses, _egg_nog_bonus)
    _pay_for_rooms(book)
    book.on_event("d_trigger", lambda game: game.note("The game will end after the next set of operating rounds"))


def _owns(game: State, operator: Operator, symbol: str) -> bool:
    return game.owner[game.rules.companies[symbol]] is operator


def _egg_nog_bonus(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    return _BAR_TO_LOUNGE if _owns(game, operator, _EGG_NOG) else ()


def _pay_for_rooms(book: Rulebook) -> None:
    """The hat pays for the first of the routes that stop in the most rooms. A room's hexes share a frame colour."""
    rooms = {hex.id: frame.color for hex in book.setup.hexes for frame in hex.tile.parts_of(Frame)}

    def shares(run: Sequence[Route]) -> list[int]:
        counts = [len({rooms[stop.hex.id] for stop in route.stops if stop.hex.id in rooms}) for route in run]
        best = counts.index(max(counts))
        return [count * _FOR_EACH_ROOM * (index == best) for index, count in enumerate(counts)]

    def bonuses(game: State, operator: Operator) -> Sequence[RunBonus]:
        if not _owns(game, operator, _HAT):
            return ()
        distances = (trains.model(game, train).distance for train in game.trains[operator])
        most_stops = max((each for each in distances if isinstance(each, int)), default=0)
        return (RunBonus(most_stops * _FOR_EACH_ROOM, shares),)

    book.replace(routes.run_bonuses, bonuses)


def _presidency_leaves_the_market_last(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    if bundle.holder is POOL and bundle.presidents_cert and not game.trusting:
        if certificates.percent_held(game, POOL, bundle.corporation) > bundle.percent:
            return "a president's certificate is the last to be bought from the market"
    return None


class _GivingTurnStep(StockTurnStep):
    """After the first stock round, a president may give certificates to players who hold none of that corporation."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        for kind in super().offers(game, entity):
            yield from (kind, Pass)  # Even a player who is over a limit may pass.
        if entity is self.actor(game) and any(self.gifts(game, entity)):
            yield from (Choose, Pass)

    def gifts(self, game: State, giver: Entity) -> Iterator[tuple[str, Bundle | None, Entity]]:
        """Each choice as game files name it, what it gives and to whom. The site names some with nothing to give."""
        for corporation in game.corporations if game.turn > 1 else ():
            if game.owner[corporation] is giver:
                for kind, bundle in self.givable(game, giver, corporation):
                    for seat, player in enumerate(game.players):
                        if player is not giver and not certificates.percent_held(game, player, corporation):
                            yield f"{kind}_{seat}_{corporation.id}", bundle, player

    def givable(self, game: State, giver: Entity, corporation: Corporation) -> Iterator[tuple[str, Bundle | None]]:
        stake = certificates.percent_held(game, giver, corporation)
        if stake != _USUAL_PRESIDENCY:
            ordinary = (cert for cert in certificates.held(game, giver, corporation) if not cert.president)
            yield "cert", next((Bundle.of(giver, cert) for cert in ordinary), None)
        if (
            stake <= 2 * _USUAL_PRESIDENCY
            and certificates.largest_rival_stake(game, giver, corporation) <= _USUAL_PRESIDENCY
            and corporation not in _PRESIDENCIES_GIVEN[game]
            and (place := certificates.locate(game, corporation, 0))
        ):
            yield "prez", Bundle.of(*place)

    def list_choose(self, game: State, giver: Entity) -> list[Choose]:
        return [Choose(giver, name) for name, bundle, _ in self.gifts(game, giver) if bundle]

    def on_choose(self, game: State, action: Choose) -> None:
        for name, bundle, taker in self.gifts(game, action.entity):
            if name == action.choice and bundle:
                game.note("{} gives {}% of {} to {}", action.entity, bundle.percent, bundle.corporation, taker)
                trading.transfer(game, bundle, taker)
                if bundle.presidents_cert:
                    _PRESIDENCIES_GIVEN[game] |= {bundle.corporation}
                stock_turn.TRADES[game] += (action,)
                return
        raise IllegalAction(f"{action.choice!r:.60} is not a gift that {action.entity} can make")
