"""Each player drafts a foreign investor. It runs a borrowed train until it joins the corporation of its share."""

from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Bid,
    Bundle,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Minor,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    TurnVar,
    as_operator,
    certificates,
    closing,
    depot,
    ending,
    money,
    opening,
    override,
    payouts,
    reach,
    stations,
    trading,
    trains,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.track import DestinationConnection
from convert18.mechanics.standard_steps import DraftRound

_MERGER_BONUS = 50
_OWNERS_PERCENT = 20  # Of an investor's cash.
_REPLACE, _DISCARD = "Replace", "Discard"


class Merger(NamedTuple):
    investor: Operator
    corporation: Corporation
    is_cash_settled: bool = False


EXPELLED = GameVar(False)  # By the communists. They may still merge.
_UNDRAFTED = GameVar[tuple[Minor, ...]](())
_MERGER = TurnVar[Merger | None](None)


def add_to(book: Rulebook) -> None:
    moves.use(book, DestinationConnection)
    book.after(opening.set_up, _place_homes)
    book.add_round("draft", DraftRound([InvestorDraftStep()]), after="initial")
    book.use_steps(CheckFIConnection=ConnectionStep)
    book.round("operating").insert_before(ConnectionStep, MergerStep())
    book.adjust(trains.runnable, _with_a_borrowed_train)
    book.adjust(
        payouts.dividend_kinds, lambda game, operator, usual: ("withhold",) if isinstance(operator, Minor) else usual
    )
    book.before(ending.end_game, _cash_in)


def _place_homes(game: State) -> None:
    for investor in game.minors:
        stations.place_home_token(game, investor)


def _with_a_borrowed_train(game: State, operator: Operator, usual: list[Train]) -> list[Train]:
    if isinstance(operator, Minor) and not EXPELLED[game] and (train := depot.cheapest(game)):
        return [train]
    return usual


def share_of(game: State, investor: Entity) -> Bundle | None:
    """The share that an investor holds for its owner."""
    return next((Bundle.of(investor, *held[investor]) for held in game.certs.values() if held.get(investor)), None)


def reserve_share(game: State, corporation: Corporation) -> None:
    """A player's investor gets a share of their first corporation."""
    for investor in game.minors:
        if game.owner[investor] is game.owner[corporation] and not share_of(game, investor):
            trading.transfer(game, Bundle.of(corporation, certificates.in_ipo(game, corporation)[0]), investor)
            game.note("{} gets a share of {}", investor.name, corporation)


def _owners_part(game: State, investor: Operator) -> int:
    return game.cash[investor] * _OWNERS_PERCENT // 100


def _hand_over_cash(game: State, investor: Operator, amount: int, payee: Entity) -> None:
    money.pay(game, investor, amount, payee)
    game.note("{} hands {:$} to {}", investor.name, amount, payee)


def _cash_in(game: State, reason: str) -> None:
    """The site strikes each investor from the list that it is going through, and so misses the one after it."""
    left = (each for each in game.rules.minors.values() if each in game.minors or each in _UNDRAFTED[game])
    for investor in left if not game.finished else ():
        if owner := game.owner[investor]:
            _hand_over_cash(game, investor, _owners_part(game, investor), owner)
            closing.close(game, investor)
            next(left, None)


class InvestorDraftStep(Step):
    """Each player takes one for nothing, and the rest leave the game."""

    task = "choose a foreign investor"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid,) if entity is self.actor(game) and self.list_bid(game, entity) else ()

    def list_bid(self, game: State, player: Entity) -> list[Bid]:
        return [Bid(player, 0, minor=investor) for investor in game.minors if game.owner[investor] is None]

    def on_bid(self, game: State, bid: Bid) -> None:
        player, investor = bid.entity, bid.minor
        if investor is None or bid not in self.list_bid(game, player):
            raise IllegalAction("the choice is of a foreign investor that nobody has, at no cost")
        game.owner[investor] = player
        game.floated |= {investor}
        game.note("{} takes {}", player, investor.name)
        for corporation in game.corporations:
            if game.owner[corporation] is player:
                reserve_share(game, corporation)
        if not turns.later(game):
            _UNDRAFTED[game] = tuple(each for each in game.minors if game.owner[each] is None)
            for each in _UNDRAFTED[game]:
                closing.close(game, each)
        turns.advance(game)


def _is_connected(game: State, investor: Operator) -> bool:
    """Other stations do not stand in the way."""
    share = share_of(game, investor)
    reached = reach.traced(game, share.corporation, through_tokens=True).hexes if share else ()
    return any(home.hex in reached for home in stations.cities_of(game, investor))


class ConnectionStep(Step):
    """At the end of an investor's turn. The site takes its action unasked, and game files record that."""

    task = "check for a connection to its corporation"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Minor) or entity is not self.actor(game):
            return ()
        if game.trusting and share_of(game, entity):
            return (DestinationConnection, Pass)
        return (DestinationConnection,) if _is_connected(game, entity) else (Pass,)

    def list_destination_connection(self, game: State, investor: Operator) -> list[DestinationConnection]:
        return [DestinationConnection(investor)] if _is_connected(game, investor) else []

    def list_pass(self, game: State, investor: Operator) -> list[Pass]:
        return [] if _is_connected(game, investor) else [Pass(investor)]

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} is not yet connected to a corporation of its own", action.entity.name)
        self.finish(game)

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        investor = as_operator(action.entity)
        share, owner = share_of(game, investor), game.owner[investor]
        assert share and owner
        money.pay(game, BANK, _MERGER_BONUS, owner)
        game.note(
            "{} is connected to {}: {} gets its share and {:$}", investor.name, share.corporation, owner, _MERGER_BONUS
        )
        trading.transfer(game, share, owner)
        _go_on(game, Merger(investor, share.corporation, is_cash_settled=not game.cash[investor]))


def _go_on(game: State, merger: Merger) -> None:
    _MERGER[game] = merger
    if merger.is_cash_settled and not stations.unplaced(game, merger.corporation):
        _complete(game, merger)


def _complete(game: State, merger: Merger) -> None:
    _MERGER[game] = None
    turns.reconsider(game)
    closing.close(game, merger.investor)


class MergerStep(Step):
    """The owner takes a part of the cash or gives it all to the corporation, which may then take over the station."""

    task = "settle the foreign investor's cash, and then its station"

    @override
    def is_active(self, game: State) -> bool:
        return _MERGER[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        merger = _MERGER[game]
        return None if merger is None else merger.corporation if merger.is_cash_settled else merger.investor

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, chooser: Entity) -> list[Choose]:
        merger = _MERGER[game]
        assert merger
        if merger.is_cash_settled:
            return [Choose(chooser, _REPLACE), Choose(chooser, _DISCARD)]
        whole, part = game.cash[chooser], _owners_part(game, merger.investor)
        return [
            Choose(chooser, f"{money.as_text(game, whole)} to {merger.corporation} treasury"),
            Choose(chooser, f"{money.as_text(game, part)} to {game.owner[chooser]}"),
        ]

    def on_choose(self, game: State, action: Choose) -> None:
        merger, choice = _MERGER[game], str(action.choice)
        assert merger
        investor, corporation = merger.investor, merger.corporation
        first, second = (each.choice for each in self.list_choose(game, action.entity))
        # A player may have been renamed since the choice was worded.
        is_for_owner = not merger.is_cash_settled and choice.startswith(second.partition(" to ")[0] + " to ")
        if not (choice in (first, second) or is_for_owner or game.trusting):
            raise IllegalAction(f"the choice is {first!r} or {second!r}")
        if merger.is_cash_settled:
            if choice == _REPLACE:
                city = stations.cities_of(game, investor)[0]
                stations.lift(game, game.tokens[investor][0])
                stations.place(game, min(stations.unplaced(game, corporation), key=lambda token: token.price), city)
            _complete(game, merger)
            return
        if "treasury" in choice:
            _hand_over_cash(game, investor, game.cash[investor], corporation)
        else:
            _hand_over_cash(game, investor, _owners_part(game, investor), game.owner[investor] or BANK)
        _go_on(game, merger._replace(is_cash_settled=True))
