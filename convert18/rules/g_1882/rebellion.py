"""The North West: yellow track there earns a bonus until a rebellion tears it up, and a company moves a station in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Ability,
    Company,
    CompanyStep,
    Entity,
    GameVar,
    Hex,
    LayTile,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    RemoveToken,
    Rulebook,
    State,
    TokenPlacing,
    TrackLaying,
    TrackStep,
    Train,
    TurnVar,
    Work,
    abilities,
    as_operator,
    board,
    chance,
    construction,
    money,
    opening,
    override,
    presumed_routes,
    progress,
    reach,
    refuse_if,
    routes,
    stations,
)
from convert18.rules.g_1882.neutral_tokens import national, neutral_token

_ICON = _COMPANY = "NWR"
_TRACK_BONUS = 20
_POSSIBLE_TRIGGERS = ("3", "4", "5", "6")

_TRIGGER = GameVar[Train | None](None)
_MOVING = TurnVar(False)  # From when the station is lifted until the tile is laid or declined.
_DESTINATION = TurnVar[Hex | None](None)


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=TrackStep, SpecialNWR=_MoveStationStep)
    book.replace(abilities.token_ability_has_use, lambda game, ability: True)  # It lifts the token that it places.
    book.after(opening.prepare, _draw_trigger)
    book.after(construction.pay_tile_income, _pay_track_bonus)
    book.after(progress.train_enters_play, _rebel)


def _is_north_west(game: State, hex: Hex) -> bool:
    return any(icon.name == _ICON for icon in game.icons.get(hex, ()))


def _pay_track_bonus(game: State, work: Work, terrain: Sequence[str | None]) -> None:
    if work.tile.color == "yellow" and _is_north_west(game, work.old.hex):
        money.pay(game, BANK, _TRACK_BONUS, work.payer)
        game.note("{} earns {:$} for building in the North West", work.payer, _TRACK_BONUS)


def _draw_trigger(game: State) -> None:
    symbol = chance.pick(game, _POSSIBLE_TRIGGERS)
    _TRIGGER[game] = next(train for train in game.upcoming if train.symbol == symbol)
    game.note("The rebellion will come with the first {} train", symbol)


def _rebel(game: State, train: Train, buyer: Operator | None) -> None:
    if train is _TRIGGER[game]:
        _TRIGGER[game], presumed_routes.PRESUMED_ROUTE[game] = None, frozenset()
        for hex, laid in list(game.laid.items()):
            if laid.tile.color == "yellow" and not laid.preprinted and _is_north_west(game, hex):
                game.note("The rebellion tears up the track on {}", hex)
                game.supply[laid.tile.name] += (laid.copy,)
                board.replace_tile(game, game.rules.printed.laid[hex])
                _restore_rivers(game, hex)


def _restore_rivers(game: State, hex: Hex) -> None:
    """Its bridges must be paid for again: from this side, and from any neighbour that has no tile."""
    printed = game.rules.printed.borders
    bridged = [border.edge for border in printed.get(hex, ()) if border not in game.borders[hex]]
    for edge in bridged:
        game.borders[hex] = printed[hex]
        if (beyond := game.neighbors[hex][edge]) and game.laid[beyond].preprinted:
            standing = game.borders.get(beyond, ())
            game.borders[beyond] = tuple(
                border for border in printed.get(beyond, ()) if border in standing or border.edge == (edge + 3) % 6
            )


class _MoveStationStep(CompanyStep, TokenPlacing, TrackLaying):
    """The company lifts one of its corporation's stations, sets it down in the North West, and may lay a tile there."""

    task = "move a station to the North West"

    def company(self, game: State) -> Company:
        return game.rules.companies[_COMPANY]

    @override
    def actor(self, game: State) -> Entity | None:
        return self.company(game)

    @override
    def waits(self, game: State) -> bool:
        return _MOVING[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.company(game) or routes.TAKINGS[game].routes:
            return ()
        if _MOVING[game]:
            return (LayTile, Pass) if _DESTINATION[game] else (PlaceToken,)
        return (RemoveToken,) if abilities.usable(game, entity, "token") else ()

    def ability(self, game: State, kind: str) -> Ability:
        return abilities.usable(game, self.company(game), kind)[0]

    def corporation(self, game: State) -> Operator:
        return as_operator(game.owner[self.company(game)])

    def list_remove_token(self, game: State, company: Entity) -> Iterator[RemoveToken]:
        owner = self.corporation(game)
        tries = (
            RemoveToken(company, city, slot)
            for city in stations.cities_of(game, owner)
            for slot, token in enumerate(game.slots[city])
            if token and token.owner is owner
        )
        return self.workable(game, tries)

    def removal_objection(self, game: State, hex: Hex, is_home: bool) -> str | None:
        if _is_north_west(game, hex):
            return "that station is already in the North West"
        if is_home and any(city.hex is hex for city in stations.cities_of(game, national(game))):
            return "a home station cannot leave a hex that has a neutral token"
        return None

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        owner, city = self.corporation(game), action.city
        token = dict(enumerate(game.slots[city])).get(action.slot)
        if token is None or token.owner is not owner:
            raise IllegalAction(f"slot {action.slot} on {city.hex.id} holds no station of {owner}")
        is_home = token is game.tokens[owner][0]
        if not game.trusting:
            refuse_if(self.removal_objection(game, city.hex, is_home))
        game.note("{} lifts its station from {}", owner, city.hex)
        if is_home:
            neutral = neutral_token(game)
            game.tokens[neutral.owner] += (neutral,)
            stations.substitute(game, token, neutral)
        else:
            stations.lift(game, token)
        _MOVING[game] = True
        if not game.trusting and not any(self.list_place_token(game, action.entity)):
            raise IllegalAction(f"no city in the North West has room for {owner}")

    def list_place_token(self, game: State, company: Entity) -> Iterator[PlaceToken]:
        owner = self.corporation(game)
        cities = (city for name in self.ability(game, "token").hexes for city in board.tile_on(game, name).cities)
        return self.placements_in(game, company, owner, cities, stations.unplaced(game, owner)[0].kind)

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        owner, ability = self.corporation(game), self.ability(game, "token")
        if action.city.hex.id not in ability.hexes:
            raise IllegalAction(f"the station must go to one of {', '.join(ability.hexes)}")
        self.place(game, owner, action.city, stations.unplaced(game, owner)[0], special=ability, extra=True)
        _DESTINATION[game] = action.city.hex
        presumed_routes.PRESUMED_ROUTE[game] -= {owner}

    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        hex = _DESTINATION[game]
        assert hex
        placements = self.placements(game, self.corporation(game), game.laid[hex], reach.ALL_EDGES)
        tries = (LayTile(company, hex, tile, game.supply[tile.name][0]) for turned in placements for tile in turned)
        return self.workable(game, tries)

    def on_lay_tile(self, game: State, action: LayTile) -> None:
        if action.hex is not _DESTINATION[game] and not game.trusting:
            raise IllegalAction(f"the tile must go on {_DESTINATION[game]}, with the station")
        owner = self.corporation(game)
        self.lay(game, replace(action, entity=owner), owner)
        abilities.use(game, self.ability(game, "tile_lay"))
        _MOVING[game] = False

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} lays no tile", action.entity)
        _MOVING[game] = False
