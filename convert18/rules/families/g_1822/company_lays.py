"""Tiles that private companies lay in their owner's track step, alone or several together."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Company,
    CompanyTrackStep,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Tile,
    TurnVar,
    Work,
    abilities,
    as_operator,
    companies,
    company_track,
    construction,
    laying,
    override,
    reach,
    refuse_if,
    rule,
    tokens,
    turns,
    upgrades,
)
from convert18.mechanics.moves.track import LayTileWithCompanies
from convert18.rules.families.g_1822.cards import is_major
from convert18.rules.families.g_1822.track import siting_objection

CREW = TurnVar[tuple[Company, ...]](())  # The companies that are laying a tile. It is empty between actions.
_TIMES = ("special_track", abilities.THIS_STEP, "owning_corp_or_turn")


class LayTerms(NamedTuple):
    """What a company's tile lay needs and gives, beyond what its ability says."""

    is_usable: Callable[[State, Company], bool] = lambda game, company: True
    suits: Callable[[State, LaidTile], bool] = lambda game, laid: True
    objection: Callable[[State, Hex, Tile], str | None] = lambda game, hex, tile: None
    is_extra: bool = False  # It is not one of the turn's lays. For a minor it counts as two uses.
    any_colour: bool = False  # It may upgrade, though the turn's next lay is only for a yellow tile.
    is_early: bool = False  # Its tiles are those of the next phase.
    changes_towns: bool = False
    discount: int = 0


def company_lay_rules(book: Rulebook) -> None:
    book.replace(company_track.lay_abilities, _lay_abilities)
    book.adjust(upgrades.phase_allows, _early_tiles)
    book.adjust(construction.total_cost, lambda game, work, cost: cost - sum([each.discount for each in _terms(game)]))


def grant(book: Rulebook, company_ids: Collection[str], terms: LayTerms) -> None:
    book.adjust(terms_of, lambda game, company, other: terms if company.id in company_ids else other)


@rule
def terms_of(game: State, company: Company) -> LayTerms:
    """The terms on which a company lays a tile."""
    return LayTerms()


def _is_plain_or_town_of_this_phase(game: State, laid: LaidTile) -> bool:
    names = (*game.rules.constants["TRACK_PLAIN"], *game.rules.constants["TRACK_TOWN"])
    return laid.tile.name in names and laid.tile.color == game.phase.tiles[-1]


EXTRA_TILES = LayTerms(is_extra=True)
EARLY_UPGRADE = LayTerms(suits=_is_plain_or_town_of_this_phase, is_early=True)
REMOVE_TOWN = LayTerms(suits=lambda game, laid: len(laid.tile.towns) == 1, changes_towns=True)


def _terms(game: State) -> list[LayTerms]:
    return [terms_of(game, company) for company in CREW[game]]


def _lay_abilities(game: State, company: Company) -> Sequence[Ability]:
    if not isinstance(game.owner[company], Operator) or not terms_of(game, company).is_usable(game, company):
        return ()
    teleports = (each for each in game.abilities[company] if each.kind == "teleport" and not each.uses)
    return abilities.usable(game, company, "tile_lay", times=_TIMES) or list(teleports)


def _early_tiles(game: State, tile: Tile, hex: Hex, layer: Entity, usual: bool) -> bool:
    return usual or (bool(CREW[game]) and any(each.is_early for each in _terms(game)))


class CompanyLayStep(CompanyTrackStep):
    """A company lays a tile. One that must lay its tiles together holds up play, and closes if it stops early."""

    @override
    def waits(self, game: State) -> bool:
        return self.holds_for(game) is not None

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return game.privates[turns.current(game)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.holds_for(game):
            return (LayTile, Pass)
        if game.owner.get(entity) is not game.operator or not self.lay_abilities(game, entity):
            return ()
        step = turns.waiting_step(game)
        return (LayTile,) if step and (step is self or step.window == "track") else ()

    def crew_abilities(self, game: State) -> list[Ability]:
        return [ability for company in CREW[game] for ability in self.lay_abilities(game, company)[:1]]

    def crew_objection(self, game: State, crew: Sequence[Company]) -> str | None:
        for company in crew:
            if game.owner[company] is not game.owner[crew[0]] or not self.lay_abilities(game, company):
                return f"{company} cannot lay a tile now"
        for first, second in combinations(crew, 2):
            if second.id not in self.lay_abilities(game, first)[0].extras.get("combo_entities", ()):
                return f"{first} and {second} cannot be used together"
        return None

    @override
    def open_edges(self, game: State, layer: Entity) -> Mapping[Hex, int]:
        ability, operator, terms = self.lay_abilities(game, layer)[0], as_operator(game.owner[layer]), _terms(game)
        if ability.kind == "teleport":
            return company_track.open_edges(game, ability, None)
        lay = None if any(each.any_colour for each in terms) else construction.next_lay(game, operator)
        only_yellow = lay is not None and lay.lay and not lay.upgrade
        return {
            hex: edges
            for hex, edges in reach.of(game, operator).edges.items()
            if (not ability.hexes or hex.id in ability.hexes)
            and all(each.suits(game, game.laid[hex]) for each in terms)
            if not only_yellow or game.laid[hex].tile.color == "white"
        }

    @override
    def edges_at(self, game: State, layer: Entity, hex: Hex, tile: Tile) -> int:
        """An extra upgrade between a major's own two tiles is not offered, but the site takes it."""
        if _terms(game) == [EXTRA_TILES]:
            return reach.of(game, as_operator(game.owner[layer])).edges.get(hex, 0)
        return super().edges_at(game, layer, hex, tile)

    @override
    def candidate_tiles(self, game: State, layer: Entity, laid: LaidTile) -> Iterable[Tile]:
        """Those that any of the crew names or, if none names any, the ordinary ones."""
        naming = [ability for ability in self.crew_abilities(game) if ability.tiles]
        if not naming:
            return laying.layable_tiles(game, layer, laid)
        found = {
            tile: None
            for ability in naming
            for name in ability.tiles
            if game.supply.get(name) and (tile := game.rules.tiles[name])
            if (tile.color not in game.phase.tiles) == terms_of(game, _company(ability.holder)).is_early
            if self.may_replace(game, layer, laid, tile, ability.special)
        }
        has_all_colours = is_major(game, game.owner[layer])
        return [tile for tile in found if has_all_colours or tile.color in game.rules.constants["MINOR_GREEN_UPGRADE"]]

    @override
    def may_replace(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, special: bool) -> bool:
        plain, towns = game.rules.constants["TRACK_PLAIN"], game.rules.constants["TRACK_TOWN"]
        old, new = laid.tile.name, tile.name
        if (old in towns and new in plain) or (old in plain and new in towns):
            return upgrades.color_follows(game, laid, tile, layer)
        return super().may_replace(game, layer, laid, tile, special)

    @override
    def rotation_objection(self, game: State, layer: Entity, laid: LaidTile, tile: Tile, open_edges: int) -> str | None:
        if not any(each.changes_towns for each in _terms(game)) or not tile.exit_mask & open_edges:
            return super().rotation_objection(game, layer, laid, tile, open_edges)
        if laid.tile.exit_mask & ~tile.exit_mask or not all(game.neighbors[laid.hex][edge] for edge in tile.exits):
            return "it must keep the exits of the old tile, and stay on the map"
        return siting_objection(game, laid, tile)

    @override
    def plan(self, game: State, layer: Entity, payer: Entity, laid: LaidTile, tile: Tile, fee: int) -> Work:
        plans = [super(CompanyLayStep, self).plan(game, company, payer, laid, tile, fee) for company in CREW[game]]
        return plans[0]._replace(aids=[ability for each in plans for ability in each.aids])

    @override
    def list_lay_tile(self, game: State, company: Entity) -> Iterator[LayTile]:
        others = [each for each in game.privates[as_operator(game.owner[company])] if each is not company]
        others = [each for each in others if not self.crew_objection(game, (_company(company), each))]
        for helpers in (some for size in range(len(others) + 1) for some in combinations(others, size)):
            trial = game.scratch()
            CREW[trial] = (_company(company), *helpers)
            if not self.crew_objection(game, CREW[trial]):
                lays = (
                    LayTileWithCompanies(company, hex, tile, game.supply[tile.name][0], helpers)
                    for hex, edges in self.open_edges(trial, company).items()
                    for turned in self.placements(trial, company, game.laid[hex], edges)
                    for tile in turned
                )
                yield from self.workable(game, lays)

    @override
    def on_lay_tile(self, game: State, action: LayTile) -> None:
        helpers = action.combo_entities if isinstance(action, LayTileWithCompanies) else ()
        CREW[game] = (_company(action.entity), *helpers)
        refuse_if(self.crew_objection(game, CREW[game]))
        operator, terms, used = as_operator(game.owner[action.entity]), _terms(game), self.crew_abilities(game)
        for each in terms:
            refuse_if(each.objection(game, action.hex, action.tile))
        if is_extra := any(each.is_extra for each in terms):
            self.lay(game, action, operator)
        else:
            self.use_ordinary_lay(game, action, operator)
        CREW[game] = ()
        for ability in used:
            ability = abilities.use(game, ability, upgrade=action.tile.color != "yellow")
            if is_extra and not is_major(game, operator) and ability.count:
                ability = abilities.use(game, ability)
            self.follow_up(game, ability)

    def follow_up(self, game: State, ability: Ability) -> None:
        company = _company(ability.holder)
        if ability.kind == "teleport":
            tokens.TELEPORTED[game] = company
            return
        companies.close_if_used_up(game, ability)
        abilities.LAYING_TOGETHER[game] = company if ability.must_lay_together and ability.count else None
        if ability.must_lay_together and not ability.consume_tile_lay and construction.LAYS_USED[game] == 1:
            construction.LAYS_USED[game] += 1  # Extra tiles come before all of the turn's own, or after them.

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        abilities.LAYING_TOGETHER[game] = None
        companies.close(game, _company(action.entity))


def _company(entity: Entity) -> Company:
    if not isinstance(entity, Company):
        raise IllegalAction("only a private company can do that")
    return entity
