"""After the operating round in which the first 5-train goes, the five forerunners become SBB, started or not."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Certificate,
    Corporation,
    DiscardTrainStep,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Player,
    RemoveToken,
    Round,
    Rulebook,
    State,
    Step,
    Train,
    certificates,
    closing,
    depot,
    events,
    faults,
    money,
    opening,
    operators,
    override,
    stations,
)
from convert18.mechanics import nationals, reserved_shares, token_merging
from convert18.rules.g_1844 import trains
from convert18.rules.g_1844.kinds import FORERUNNER, is_a

_CAPITAL, _TOKEN_PRICE = 400, 100

_IS_DUE = GameVar(False)
_DOWRY = GameVar[Train | None](None)  # The train that SBB starts with, and may never sell.


def federal_railway(book: Rulebook) -> None:
    book.after(opening.set_up, _set_dowry_aside)
    book.adjust(operators.can_start, lambda game, corporation, founder, usual: usual and corporation is not _sbb(game))
    book.on_event("sbb_formation", _announce)
    formation = FormationRound([DiscardTrainStep(), OneStationAHex()])
    book.add_round("formation", formation, after="operating", when=lambda game: _IS_DUE[game])
    book.replace(stations.home_choices, _no_home)


def _sbb(game: State) -> Corporation:
    return game.rules.corporations["SBB"]


def _set_dowry_aside(game: State) -> None:
    _DOWRY[game] = train = trains.set_aside(game)
    game.unbuyable |= {train}


def _announce(game: State) -> None:
    _IS_DUE[game] = True


def _no_home(game: State, operator: Operator) -> Sequence[Hex] | None:
    faults.SITE_FAULT[game] = f"it looks for a home for {operator}, whose first token is not on the map"
    return None


class FormationRound(Round):
    title = "SBB formation round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return [_sbb(game)]

    @override
    def begin(self, game: State) -> None:
        sbb, dowry = _sbb(game), _DOWRY[game]
        assert dowry
        _IS_DUE[game], _DOWRY[game] = False, None
        nationals.open_at(game, sbb, game.rules.market.of_type("par_1")[0])
        nationals.float_with(game, sbb, _CAPITAL)
        depot.give(game, dowry, sbb)
        forerunners = [each for each in game.corporations if is_a(game, each, FORERUNNER)]
        presidents = list(dict.fromkeys(game.owner[each] for each in forerunners))
        for forerunner in forerunners:
            nationals.take_over(game, sbb, forerunner)
            _take_tokens(game, sbb, forerunner)
            for holder, certs in game.certs[forerunner].items():
                if certs:
                    _exchange_shares(game, sbb, holder if isinstance(holder, Player) else POOL, certs)
            closing.close(game, forerunner)
        game.tokens[sbb] = tuple(sorted(game.tokens[sbb], key=lambda token: token not in game.placed))
        _choose_president(game, sbb, presidents)


def _take_tokens(game: State, sbb: Corporation, forerunner: Corporation) -> None:
    for old in game.tokens[forerunner]:
        new = stations.add_token(game, sbb, _TOKEN_PRICE)
        if old in game.placed and game.placed[old] not in stations.cities_of(game, sbb):
            token_merging.exchange(game, old, new)


def _exchange_shares(game: State, sbb: Corporation, holder: Entity, certs: Sequence[Certificate]) -> None:
    """Share for share. A player settles the difference in price with the bank, and may borrow free of interest."""
    forerunner, unsold, new = certs[0].corporation, list(certificates.in_ipo(game, sbb)), []
    for cert in certs:
        size = certificates.as_shares(game, forerunner, cert.percent) * game.charter[sbb].share_percent
        new.append(next(each for each in unsold if each.percent == size and each not in new))
    bundle = reserved_shares.award(game, new, holder, forerunner)
    if holder is POOL:
        return
    difference = (game.price[forerunner].price - game.price[sbb].price) * certificates.share_count(game, bundle)
    if (lacking := -difference - game.cash[holder]) > 0:
        money.pay(game, BANK, lacking, holder)
        money.DEBT[game, holder] += lacking
        game.tell(events.LoanTaken(holder, lacking, money.DEBT[game, holder]))
    if difference:
        payer, payee = (BANK, holder) if difference > 0 else (holder, BANK)
        game.note("{} pays {:$} to {} for the difference in price", payer, abs(difference), payee)
        money.pay(game, payer, abs(difference), payee)


def _choose_president(game: State, sbb: Corporation, presidents: Sequence[Entity | None]) -> None:
    """One who has only small certificates first changes two for a large one: the market's, or the last president's."""
    precedence, size = [*presidents, *game.certs[sbb]], game.charter[sbb].president_percent
    president = nationals.front_runner(game, sbb, precedence)
    if president and all(cert.percent < size for cert in certificates.held(game, president, sbb)):
        giver, large = next(
            (holder, cert)
            for holder in (POOL, *filter(None, presidents[::-1]))
            for cert in certificates.held(game, holder, sbb)
            if cert.percent == size
        )
        certificates.hand_over(game, certificates.held(game, president, sbb)[:2], president, giver)
        certificates.hand_over(game, [large], giver, president)
    nationals.elect_president(game, sbb, precedence)


class OneStationAHex(Step):
    """Where SBB has taken over two stations on a hex, it takes one back."""

    task = "take back a station"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken,) if entity is _sbb(game) and token_merging.doubled_hexes(game, [_sbb(game)]) else ()

    def list_remove_token(self, game: State, sbb: Operator) -> Iterator[RemoveToken]:
        doubled = token_merging.doubled_hexes(game, [sbb])
        for token in token_merging.placed_tokens(game, [sbb]):
            if (city := game.placed[token]).hex in doubled:
                yield RemoveToken(sbb, city, game.slots[city].index(token))

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        if action not in self.list_remove_token(game, _sbb(game)):
            raise IllegalAction(f"that is not one of two stations that {action.entity} has on a hex")
        token = game.slots[action.city][action.slot]
        assert token
        game.note("{} takes back a station from {}", action.entity, action.city.hex)
        stations.lift(game, token)
