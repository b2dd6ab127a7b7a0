"""The companies that lay two tiles together, among them the Little Miami, which must join its two cities."""

from collections.abc import Collection, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    CompanyTrackStep,
    Entity,
    GameVar,
    Hex,
    LaidTile,
    LayTile,
    Log,
    Message,
    OperatingRound,
    Pass,
    Reach,
    RoundVar,
    State,
    abilities,
    override,
    turns,
)

_LITTLE_MIAMI = "LM"

_MAY_FORFEIT = RoundVar(False)  # The last action laid the first of two tiles.
_FORFEITED = RoundVar(False)
_BUILT_OVER = GameVar[tuple[LaidTile, ...]](())  # By the Little Miami.


class ForfeitingRound(OperatingRound):
    """Any other action between two such lays gives up the second. The owner may not lay its own track then."""

    @override
    def process(self, game: State, action: Action) -> None:
        if _MAY_FORFEIT[game] and not isinstance(action, LayTile):
            if isinstance(action, Message | Log) or action.entity is abilities.LAYING_TOGETHER[game]:
                _MAY_FORFEIT[game] = False
            else:
                _forfeit(game)
        super().process(game, action)


def _forfeit(game: State) -> None:
    company = abilities.LAYING_TOGETHER[game]
    assert company
    game.note("{} gives up its second tile", company)
    for ability in abilities.usable(game, company, "tile_lay"):
        abilities.remove(game, ability)
    abilities.LAYING_TOGETHER[game], _MAY_FORFEIT[game], _FORFEITED[game] = None, False, True
    turns.reconsider(game)


class TwoLaysStep(CompanyTrackStep):
    @override
    def is_active(self, game: State) -> bool:
        """After a forfeit, the site lets no company lay track for the rest of the round."""
        return not _FORFEITED[game]

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        if _MAY_FORFEIT[game] and action.entity is not abilities.LAYING_TOGETHER[game]:
            _forfeit(game)
        if action.entity.id == _LITTLE_MIAMI:
            self.lay_for_little_miami(game, action)
        else:
            super().on_lay_tile(game, action)
        _MAY_FORFEIT[game] = abilities.LAYING_TOGETHER[game] is action.entity
        if _MAY_FORFEIT[game]:
            _FORFEITED[game] = False
        if action.entity.id == _LITTLE_MIAMI and len(_BUILT_OVER[game]) == 1 and not game.trusting:
            if not any(self.list_pass(game, action.entity)) and not any(self.list_lay_tile(game, action.entity)):
                raise IllegalAction("no second tile could then connect the two cities of the Little Miami")

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if action.entity.id == _LITTLE_MIAMI:
            _check_link(game)
        super().on_pass(game, action)

    @override
    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        lays = super().list_lay_tile(game, company)
        if company.id != _LITTLE_MIAMI or _BUILT_OVER[game]:
            return lays
        return self.workable(game, lays)

    def lay_for_little_miami(self, game: State, action: LayTile) -> None:
        earlier = _BUILT_OVER[game]
        if not earlier and not game.trusting and _joins_other_city(game, _cities(game)[0]):
            raise IllegalAction("the cities of the Little Miami are connected already")
        if earlier and earlier[0].hex is action.hex:
            raise IllegalAction("the Little Miami lays no more than one tile in each hex")
        _BUILT_OVER[game] += (game.laid[action.hex],)
        super().on_lay_tile(game, action)
        if earlier:
            _check_link(game)


def _cities(game: State) -> list[Hex]:
    return [game.rules.hexes[name] for name in game.rules.constants["LITTLE_MIAMI_HEXES"]]


def _joins_other_city(game: State, hex: Hex, old_exits: Collection[int] = ()) -> bool:
    """Whether track other than by the old exits leads from one of the two cities to the other, past any tokens."""
    laid = game.laid[hex]
    old_track = [leg for leg in laid.legs if leg.edge in old_exits]
    reached = Reach(game, laid.cities, None, old_track).stops
    return any(stop.hex is not hex and stop.hex in _cities(game) for stop in reached)


def _check_link(game: State) -> None:
    if not game.trusting and not all(_joins_other_city(game, old.hex, old.tile.exits) for old in _BUILT_OVER[game]):
        raise IllegalAction("new track on each tile of the Little Miami must connect its two cities")
