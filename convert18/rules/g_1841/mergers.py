"""Two corporations of a size merge into a new major."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Cell,
    Corporation,
    Entity,
    Hex,
    Merge,
    Offers,
    Pass,
    RemoveToken,
    Rulebook,
    State,
    Step,
    TurnVar,
    faults,
    money,
    override,
    seats,
    stations,
)
from convert18.mechanics import token_merging
from convert18.mechanics.token_merging import placed_tokens
from convert18.rules.g_1841 import agenda, control, exchange, succession, track
from convert18.rules.g_1841.exchange import Merger
from convert18.rules.g_1841.founding import MOST_TOKENS

_PRICE_CAP = 250  # Majors' prices add up to no more than this.
_INTERIM_TOKENS = 4
_PARTNER = TurnVar[Corporation | None](None)


def by_choice(book: Rulebook) -> None:
    book.use_steps(Merge=MergeStep)


def free_majors(game: State) -> list[Corporation]:
    unstarted = (each for each in game.corporations if each not in game.started)
    return [each for each in unstarted if control.is_major(game, each) and not control.is_historical(game, each)]


def heir_named(game: State, action: Merge) -> Corporation:
    if action.corporation is None or action.corporation not in free_majors(game):
        raise IllegalAction("the successor must be a major that is neither started nor historical")
    return action.corporation


def _may_merge(game: State, corporation: Entity) -> bool:
    is_free = not control.is_conceded(game, corporation) and not control.is_frozen(game, corporation)
    return corporation in control.OPERATED[game] and is_free


class MergeStep(Step):
    """The corporation names its partner, and then their successor."""

    task = "merge"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or entity in control.SPENT[game] or not _may_merge(game, entity):
            return ()
        return (Merge,) if _PARTNER[game] else (Merge, Pass) if free_majors(game) else ()

    def partners(self, game: State, corporation: Corporation) -> list[Corporation]:
        cities = [city for city in track.cities_within_borders(game, corporation) if city.kind != "pass"]
        met = {token.owner for city in cities for token in game.slots[city] if token} - {corporation}
        size = game.charter[corporation].type
        return [
            each
            for each in game.corporations
            if each in met and game.charter[each].type == size and _may_merge(game, each)
        ]

    def list_merge(self, game: State, corporation: Corporation) -> list[Merge]:
        heirs = free_majors(game)
        if _PARTNER[game]:
            return [Merge(corporation, heir) for heir in heirs]
        return [
            Merge(corporation, partner)
            for partner in self.partners(game, corporation)
            if agenda.can_complete(game, partial(self.merge, old=(corporation, partner), heir=heirs[0]))
        ]

    def merge(self, game: State, old: tuple[Corporation, Corporation], heir: Corporation) -> None:
        agenda.begin(game, *plan_merger(Merger(old, heir, seats.decider_for(game, old[0]))))

    def on_merge(self, game: State, action: Merge) -> None:
        corporation, named = action.entity, action.corporation
        assert isinstance(corporation, Corporation)
        if partner := _PARTNER[game]:
            self.finish(game)
            self.merge(game, (corporation, partner), heir_named(game, action))
            return
        if named is None or named not in self.partners(game, corporation):
            raise IllegalAction(
                f"{corporation} can merge only with one of its size that it reaches and that has operated"
            )
        _PARTNER[game] = named
        game.note("{} is to merge with {}", corporation, named)


def plan_merger(merger: Merger) -> list[agenda.Item]:
    return [SharePrice(merger), exchange.Presidency(merger), SharedCities(merger)]


def _rightmost_below(game: State, value: float) -> Cell:
    cheaper = (cell for cell in game.rules.market.cells.values() if cell.price < value or cell.column == 0)
    return max(cheaper, key=lambda cell: (cell.column, -cell.row))


@dataclass(frozen=True)
class SharePrice(agenda.Question):
    merger: Merger

    def cells(self, game: State) -> list[Cell]:
        cells = [game.price[each] for each in self.merger.old]
        total = sum(cell.price for cell in cells)
        if not control.is_major(game, self.merger.old[0]):
            return [_rightmost_below(game, total / 2)]
        dear = {cell.price: cell for cell in reversed(cells) if cell.price > _PRICE_CAP}
        return [dear[price] for price in sorted(dear)] or [_rightmost_below(game, min(total, _PRICE_CAP))]

    @override
    def asks(self, game: State) -> Entity | None:
        if len(self.cells(game)) == 1:
            return None
        return self.merger.decider if self.merger.is_tuscan else self.merger.old[0]

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        words = (f"open {self.merger.heir} at {money.as_text(game, cell.price)}" for cell in self.cells(game))
        return dict(zip(("first", "last"), words, strict=True))

    @override
    def settle(self, game: State) -> None:
        self.follow(game, "first")

    @override
    def follow(self, game: State, answer: Any) -> None:
        agenda.do_next(game, *exchange.plan(game, self.merger))
        succession.open_at(game, self.merger.heir, self.cells(game)[answer == "last"])
        succession.take_assets(game, self.merger.heir, self.merger.old)


@dataclass(frozen=True)
class SharedCities(agenda.Item):
    """Only one station stays on a hex."""

    merger: Merger

    @override
    def settle(self, game: State) -> None:
        first, second = self.merger.old
        own = stations.cities_of(game, first)
        doubled = [token for token in placed_tokens(game, [second]) if game.placed[token] in own]
        for token in doubled:
            stations.lift(game, token)
        shared = tuple(
            city.hex for city in stations.cities_of(game, second) if any(city.hex is each.hex for each in own)
        )
        agenda.do_next(game, StationCount(self.merger, len(doubled) + bool(shared)))
        if shared:
            agenda.do_next(game, Removal(self.merger, shared[:1], 1, 1))


@dataclass(frozen=True)
class StationCount(agenda.Item):
    """Stations over the limit must go, and others may if a spare token can take their place on the charter."""

    merger: Merger
    lost: int

    @override
    def settle(self, game: State) -> None:
        merger, placed = self.merger, placed_tokens(game, self.merger.old)
        if merger.is_interim:
            agenda.do_next(game, Completion(merger.old, merger.heir, _INTERIM_TOKENS))
            return
        owned = sum(len(game.tokens[each]) for each in merger.old) - self.lost
        count = MOST_TOKENS if merger.is_tuscan else min(owned, MOST_TOKENS)
        fixed = game.rules.constants["TUSCAN_TOKEN_HEXES"] if merger.is_tuscan else ()
        loose = [token for token in placed if game.placed[token].hex.id not in fixed]
        most = len(loose) if merger.is_tuscan else len(placed) - count + min(owned - len(placed), count - 1)
        agenda.do_next(game, Completion(merger.old, merger.heir, count))
        if control.is_frozen(game, merger.heir):
            cities = [token for token in loose if game.placed[token].kind != "pass"] if loose == placed else []
            kept = min(cities, key=lambda token: game.placed[token].hex.location_name or "", default=None)
            for token in loose:
                if token is not kept:
                    token_merging.destroy(game, token)
        else:
            hexes = tuple(game.placed[token].hex for token in loose)
            agenda.do_next(game, Removal(merger, hexes, len(placed) - count, most))


@dataclass(frozen=True)
class Removal(agenda.Item):
    merger: Merger
    hexes: tuple[Hex, ...]
    least: int
    most: int

    @override
    def asks(self, game: State) -> Entity | None:
        return control.speaker(game, self.merger.heir, self.merger.decider) if self.most > 0 else None

    @override
    def moves(self, game: State, decider: Entity) -> Sequence[Action]:
        bases = [city for each in self.merger.old for city in track.bases(game, each)]
        places = [(token, game.placed[token]) for token in placed_tokens(game, self.merger.old)]
        removals = [
            RemoveToken(decider, city, game.slots[city].index(token))
            for token, city in places
            if city.hex in self.hexes and bases != [city]
        ]
        return removals if self.least > 0 else [*removals, Pass(decider)]

    @override
    def take(self, game: State, action: Action) -> None:
        if not isinstance(action, RemoveToken):
            game.note("{} keeps its other stations", self.merger.heir)
            return
        if action not in self.moves(game, action.entity) or not (token := game.slots[action.city][action.slot]):
            raise IllegalAction(f"that is not a station that {self.merger.heir} can give up")
        token_merging.destroy(game, token)
        agenda.do_next(game, replace(self, least=self.least - 1, most=self.most - 1))


@dataclass(frozen=True)
class Completion(agenda.Item):
    old: tuple[Corporation, ...]
    heir: Corporation
    token_count: int = 0

    @override
    def settle(self, game: State) -> None:
        succession.fill_tokens(game, self.heir, self.token_count)
        if len(placed_tokens(game, self.old)) > len(game.tokens[self.heir]):
            faults.SITE_FAULT[game] = f"it gives {self.heir} fewer tokens than it has stations"
        for token in placed_tokens(game, self.old):
            succession.take_station(game, self.heir, token)
        for corporation in self.old:
            succession.dissolve(game, corporation)
        control.SPENT[game] |= {self.heir}
