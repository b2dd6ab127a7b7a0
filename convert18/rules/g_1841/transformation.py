"""A minor becomes a major: its shares are swapped one for one, and more are offered along with more tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from convert18.kit import (
    POOL,
    Action,
    Corporation,
    Entity,
    Merge,
    Offers,
    Pass,
    Rulebook,
    SellShares,
    State,
    Step,
    as_operator,
    certificates,
    faults,
    override,
    ownership,
    seats,
    turns,
)
from convert18.mechanics.token_merging import placed_tokens
from convert18.rules.g_1841 import agenda, control, emergency, mergers, succession
from convert18.rules.g_1841.founding import MOST_TOKENS, TokenPurchase


def by_choice(book: Rulebook) -> None:
    book.use_steps(Transform=TransformStep)


class TransformStep(Step):
    task = "become a major"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if (
            entity is not self.actor(game)
            or entity in control.SPENT[game]
            or control.is_major(game, as_operator(entity))
        ):
            return ()
        return (Merge, Pass) if not control.is_conceded(game, entity) and mergers.free_majors(game) else ()

    def list_merge(self, game: State, minor: Entity) -> list[Merge]:
        return [Merge(minor, heir) for heir in mergers.free_majors(game)]

    def on_merge(self, game: State, action: Merge) -> None:
        minor, heir = action.entity, mergers.heir_named(game, action)
        assert isinstance(minor, Corporation)
        self.finish(game)
        transformation = Transformation(minor, heir, seats.decider_for(game, minor))
        agenda.begin(game, transformation, MoreTokens(heir), mergers.Completion((minor,), heir))


@dataclass(frozen=True)
class Transformation(agenda.Item):
    minor: Corporation
    heir: Corporation
    decider: Entity

    @override
    def settle(self, game: State) -> None:
        minor, heir = self.minor, self.heir
        succession.take_assets(game, heir, [minor])
        game.tokens[heir] = ()
        succession.fill_tokens(game, heir, len(game.tokens[minor]))
        for token in placed_tokens(game, [minor]):
            succession.take_station(game, heir, token)
        succession.open_at(game, heir, game.price[minor])
        self.swap_shares(game)
        order = [heir if each is minor else each for each in game.order if each is not heir]
        turns.reorder(game, order, heir if turns.current(game) is minor else turns.current(game))
        agenda.do_next(game, *(succession.Subscription(heir, self.decider, to_all) for to_all in (False, True)))

    def swap_shares(self, game: State) -> None:
        seated = turns.clockwise_from(game, ownership.player_behind(game, self.minor))
        holders = [each for each in (*seated, *game.corporations, POOL) if each is not self.minor]
        held = [(holder, cert) for holder in holders for cert in certificates.held(game, holder, self.minor)]
        for holder, cert in sorted(held, key=lambda entry: not entry[1].president):
            succession.surrender(game, holder, [cert])
            succession.issue(game, succession.unissued(game, self.heir, president=cert.president), holder)


@dataclass(frozen=True)
class MoreTokens(TokenPurchase):
    """A major must have two, and its presidents pay for the second if it cannot."""

    @override
    def costs(self, game: State) -> Mapping[int, int]:
        constants, owned = game.rules.constants, len(game.tokens[self.corporation])
        least = int(owned == 1)
        return {
            count: least * constants["XFORM_REQ_TOKEN_COST"] + (count - least) * constants["XFORM_OPT_TOKEN_COST"]
            for count in range(least, MOST_TOKENS - owned + 1)
        }

    @override
    def follow(self, game: State, answer: Any) -> None:
        heir, cost = self.corporation, self.costs(game)[answer]
        sales = emergency.corporate_sales(game, heir, cost)
        emergency.collect(game, heir, cost)
        if game.cash[heir] < cost:
            faults.SITE_FAULT[game] = f"it lets no shares be sold for the token that {heir} must buy"
        self.buy(game, answer, min(cost, game.cash[heir]))
        if sales:
            agenda.AGENDA[game] += (Refill(heir, cost),)


@dataclass(frozen=True)
class Refill(agenda.Item):
    """The site asks for the emergency sales for a token only once it has been paid for."""

    corporation: Corporation
    amount: int

    @override
    def asks(self, game: State) -> Entity | None:
        return self.corporation if self.moves(game, self.corporation) else None

    @override
    def moves(self, game: State, decider: Entity) -> Sequence[Action]:
        return [SellShares(decider, each) for each in emergency.corporate_sales(game, self.corporation, self.amount)]

    @override
    def take(self, game: State, action: Action) -> None:
        assert isinstance(action, SellShares)
        emergency.sell(game, self.corporation, action, self.amount)
        agenda.do_next(game, self)
