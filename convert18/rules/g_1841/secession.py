"""In phase 4 the Ferdinandea is split at the Austrian border, unless its line is built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

from convert18.kit import (
    POOL,
    Bundle,
    Corporation,
    Entity,
    Player,
    Rulebook,
    State,
    certificates,
    depot,
    money,
    override,
    ownership,
    reach,
    seats,
    stations,
    trading,
    turns,
)
from convert18.mechanics import corporate_holdings, merging
from convert18.mechanics.token_merging import placed_tokens
from convert18.rules.g_1841 import agenda, control, succession, track
from convert18.rules.g_1841.founding import MOST_TOKENS, TokenPurchase
from convert18.rules.g_1841.succession import Subscription, issue, surrender, unissued

_LOMBARD_PART = 10  # It gets one lira in so many.
_TWO_PRESIDENCIES = 40


class Split(NamedTuple):
    old: Corporation
    heirs: tuple[Corporation, Corporation]  # The Venetian one, and the Lombard one.
    decider: Entity


def ferdinandea_is_split(book: Rulebook) -> None:
    book.on_event("ferd_secession", _secede)


def is_first_edition(game: State) -> bool:
    return "version_1" in game.rules.setup.optional_rules


def train_buyer(game: State) -> Player:
    return seats.decider_for(game, turns.current(game))


def _line_is_built(game: State, old: Corporation) -> bool:
    ends = [city for city in stations.cities_of(game, old) if city.hex.id in game.charter[old].homes]
    reaches = (
        reach.traced(game, each, starts=[base]) for each in game.corporations for base in track.bases(game, each)
    )
    return len(ends) == 2 and any(all(end in reached.stops for end in ends) for reached in reaches)


def _secede(game: State) -> None:
    named = game.rules.corporations
    old, heirs = named["IRSFF"], (named["SFV" if is_first_edition(game) else "SB"], named["SFL"])
    if old not in game.started or _line_is_built(game, old):
        for heir in heirs:
            merging.retire(game, heir)
        return
    game.note("{} is split into {} and {}", old, *heirs)
    split = Split(old, heirs, ownership.player_behind(game, old) or train_buyer(game))
    _open_heirs(game, split)
    _divide_tokens(game, split)
    _divide_assets(game, split)
    del game.price[old]
    offers = (*(Subscription(heir, split.decider) for heir in heirs), AnotherOffer(split.decider, heirs))
    extras = () if is_first_edition(game) else (SpareTokens(heir, split.decider) for heir in heirs)
    agenda.begin(game, Presidencies(split), Singles(split), *offers, *extras, Parting(split))


def _open_heirs(game: State, split: Split) -> None:
    """They take the old one's place in its stack, unless that is too far right for minors."""
    cell, column = game.price[split.old], game.rules.constants["RIGHTMOST_MINOR_COLUMN"]
    capped = game.rules.market.at(cell.row, column) if is_first_edition(game) and cell.column > column else None
    for heir in split.heirs:
        succession.open_at(game, heir, capped or cell)
        if not capped:
            game.arrival[heir] = game.arrival[split.old]


def _divide_tokens(game: State, split: Split) -> None:
    most, spare = 2 if is_first_edition(game) else MOST_TOKENS, stations.unplaced(game, split.old)
    for heir in split.heirs:
        game.tokens[heir] = ()
    for token in placed_tokens(game, [split.old]):
        heir = split.heirs[game.placed[token].hex.id not in game.rules.constants["VENETO"]]
        if len(game.tokens[heir]) < most:
            succession.take_station(game, heir, token)
    for _, heir in zip(spare, cycle(split.heirs)):
        succession.fill_tokens(game, heir, min(len(game.tokens[heir]) + 1, most))
    for heir in split.heirs:
        succession.fill_tokens(game, heir, 2)


def _divide_assets(game: State, split: Split) -> None:
    """Trains and shares are dealt out by turns, best first."""
    old, (venetian, lombard) = split.old, split.heirs
    for train, heir in zip(sorted(game.trains[old], key=lambda train: train.symbol)[::-1], cycle(split.heirs)):
        depot.give(game, train, heir)
    part = game.cash[old] // _LOMBARD_PART
    for heir, amount in ((venetian, game.cash[old] - part), (lombard, part)):
        money.pay(game, old, amount, heir)
        game.note("{} takes over {:$} from {}", heir, amount, old)
    held = [
        Bundle.of(old, c) for each in corporate_holdings.holdings(game, old) for c in certificates.held(game, old, each)
    ]
    for bundle, heir in zip(sorted(held, key=partial(certificates.price_of, game))[::-1], cycle(split.heirs)):
        if place := certificates.locate(
            game, bundle.corporation, bundle.certs[0].number
        ):  # A presidency may have moved.
            trading.transfer(game, Bundle.of(*place), heir)


@dataclass(frozen=True)
class Presidencies(agenda.Question):
    """The old president takes one of the new presidencies, or both. Each other pair of shares gets one of each."""

    split: Split

    @override
    def asks(self, game: State) -> Entity | None:
        old, _, decider = self.split
        president = game.owner[old]
        if president is None or president is POOL or control.stake(game, president, [old]) >= _TWO_PRESIDENCIES:
            return None
        return control.speaker(game, president, decider)

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        return {key: f"take the presidency of {heir}" for key, heir in zip("ab", self.split.heirs, strict=True)}

    @override
    def follow(self, game: State, answer: Any) -> None:
        self.exchange(game, [self.split.heirs[answer == "b"]])

    @override
    def settle(self, game: State) -> None:
        if game.owner[self.split.old] is POOL:  # The site leaves the Lombard presidency unissued.
            issue(game, unissued(game, self.split.heirs[0], president=True), POOL)
        else:
            self.exchange(game, self.split.heirs)

    def exchange(self, game: State, taken: Sequence[Corporation]) -> None:
        old, heirs, decider = self.split
        president = game.owner[old] or POOL
        held = sorted(certificates.held(game, president, old), key=lambda cert: not cert.president)
        surrender(game, president, held[: 2 * len(taken) - 1])
        for heir in taken:
            issue(game, unissued(game, heir, president=True), president)
        offices = [cert for heir in heirs if (cert := unissued(game, heir, president=True))]
        for holder in control.shareholders(game, decider, [old]):
            while len(pair := certificates.held(game, holder, old)[:2]) == 2:
                surrender(game, holder, pair)
                for cert in [offices.pop()] if offices else [unissued(game, heir) for heir in heirs]:
                    issue(game, cert, holder)
        for office in offices:
            issue(game, office, POOL)


@dataclass(frozen=True)
class Singles(agenda.Item):
    split: Split

    @override
    def settle(self, game: State) -> None:
        holders = control.shareholders(game, self.split.decider, [self.split.old])
        agenda.do_next(game, *(Single(self.split, holder) for holder in holders))


@dataclass(frozen=True)
class Single(agenda.Question):
    """An odd share is exchanged for one of either heir."""

    split: Split
    holder: Entity

    @override
    def asks(self, game: State) -> Entity | None:
        if len(self.answers(game)) < 2 or control.is_frozen(game, self.holder):
            return None
        return control.speaker(game, self.holder, self.split.decider)

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        heirs = zip("ab", self.split.heirs, strict=True)
        return {key: f"give {self.holder} a share of {heir}" for key, heir in heirs if certificates.in_ipo(game, heir)}

    @override
    def settle(self, game: State) -> None:
        if answer := next(iter(self.answers(game)), None):
            self.follow(game, answer)

    @override
    def follow(self, game: State, answer: Any) -> None:
        surrender(game, self.holder, certificates.held(game, self.holder, self.split.old)[:1])
        issue(game, certificates.in_ipo(game, self.split.heirs[answer == "b"])[0], self.holder)


@dataclass(frozen=True)
class AnotherOffer(agenda.Question):
    """The heirs take turns to offer their shares again, until each has declined or has no taker."""

    decider: Entity
    heirs: tuple[Corporation, ...]

    @override
    def asks(self, game: State) -> Entity | None:
        for heir in self.heirs[:1]:
            if any(
                succession.may_subscribe(game, each, heir) for each in succession.subscribers(game, heir, self.decider)
            ):
                return control.speaker(game, heir, self.decider)
        return None

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        return {"y": f"offer shares of {self.heirs[0]} again", "n": f"offer no more shares of {self.heirs[0]}"}

    @override
    def settle(self, game: State) -> None:
        if self.heirs[1:]:
            agenda.do_next(game, replace(self, heirs=self.heirs[1:]))

    @override
    def follow(self, game: State, answer: Any) -> None:
        first, *rest = self.heirs
        if answer == "y":
            agenda.do_next(game, Subscription(first, self.decider), replace(self, heirs=(*rest, first)))
        else:
            self.settle(game)


@dataclass(frozen=True)
class SpareTokens(TokenPurchase):
    decider: Entity

    def affordable(self, game: State) -> Mapping[int, int]:
        price, room = game.rules.constants["SECESSION_OPT_TOKEN_COST"], MOST_TOKENS - len(game.tokens[self.corporation])
        return {count: count * price for count in range(min(room, game.cash[self.corporation] // price) + 1)}

    @override
    def asks(self, game: State) -> Entity | None:
        return control.speaker(game, self.corporation, self.decider) if any(self.affordable(game)) else None

    @override
    def costs(self, game: State) -> Mapping[int, int]:
        """The site asks about a frozen heir too, but cannot buy for it."""
        return {0: 0} if control.is_frozen(game, self.corporation) else self.affordable(game)

    @override
    def follow(self, game: State, answer: Any) -> None:
        self.buy(game, answer, self.costs(game)[answer])


@dataclass(frozen=True)
class Parting(agenda.Item):
    """The heirs have the old corporation's turn, if that is still to come."""

    split: Split

    @override
    def settle(self, game: State) -> None:
        old, heirs, _ = self.split
        if old in turns.later(game):
            place = game.order.index(old)
            turns.reorder(game, (*game.order[:place], *heirs, *game.order[place + 1 :]), turns.current(game))
        succession.dissolve(game, old)
