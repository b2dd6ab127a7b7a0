"""The shares of two merging corporations become their system's, two for one.

Each system share takes one of the first corporation, the `lead`, so a holder who lacks that trades for it. The
players exchange their pairs, then settle their odd shares; the market and the initial offerings follow.
"""

from collections.abc import Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    DEPOT,
    IPO,
    POOL,
    Bundle,
    Certificate,
    Corporation,
    Entity,
    Player,
    RoundVar,
    State,
    certificates,
    closing,
    events,
    money,
    operators,
    stock_turn,
    trading,
)
from convert18.mechanics import reserved_shares

# Where the old certificates lie until the merger is over.
_DISCARDS, _SPENT = BANK, DEPOT
_EXCHANGE, _SELL = "Exchange", "Sell"
_LEAST_FOR_PRESIDENT = 3  # Shares, one of which is donated to the system.


class Progress(NamedTuple):
    system: Corporation
    lead: Corporation
    other: Corporation
    pairs: tuple[Entity, ...]  # The players who have yet to exchange pairs.
    singles: tuple[Entity, ...]  # Those who have yet to settle an odd share.
    odd: Certificate | None = None  # What the first of `pairs` keeps back.
    choices: tuple[str, ...] = ()  # What the game waits for one of them to choose among.

    @property
    def player(self) -> Entity:
        return (self.pairs or self.singles)[0]


PROGRESS = RoundVar[Progress | None](None)
# The site forgets a choice to exchange only once a share has been found, so it may stand for the next player too.
_WILL_EXCHANGE = RoundVar(False)


class _Question(Exception):
    """The exchange cannot go on until the player in hand has chosen."""


def go_on(game: State, progress: Progress, answer: str | None = None) -> None:
    """Exchange up to the next choice, or to the end."""
    exchange = _Exchange(game, progress, answer)
    try:
        exchange.players()
    except _Question as question:
        PROGRESS[game] = exchange.progress._replace(choices=question.args)
    else:
        PROGRESS[game] = None
        exchange.institutions()
        _complete(game, progress)


def _as_the_site_writes(game: State, amount: int) -> str:
    return game.settings.currency_format_str % amount


class _Exchange:
    def __init__(self, game: State, progress: Progress, answer: str | None) -> None:
        self.game, self.progress, self.answer = game, progress, answer
        self.system, self.lead, self.other = progress[:3]

    def ask(self, *choices: str) -> str:
        answer, self.answer = self.answer, None
        if answer is None:
            raise _Question(*choices)
        return answer

    def held(self, holder: Entity, *corporations: Corporation) -> list[Certificate]:
        """Of the lead and then the other, unless they are named."""
        return [
            cert
            for each in corporations or (self.lead, self.other)
            for cert in certificates.held(self.game, holder, each)
        ]

    def ordinary(self, holder: Entity, corporation: Corporation) -> list[Certificate]:
        return [cert for cert in self.held(holder, corporation) if not cert.president]

    def count(self, holder: Entity) -> int:
        return sum([certificates.shares_held(self.game, holder, each) for each in (self.lead, self.other)])

    def price(self, cert: Certificate) -> int:
        return certificates.price_of(self.game, Bundle.of(POOL, cert))

    def move(self, certs: Sequence[Certificate], giver: Entity, taker: Entity) -> None:
        for cert in certs:
            certificates.hand_over(self.game, [cert], giver, taker)

    def players(self) -> None:
        while self.progress.pairs:
            player, seats = self.progress.player, self.game.order
            if self.progress.odd is None and self.count(player) % 2:
                self.progress = self.progress._replace(odd=self.odd_share(player))
            odd = [self.progress.odd] if self.progress.odd else []
            self.move(odd, player, _SPENT)
            try:
                self.pairs(player, (*seats[seats.index(player) + 1 :], *seats[: seats.index(player)]))
            finally:
                self.move(odd, _SPENT, player)
            self.progress = self.progress._replace(pairs=self.progress.pairs[1:], odd=None)
        while self.progress.singles:
            player, *later = self.progress.singles
            if self.held(player) and not self.sells_odd_share(player):
                self.single(player, later)
            self.progress = self.progress._replace(singles=tuple(later))

    def institutions(self) -> None:
        """Each share of the lead that has been discarded puts a system share in the market."""
        for holder in (POOL, IPO):
            self.pairs(holder, ())
            if self.held(holder):
                self.single(holder, ())
            for half in (self.lead, self.other) if holder is POOL else ():
                self.move(self.held(half), half, IPO)
        if count := certificates.shares_held(self.game, _DISCARDS, self.lead):
            self.award(POOL, self.held(self.system, self.system)[:count])

    def odd_share(self, player: Entity) -> Certificate:
        options = {
            f"{half} ({_as_the_site_writes(self.game, self.price(cert))})": cert
            for half in (self.lead, self.other)
            for cert in self.ordinary(player, half)[:1]
        }
        return options[self.ask(*options)] if len(options) > 1 else next(iter(options.values()))

    def source(self, holder: Entity, partners: Sequence[Entity], needed: int) -> Entity | None:
        """Who has the shares of the lead that a holder needs. The holder chooses among players."""
        if certificates.shares_held(self.game, holder, self.lead) >= needed:
            return holder
        able = [
            each
            for each in (_DISCARDS, *partners, self.lead, POOL)
            if (leads := self.ordinary(each, self.lead)) and len(leads + self.ordinary(each, self.other)) >= needed
        ]
        players = {each.name: each for each in able if each in partners}
        if len(players) > 1 and able[0] in partners:
            return players[self.ask(*players)]
        if not able:
            self.game.note("{} finds no share of {} to trade for, and loses those of {}", holder, self.lead, self.other)
            self.move(self.held(holder, self.other), holder, _DISCARDS)
        return able[0] if able else None

    def pairs(self, holder: Entity, partners: Sequence[Entity]) -> None:
        while self.count(holder) >= 2:
            offices = [cert for cert in self.held(holder) if cert.president]
            needed = 2 if offices else 1
            if (source := self.source(holder, partners, needed)) is None:
                return
            unsold = self.held(self.system, self.system)
            if source is holder:
                spent = [cert for cert in offices if cert.corporation is self.lead]
                discarded = [cert for cert in offices if cert.corporation is self.other]
                self.move(spent or self.held(holder, self.lead)[:needed], holder, _SPENT)
                self.move(discarded or self.held(holder, self.other, self.lead)[:needed], holder, _DISCARDS)
                office = [cert for cert in unsold if cert.president and offices]
                self.award(holder, office or unsold[:needed])
            else:
                first, *more = self.ordinary(source, self.lead)
                wanted = [first, *self.ordinary(source, self.other)[:1], *more][:needed]
                self.trade(holder, (offices or self.held(holder, self.other))[0], source, wanted)
                self.move(self.held(holder, self.lead)[:1], holder, _SPENT)
                self.move(self.held(holder, self.other, self.lead)[:1], holder, _DISCARDS)
                self.award(holder, [cert for cert in unsold if not cert.president][:1])

    def sells_odd_share(self, player: Entity) -> bool:
        """A player must if they cannot pay the difference, or have sold either corporation in this round."""
        game, cert = self.game, self.held(player)[0]
        price, difference = self.price(cert), game.price[self.system].price - self.price(cert)
        has_sold = not stock_turn.SOLD[game, player].isdisjoint((self.lead, self.other))
        if not has_sold and difference <= game.cash[player] and self.held(self.system, self.system):
            exchange = f"{_EXCHANGE} ({_as_the_site_writes(game, -difference)})"
            if _WILL_EXCHANGE[game] or self.ask(exchange, f"{_SELL} ({_as_the_site_writes(game, price)})") == exchange:
                _WILL_EXCHANGE[game] = True
                return False
        _WILL_EXCHANGE[game] = False
        self.sell(player, cert)
        return True

    def single(self, holder: Entity, partners: Sequence[Entity]) -> None:
        game, cert = self.game, self.held(holder)[0]
        if (source := self.source(holder, partners, 1)) is None:
            return
        if source is not holder:
            self.trade(holder, cert, source, self.ordinary(source, self.lead)[:1])
        if isinstance(holder, Player):
            difference = game.price[self.system].price - self.price(cert)
            game.note("{} pays {:$} to exchange an odd share", holder, difference)
            money.pay(game, holder, difference)
        self.move(self.held(holder, self.lead)[:1], holder, _SPENT)
        self.award(holder, self.held(self.system, self.system)[:1])
        _WILL_EXCHANGE[game] = False

    def trade(self, holder: Entity, given: Certificate, partner: Entity, taken: Sequence[Certificate]) -> None:
        """A player whose odd share is traded away settles the difference in price with the bank, or else sells."""
        game = self.game
        self.move([given], holder, partner)
        self.move(taken, partner, holder)
        if isinstance(partner, Player):
            game.note("{} trades {}% of {} with {}", holder, given.percent, given.corporation, partner)
            owed = self.price(given) - self.price(taken[0]) if len(taken) == 1 and self.count(partner) % 2 else 0
            if owed > game.cash[partner]:
                self.sell(partner, given)
            elif owed:
                game.note("{} {} the difference of {:$}", partner, "pays" if owed > 0 else "receives", abs(owed))
                money.pay(game, partner if owed > 0 else BANK, abs(owed), BANK if owed > 0 else partner)

    def sell(self, player: Entity, cert: Certificate) -> None:
        self.game.tell(events.SharesSold(player, cert.corporation, cert.percent, self.price(cert)))
        money.pay(self.game, BANK, self.price(cert), player)
        self.move([cert], player, _DISCARDS)
        stock_turn.SOLD[self.game, player] |= {cert.corporation}

    def award(self, holder: Entity, certs: Sequence[Certificate]) -> None:
        if holder is not IPO:
            if not certs:
                raise IllegalAction(f"the merger would fail: {self.system} has no share left for {holder}")
            bundle = Bundle.of(self.system, *certs)
            self.game.note("{} receives {}% of {}", holder, bundle.percent, self.system)
            trading.transfer(self.game, bundle, holder)


def _complete(game: State, progress: Progress) -> None:
    system, *halves = progress[:3]
    president = game.owner[system]
    if president is None or certificates.shares_held(game, president, system) < _LEAST_FOR_PRESIDENT:
        raise IllegalAction(f"the merger would fail: the president of {system} would have no share to donate")
    gift = next(cert for cert in certificates.held(game, president, system) if not cert.president)
    reserved_shares.reserve(game, system, [gift.number])
    game.note("{} donates a share to the treasury of {}", president, system)
    trading.transfer(game, Bundle.of(president, gift._replace(buyable=False)), system)
    if not game.floated.issuperset(halves):
        game.note("{} returns {:$} to the bank, since only one half had floated", system, game.cash[system])
        money.surrender_cash(game, system)
        if system in game.floated:
            operators.float_corporation(game, system)
    for player in game.players:
        if not stock_turn.SOLD[game, player].isdisjoint(halves):
            stock_turn.SOLD[game, player] |= {system}
    for half in halves:
        closing.withdraw(game, half)
        game.closed |= {half}
