"""Mergers, at the start or the end of a turn, and refinancing, which is a merger with nobody."""

from collections.abc import Iterator
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    Choose,
    Corporation,
    Entity,
    Merge,
    Offers,
    Operator,
    Pass,
    RemoveToken,
    Rulebook,
    State,
    Step,
    TurnVar,
    certificates,
    closing,
    market,
    money,
    operators,
    override,
    ownership,
    presumed_routes,
    reach,
    snapshot,
    stations,
    turns,
)
from convert18.mechanics import merging, token_merging
from convert18.mechanics.token_merging import placed_tokens
from convert18.rules.g_1862 import charters, halving, stale_reach, stock, track


class Deal(NamedTuple):
    """A merger or refinancing that is under way."""

    corporations: tuple[Corporation, ...]  # The survivor first.
    holders: tuple[Entity, ...]  # The players from the president on, and then the corporation whose turn it is.
    has_operated: bool  # Whether one of the two has had its turn.


_PARTNER = TurnVar[Corporation | None](None)  # Named, while the survivor is yet to be chosen.
_DEAL = TurnVar[Deal | None](None)
_OPTION = TurnVar[halving.Option | None](None)
_EXCESS_STATIONS = TurnVar(0)


def add_to(book: Rulebook) -> None:
    book.use_steps(Merge=MergeStep, Acquire=AcquireStep, OptionShare=OptionStep, RemoveTokens=RemoveStationsStep)
    book.adjust(snapshot.move_words, _choice_in_words)


def _deal(game: State) -> Deal:
    deal = _DEAL[game]
    assert deal
    return deal


class MergeStep(Step):
    task = "merge with a corporation that it reaches"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (Choose,) if _PARTNER[game] else (Merge, Pass)

    def list_merge(self, game: State, corporation: Operator) -> list[Merge]:
        cities = (stop for stop in reach.of(game, corporation).stops if stop.is_city)
        met = (token.owner for city in cities if not track.is_link(game, city) for token in game.slots[city] if token)
        return [
            Merge(corporation, other)
            for other in dict.fromkeys(met)
            if other is not corporation and isinstance(other, Corporation)
            if not ownership.in_receivership(game, other)
        ]

    def on_merge(self, game: State, action: Merge) -> None:
        corporation, partner = action.entity, action.corporation
        assert isinstance(corporation, Corporation)
        operates = partner is not corporation and partner in game.order and partner in game.floated
        if not operates or not (game.trusting or action in self.list_merge(game, corporation)):
            raise IllegalAction(f"{corporation} must reach a station of another corporation that has a president")
        _PARTNER[game] = partner
        game.note("{} and {} agree to merge", corporation, partner)

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        return [Choose(corporation, "first"), Choose(corporation, "last")]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation, partner = action.entity, _PARTNER[game]
        assert isinstance(corporation, Corporation) and partner
        if action not in self.list_choose(game, corporation):
            raise IllegalAction(f"the survivor is 'first' ({corporation}) or 'last' ({partner})")
        survivor, absorbed = (corporation, partner) if action.choice == "first" else (partner, corporation)
        _PARTNER[game] = None
        low, high = sorted(charters.share_value(game, each) for each in (survivor, absorbed))
        cell = game.rules.market.at_most(low + high // 2)
        market.put_marker(game, survivor, cell)
        game.par[survivor] = stock.par_for(game, cell.price)
        game.note("{} will go on, with a share price of {:$}", survivor, cell.price)
        _begin(game, corporation, (survivor, absorbed))


class AcquireStep(MergeStep):
    task = "acquire a corporation that it reaches"


def refinance(game: State, corporation: Corporation) -> None:
    game.note("{} is refinanced", corporation)
    _begin(game, corporation, (corporation,))


def _begin(game: State, acting: Corporation, corporations: tuple[Corporation, ...]) -> None:
    seated = turns.clockwise_from(game, game.owner[acting])
    holders = [player for player in seated if any(certificates.held(game, player, each) for each in corporations)]
    _DEAL[game] = Deal(corporations, (*holders, acting), any(each in turns.earlier(game) for each in corporations))
    for each in corporations:
        charters.release_unsold_shares(game, each)
        if each is not acting:
            certificates.hand_over(game, certificates.held(game, each, each), each, acting)
    _halve_from(game, 0)


def _halve_from(game: State, first: int) -> None:
    """Go through the holders, until one has a choice to make."""
    corporations, holders, _ = _deal(game)
    survivor = corporations[0]
    for place, holder in enumerate(holders[first:], first):
        if option := halving.halve(game, holder, corporations, holders[place + 1 :]):
            if holder in corporations:
                _pool_cash(game, corporations, holder)
            if game.cash[holder] >= option.cost(game, game.price[survivor].price):
                _OPTION[game] = option
                return
            halving.sell(game, option, game.price[survivor].price)
    halving.elect(game, survivor, holders)
    if len(corporations) > 1:
        _absorb(game, *corporations)
        return
    capital = game.par[survivor].price * game.charter[survivor].total_shares
    money.pay(game, BANK, capital, survivor)
    game.note("{} receives {:$} of new capital", survivor, capital)
    _DEAL[game] = None


def _pool_cash(game: State, corporations: tuple[Corporation, ...], taker: Entity) -> None:
    for each in corporations:
        if each is not taker and game.cash[each]:
            game.note("{} hands its {:$} to {}", each, game.cash[each], taker)
            money.surrender_cash(game, each, taker)


class OptionStep(Step):
    task = "sell its part of a certificate, or buy the rest"

    @override
    def is_active(self, game: State) -> bool:
        return _OPTION[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        option = _OPTION[game]
        return option.holder if option else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, holder: Entity) -> list[Choose]:
        return [Choose(holder, "sell"), Choose(holder, "redeem")]

    def on_choose(self, game: State, action: Choose) -> None:
        option, holder = _OPTION[game], action.entity
        if option is None or action not in self.list_choose(game, holder):
            raise IllegalAction("the choice is 'sell' or 'redeem'")
        cert, price = option.cert, game.price[option.cert.corporation].price
        if action.choice == "sell":
            halving.sell(game, option, price)
        else:
            money.pay(game, holder, cost := option.cost(game, price))
            game.note("{} pays {:$} to keep a {}% certificate of {}", holder, cost, cert.percent, cert.corporation)
        _OPTION[game] = None
        _halve_from(game, _deal(game).holders.index(holder) + 1)


def _choice_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, Choose):
        return usual
    if option := _OPTION[game]:
        cert, price = option.cert, game.price[option.cert.corporation].price
        sale, cost = money.as_text(game, option.sale_price(price)), money.as_text(game, option.cost(game, price))
        deed = f"sell it for {sale}" if action.choice == "sell" else f"buy the rest for {cost}"
        return f"settle a part claim to {cert.percent}% of {cert.corporation}", deed
    if partner := _PARTNER[game]:
        return "choose the survivor", str(action.entity if action.choice == "first" else partner)
    return usual


def _most_tokens(game: State) -> int:
    limit = "OPTIONAL_TOKENS" if "eight_tokens" in game.rules.setup.optional_rules else "NORM_TOKENS"
    return int(game.rules.constants[limit])


def _absorb(game: State, survivor: Corporation, absorbed: Corporation) -> None:
    closing.announce_merger(game, survivor, absorbed)
    certificates.hand_over(game, certificates.held(game, absorbed, survivor), absorbed, survivor)
    merging.hand_over_assets(game, absorbed, survivor)
    game.has_run = game.has_run.difference(game.trains[survivor])
    charters.PERMITS[game, survivor] |= charters.PERMITS[game, absorbed]
    if not charters.is_chartered(game, absorbed):
        operators.return_ipo_to_treasury(game, survivor)
        operators.amend(game, survivor, capitalization="incremental", always_market_price=True)
    if reach.needs_train(game, absorbed):
        presumed_routes.see(game, absorbed)
    merging.take_place_in_order(game, survivor, (survivor, absorbed))
    turns.replace_operator(game, survivor)

    own = stations.cities_of(game, survivor)
    for token in placed_tokens(game, [absorbed]):
        if game.placed[token] in own or (track.is_link(game, game.placed[token]) and track.has_link(game, survivor)):
            token_merging.destroy(game, token)
    _EXCESS_STATIONS[game] = max(len(placed_tokens(game, (survivor, absorbed))) - _most_tokens(game), 0)
    if not _EXCESS_STATIONS[game]:
        _complete(game)


class RemoveStationsStep(Step):
    task = "remove a station"

    @override
    def is_active(self, game: State) -> bool:
        return _EXCESS_STATIONS[game] > 0

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (RemoveToken,) if entity is self.actor(game) else ()

    def list_remove_token(self, game: State, survivor: Operator) -> Iterator[RemoveToken]:
        for token in placed_tokens(game, _deal(game).corporations):
            city = game.placed[token]
            if token.owner is not survivor or city is not charters.home_city(game, survivor):
                yield RemoveToken(survivor, city, game.slots[city].index(token))

    def on_remove_token(self, game: State, action: RemoveToken) -> None:
        if action not in self.list_remove_token(game, _deal(game).corporations[0]):
            raise IllegalAction("it must be a station of one of the two, and not the survivor's home")
        token = game.slots[action.city][action.slot]
        assert token
        token_merging.destroy(game, token)
        _EXCESS_STATIONS[game] -= 1
        if not _EXCESS_STATIONS[game]:
            _complete(game)


def _complete(game: State) -> None:
    (survivor, absorbed), _, has_operated = _deal(game)
    for _ in range(len(game.tokens[absorbed])):
        if len(game.tokens[survivor]) < _most_tokens(game):
            stations.add_token(game, survivor)
    for token in placed_tokens(game, [absorbed]):
        stations.substitute(game, token, stations.unplaced(game, survivor)[0])
    charters.return_to_box(game, absorbed)
    stale_reach.refresh(game)
    _DEAL[game] = None

    # This closes the merger's own step, or for a survivor with no president its run, as on the site.
    turns.reconsider(game)
    if has_operated:
        turns.end_turn(game)
    elif step := turns.waiting_step(game):
        step.finish(game)
