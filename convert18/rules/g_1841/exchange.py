"""The shares of two corporations that merge are exchanged for their successor's, two for one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Certificate,
    Corporation,
    Entity,
    Player,
    State,
    certificates,
    faults,
    money,
    override,
    ownership,
)
from convert18.rules.g_1841 import agenda, control
from convert18.rules.g_1841.succession import issue, surrender, unissued

_ODD_SHARE, _PAIR, _PRESIDENCY = 10, 20, 40  # As percentages of the old majors.


class Merger(NamedTuple):
    old: tuple[Corporation, Corporation]
    heir: Corporation
    decider: Entity
    is_tuscan: bool = False
    is_interim: bool = False  # Its heir is to merge again at once.


def _old_certs(game: State, merger: Merger, holder: Entity) -> list[Certificate]:
    held = [cert for each in merger.old for cert in certificates.held(game, holder, each)]
    return sorted(held, key=lambda cert: cert.percent)[::-1]


def plan(game: State, merger: Merger) -> list[agenda.Item]:
    holders = control.shareholders(game, merger.decider, merger.old)
    if not control.is_major(game, merger.old[0]):
        return [MinorShares(merger, holder) for holder in holders]
    return [kind(merger, holder) for kind in (Pairs, OddShare) for holder in holders]


@dataclass(frozen=True)
class MinorShares(agenda.Item):
    merger: Merger
    holder: Entity

    @override
    def settle(self, game: State) -> None:
        heir = self.merger.heir
        for cert in _old_certs(game, self.merger, self.holder):
            surrender(game, self.holder, [cert])
            if cert.president and (office := unissued(game, heir, president=True)):
                issue(game, office, self.holder)
            else:
                for _ in range(cert.percent // _PAIR):
                    issue(game, unissued(game, heir), self.holder)


@dataclass(frozen=True)
class MajorShares(agenda.Question):
    """A player with too little for the presidency may pay the difference."""

    merger: Merger
    holder: Entity

    def stake(self, game: State) -> int:
        return control.stake(game, self.holder, self.merger.old)

    def top_up(self, game: State, percent: int) -> int:
        return game.price[self.merger.heir].price * (percent - self.stake(game)) // _PAIR

    def presidency_offer(self, game: State) -> dict[str, str]:
        heir, cost = self.merger.heir, self.top_up(game, _PRESIDENCY)
        if (
            isinstance(self.holder, Player)
            and 0 < cost <= game.cash[self.holder]
            and unissued(game, heir, president=True)
        ):
            return {"pres": f"pay {money.as_text(game, cost)} more for the presidency of {heir}"}
        return {}

    def take_presidency(self, game: State) -> None:
        cost = self.top_up(game, _PRESIDENCY)
        surrender(game, self.holder, _old_certs(game, self.merger, self.holder))
        issue(game, unissued(game, self.merger.heir, president=True), self.holder, cost)

    def can_have_share(self, game: State) -> bool:
        heir = self.merger.heir
        return bool(
            unissued(game, heir) or (certificates.in_ipo(game, heir) and certificates.held(game, self.holder, heir))
        )

    def take_share(self, game: State, price: int) -> None:
        """If only the presidency is left, that comes in return for a share already held."""
        heir = self.merger.heir
        if (cert := unissued(game, heir)) is None:
            cert = unissued(game, heir, president=True)
            surrender(game, self.holder, certificates.held(game, self.holder, heir)[:1])
        issue(game, cert, self.holder, price)

    def take_cash(self, game: State, amount: int) -> None:
        if self.holder is not POOL:
            money.pay(game, BANK, amount, self.holder)
            game.note("{} gets {:$} in place of a share of {}", self.holder, amount, self.merger.heir)


@dataclass(frozen=True)
class Pairs(MajorShares):
    @override
    def asks(self, game: State) -> Entity | None:
        return self.holder if self.stake(game) >= _PAIR and self.presidency_offer(game) else None

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        return self.presidency_offer(game) | {"no": f"take an ordinary share of {self.merger.heir}"}

    @override
    def follow(self, game: State, answer: Any) -> None:
        (self.take_presidency if answer == "pres" else self.settle)(game)

    @override
    def settle(self, game: State) -> None:
        certs = _old_certs(game, self.merger, self.holder)
        while self.stake(game) >= _PAIR:
            count = 1 if certs[0].president else 2
            surrender(game, self.holder, certs[:count])
            del certs[:count]
            if self.can_have_share(game):
                self.take_share(game, 0)
            elif self.holder is POOL:
                faults.SITE_FAULT[game] = "it cannot pay the market for shares that are left over in a merger"
            else:
                self.take_cash(game, game.price[self.merger.heir].price)


@dataclass(frozen=True)
class OddShare(MajorShares):
    @override
    def asks(self, game: State) -> Entity | None:
        return self.holder if self.stake(game) == _ODD_SHARE and len(self.answers(game)) > 1 else None

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        half = self.top_up(game, _PAIR)
        answers = {"cash": f"sell the odd share for {money.as_text(game, half)}"} | self.presidency_offer(game)
        if ownership.player_behind(game, self.holder) and half <= game.cash[self.holder] and self.can_have_share(game):
            answers["full"] = f"pay {money.as_text(game, half)} more for a share of {self.merger.heir}"
        return answers

    @override
    def follow(self, game: State, answer: Any) -> None:
        if answer == "pres":
            self.take_presidency(game)
            return
        half = self.top_up(game, _PAIR)
        surrender(game, self.holder, _old_certs(game, self.merger, self.holder))
        (self.take_share if answer == "full" else self.take_cash)(game, half)

    @override
    def settle(self, game: State) -> None:
        if self.stake(game):
            self.follow(game, "cash")


@dataclass(frozen=True)
class Presidency(agenda.Item):
    """A merger by choice must leave a player in control. In Tuscany the market takes a presidency that nobody has."""

    may_fail: ClassVar[bool] = True
    merger: Merger

    @override
    def settle(self, game: State) -> None:
        heir = self.merger.heir
        office = unissued(game, heir, president=True)
        if not self.merger.is_tuscan and (office or control.is_frozen(game, heir)):
            raise IllegalAction(f"no player would control {heir}")
        if office:
            surrender(game, POOL, certificates.held(game, POOL, heir)[:2])
            issue(game, office, POOL)
