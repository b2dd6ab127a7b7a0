"""The set-up, and the draft in which players take their minors, shares and supporters for nothing."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bid,
    Bundle,
    Company,
    Corporation,
    Entity,
    Minor,
    Offers,
    Rulebook,
    State,
    Step,
    Token,
    certificates,
    chance,
    closing,
    companies,
    depot,
    events,
    market,
    money,
    opening,
    override,
    schedule,
    stations,
    trading,
    turns,
)
from convert18.mechanics import priority
from convert18.mechanics.standard_steps import DraftRound
from convert18.rules.g_18_mag.rail_cars import is_mine

_MINES = "mine"  # A minor whose tokens only mark the mines.
_MINORS_LEFT_OUT = 3  # With the simple form of the new minors.
_MOST_PLAYERS_FOR_ONE_SHARE = 4  # With more, two shares of each corporation are in the draft.


def add_to(book: Rulebook) -> None:
    book.set(home_token_timing="never")
    book.replace(opening.home_reservers, lambda game: [minor for minor in game.minors if minor.id != _MINES])
    book.after(opening.set_up, _set_up)
    book.use_steps(SimpleDraft=DraftStep)
    book.round("initial").played_as(DraftRound)
    book.replace(schedule.begin_usual_round, priority.operate_after_auction)


def _set_up(game: State) -> None:
    mines = game.rules.minors[_MINES]
    closing.withdraw(game, mines)
    for city in [city for city in game.slots if is_mine(city)]:
        stations.put(game, Token(mines, kind="neutral"), city)
    if "new_minors_simple" in game.rules.setup.optional_rules:
        for minor in chance.shuffled(game, game.minors)[:_MINORS_LEFT_OUT]:
            _leave_out(game, minor)
    prices = chance.shuffled(game, game.rules.constants["START_PRICES"])
    for corporation, price in zip(game.corporations, prices, strict=False):
        market.set_par(game, corporation, game.rules.market.at_most(price))
        certificates.hand_over(game, certificates.in_ipo(game, corporation), corporation, POOL)
        game.owner[corporation] = POOL
    game.started = game.floated = frozenset(game.corporations)


def _leave_out(game: State, minor: Minor) -> None:
    game.note("Minor {} leaves the game", minor)
    for city in game.laid[game.rules.hexes[game.charter[minor].homes[0]]].cities:
        stations.release_reservation(game, city, minor)
    closing.withdraw(game, minor)


def _quota(game: State, name: str) -> int:
    return int(game.rules.constants[f"G18Mag::Step::SimpleDraft::MAX_NUM_{name}"][str(len(game.players))])


def _shares_held(game: State, player: Entity) -> int:
    return sum(certificates.shares_held(game, player, each) for each in game.corporations)


def _picks(game: State, player: Entity) -> Iterator[Bid]:
    more_minors = "new_minors_challenge" in game.rules.setup.optional_rules
    if sum(game.owner[minor] is player for minor in game.minors) < _quota(game, "MINORS" + "_OPTIONAL" * more_minors):
        yield from (Bid(player, 0, minor=minor) for minor in game.minors if game.owner[minor] is None)
    if _shares_held(game, player) < _quota(game, "SHARES"):
        on_offer = 1 if len(game.players) <= _MOST_PLAYERS_FOR_ONE_SHARE else 2
        for corporation in game.corporations:
            if sum(certificates.shares_held(game, each, corporation) for each in game.players) < on_offer:
                yield Bid(player, 0, corporation=corporation)
    if len(game.privates[player]) < _quota(game, "SUPPORTERS"):
        yield from (Bid(player, 0, company) for company in game.companies if game.owner[company] is None)


class DraftStep(Step):
    task = "take a minor, a share or a supporter"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid,) if entity is self.actor(game) and any(_picks(game, entity)) else ()

    def list_bid(self, game: State, player: Entity) -> Iterator[Bid]:
        return _picks(game, player)

    def on_bid(self, game: State, bid: Bid) -> None:
        player, lot = bid.entity, bid.lot
        if all(pick.lot is not lot for pick in _picks(game, player)):
            raise IllegalAction(f"{lot} is taken, or {player} has enough of its kind")
        if bid.price and not game.trusting:
            raise IllegalAction("nothing is paid in the draft")
        game.note("{} takes {}", player, f"a share of {lot}" if isinstance(lot, Corporation) else lot)
        match lot:
            case Minor():
                _open(game, lot, player)
            case Company():
                companies.give(game, lot, player)
            case Corporation():
                cert = next(cert for cert in certificates.held(game, POOL, lot) if not cert.president)
                trading.transfer(game, Bundle.of(POOL, cert), player)
        if any(any(_picks(game, each)) for each in game.players):
            turns.advance(game)
            return
        for minor in game.minors:
            if game.owner[minor] is None:
                _leave_out(game, minor)
        turns.give_turn_to(game, None)


def _open(game: State, minor: Minor, player: Entity) -> None:
    cash, charter = game.rules.constants["MINOR_STARTING_CASH"], game.charter[minor]
    game.owner[minor] = player
    game.floated |= {minor}
    game.tell(events.Floated(minor, cash))
    money.pay(game, BANK, cash, minor)
    depot.give(game, game.upcoming[0], minor)
    home = game.laid[game.rules.hexes[charter.homes[0]]].cities[charter.home_cities[0] or 0]
    stations.place(game, game.tokens[minor][0], home)
