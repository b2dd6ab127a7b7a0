"""A corporation's life: when it may start and with which permit, its bankruptcy and fresh start, and the LNER."""

from convert18.kit import (
    BANK,
    IPO,
    POOL,
    Corporation,
    GameTable,
    GameVar,
    Hex,
    Operator,
    Rulebook,
    State,
    Stop,
    Token,
    certificates,
    chance,
    closing,
    companies,
    markers,
    money,
    opening,
    phases,
    presumed_routes,
    reach,
    stations,
    tiles,
    turns,
    upgrades,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.token_merging import placed_tokens
from convert18.rules.g_1862 import stale_reach

FREIGHT, EXPRESS, LOCAL = KINDS = ("freight", "express", "local")

PERMITS = GameTable[Operator, frozenset[str]](frozenset(KINDS))  # On a board entered by hand, any train may run.
LNER_DUE = GameVar(False)
LNER_FORMED = GameVar(False)
_OWN_PERMIT = GameTable[Operator, frozenset[str]](frozenset())  # The one that it was dealt.
_FIRST_PHASE = GameTable[Operator, str]("")  # In which it may start.

_FEWEST_IN_PLAY = 16
_MORE_IN_PLAY = {7: 1, 8: 2}  # By the number of players.
_IN_A_LATE_GROUP = 4  # So many wait for the second phase, and so many for the third.


def add_to(book: Rulebook) -> None:
    book.replace(opening.home_reservers, lambda game: ())
    book.after(opening.prepare, _deal)
    book.on_event("lner_trigger", _announce_lner)
    show_figures(book, _show_charters)


def _deal(game: State) -> None:
    count = _FEWEST_IN_PLAY + _MORE_IN_PLAY.get(len(game.players), 0)
    drawn = chance.shuffled(game, game.corporations)
    for corporation in drawn[:-count]:
        _remove(game, corporation)
    for place, corporation in enumerate(reversed(drawn[-count:])):
        _FIRST_PHASE[game, corporation] = game.rules.phases[max(2 - place // _IN_A_LATE_GROUP, 0)].name
    pile = KINDS * -(-count // len(KINDS))
    permits = chance.shuffled(game, pile if count > _FEWEST_IN_PLAY else pile[:count])
    for corporation, permit in zip(game.corporations, permits, strict=False):
        PERMITS[game, corporation] = _OWN_PERMIT[game, corporation] = frozenset({permit})
        markers.mark(game, home_of(game, corporation), corporation.id)


def _remove(game: State, corporation: Corporation) -> None:
    game.note("{} leaves the game", corporation)
    markers.unmark(game, home_of(game, corporation), corporation.id)
    closing.withdraw(game, corporation)
    companies.remove_from_game(game, game.rules.companies[corporation.id])


def home_of(game: State, operator: Operator) -> Hex:
    return game.rules.hexes[game.charter[operator].homes[0]]


def home_city(game: State, operator: Operator) -> Stop:
    return game.laid[home_of(game, operator)].cities[0]


def is_chartered(game: State, corporation: Corporation) -> bool:
    return game.charter[corporation].separate_ipo


def start_objection(game: State, corporation: Corporation) -> str | None:
    """Why a corporation that has not started may not do so now."""
    if LNER_FORMED[game]:
        return "no corporation starts once the LNER has formed"
    if not phases.has_reached(game, _FIRST_PHASE[game, corporation]):
        return f"{corporation} may not start before phase {_FIRST_PHASE[game, corporation]}"
    city = home_city(game, corporation)
    return None if stations.open_slots(game, city) or could_grow(game, city.hex) else f"{city.hex} is full"


def could_grow(game: State, hex: Hex) -> bool:
    """Whether an upgrade is taken to make room in a city. The site looks only at colours, labels and exits."""
    laid = game.laid[hex]
    old, color = laid.tile, tiles.COLORS[tiles.COLORS.index(laid.tile.color) + 1]
    if color not in game.phase.tiles or (old.color == "green" and old.label != "N"):
        return False
    closed = sum(1 << edge for edge, beyond in enumerate(game.neighbors[hex]) if beyond is None)
    named = upgrades.named_upgrades(game, laid) or ()
    return any(
        not old.exit_mask & ~way.exit_mask and not way.exit_mask & closed
        for tile in game.rules.tiles.values()
        if tile.color == color and game.supply[tile.name] and (tile.label == old.label or tile.name in named)
        for way in tile.rotations
    )


def share_value(game: State, corporation: Operator) -> int:
    """What a share fetches: the share price, or half of it with no train."""
    return game.price[corporation].price // (1 if game.trains[corporation] else 2)


def evict(game: State, token: Token) -> None:
    """Take a station off the map. The site goes on believing in any route that it gave."""
    if reach.needs_train(game, token.owner):
        presumed_routes.see(game, token.owner)
    stations.lift(game, token)


def return_to_box(game: State, corporation: Corporation) -> None:
    """Void a corporation's shares, so that it can start afresh. Trains that it still has stay for sale by it."""
    for token in placed_tokens(game, [corporation]):
        evict(game, token)
    closing.reset(game, corporation)
    PERMITS[game, corporation] = _OWN_PERMIT[game, corporation]
    markers.mark(game, home_of(game, corporation), corporation.id)


def go_bankrupt(game: State, corporation: Corporation) -> None:
    game.note("{} is bankrupt", corporation)
    for player in game.players:
        if amount := share_value(game, corporation) * certificates.shares_held(game, player, corporation):
            money.pay(game, BANK, amount, player)
            game.note("{} gets {:$} for shares of {}", player, amount, corporation)
    if game.cash[corporation]:
        game.note("{} forfeits its {:$}", corporation, game.cash[corporation])
        money.surrender_cash(game, corporation)
    stale_reach.overlook(game, corporation)
    return_to_box(game, corporation)
    if corporation is game.operator:
        turns.end_turn(game)


def fail_if_worthless(game: State, operator: Operator) -> None:
    if isinstance(operator, Corporation) and game.price[operator].type == "close":
        go_bankrupt(game, operator)


def release_unsold_shares(game: State, corporation: Corporation) -> None:
    """What is left of a chartered corporation's initial offering goes to the market."""
    if unsold := certificates.held(game, IPO, corporation):
        game.note("The unsold shares of {} go to the market", corporation)
        certificates.hand_over(game, unsold, IPO, POOL)


def _announce_lner(game: State) -> None:
    LNER_DUE[game] = True
    game.note("The LNER will form after this set of operating rounds")


def form_lner(game: State) -> None:
    LNER_DUE[game], LNER_FORMED[game] = False, True
    game.cert_limit = max(
        sum(certificates.shares_held(game, player, each) for each in game.corporations) for player in game.players
    )
    game.note("The LNER forms, and the certificate limit is {}", game.cert_limit)
    for corporation in game.corporations:
        if corporation in game.started:
            release_unsold_shares(game, corporation)
        else:
            _remove(game, corporation)


def _show_charters(game: State) -> Figures:
    for corporation in game.corporations:
        yield corporation, "Permits", ", ".join(kind for kind in KINDS if kind in PERMITS[game, corporation])
        if corporation in game.started:
            yield corporation, "Chartered", "yes" if is_chartered(game, corporation) else "no"
        elif phase := _FIRST_PHASE[game, corporation]:
            yield corporation, "Starts from phase", phase
