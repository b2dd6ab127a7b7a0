"""Each player's coal and oil companies, which place the development tokens that towns live on."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    GameVar,
    Hex,
    HexToken,
    Minor,
    Offers,
    Pass,
    Player,
    Rulebook,
    State,
    Step,
    TurnVar,
    as_operator,
    closing,
    markers,
    money,
    opening,
    override,
    snapshot,
    turns,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import RemoveHexToken
from convert18.rules.g_1868_wy import booms, cards
from convert18.rules.g_1868_wy.cards import holder, phase_number, player_with
from convert18.title import entities as printed

WILDCATS = {cards.UP_COAL: ("UPC", "coal"), cards.BONANZA: ("BZ", "oil")}  # Each has one token, which is free.
OIL_TOKENS = 3
COAL_LIFE = 2  # In phases.
EXPEDITION_DISCOUNT = 20
TOKEN_TYPE = "development"


class Works(NamedTuple):
    """A development token on the map."""

    developer: Entity
    hex: Hex
    phase: int | None  # For coal that is worked out in time.


WORKS = GameVar[tuple[Works, ...]](())  # Oldest first.
LAST_WILDCAT_HEX = GameVar[Hex | None](None)
STRIKEBREAKER = GameVar[Entity | None](None)  # The player with one more coal token, and placement, in each phase.
STRIKE_BROKEN_IN = GameVar(0)  # The last phase whose extra placement is gone.
NET_PLACED = TurnVar(0)


def coal_and_oil(book: Rulebook) -> None:
    _add_developers(book)
    moves.use(book, RemoveHexToken)
    book.after(opening.set_up, _hand_out_developers)
    book.round("initial").on_end(_hand_out_extras)
    book.on_event("oil_companies_available", _open_oil_fields)
    book.on_event("remove_placed_coal_dt", _exhaust_coal)
    book.on_event("remove_unplaced_coal_dt", lambda game: None)  # A company's stock is counted by the phase.
    book.on_event("close_coal_companies", _close_coal_companies)
    book.adjust(
        snapshot.token_hexes, lambda game, operator, usual: [*usual, *(w.hex.id for w in works_of(game, operator))]
    )
    show_figures(book, _show_stocks)


def _add_developers(book: Rulebook) -> None:
    constants, developers = book.setup.constants, []
    names = {company.sym: company.name for company in book.setup.companies}
    for company, (symbol, kind) in WILDCATS.items():
        own = zip(constants["LETTERS"][: book.players], constants[f"{kind.upper()}_COMPANY_NAMES"], strict=False)
        developers += [printed.Minor(sym=f"{kind.title()}-{letter}", name=name, type=kind) for letter, name in own]
        developers.append(printed.Minor(sym=symbol, name=names[company], type=kind))
    book.setup = replace(book.setup, minors=tuple(developers))


def is_oil(game: State, developer: Entity) -> bool:
    return game.charter[as_operator(developer)].type == "oil"


def is_wildcat(developer: Entity) -> bool:
    return any(developer.id == symbol for symbol, _ in WILDCATS.values())


def backer(game: State, developer: Entity) -> Player:
    player = game.owner[developer]
    assert isinstance(player, Player)
    return player


def works_of(game: State, developer: Entity) -> list[Works]:
    return [works for works in WORKS[game] if works.developer is developer]


def _hand_out_developers(game: State) -> None:
    developers = [minor for minor in game.minors if not is_wildcat(minor)]
    game.owner.update(zip(developers, game.players * 2, strict=True))
    game.floated |= {minor for minor in developers if not is_oil(game, minor)}


def _hand_out_extras(game: State) -> None:
    STRIKEBREAKER[game] = holder(game, cards.STRIKEBREAKERS)
    for company, (symbol, kind) in WILDCATS.items():
        wildcat = game.rules.minors[symbol]
        game.owner[wildcat] = holder(game, company)
        if game.owner[wildcat] is None:
            _close(game, wildcat)
        elif kind == "coal":
            game.floated |= {wildcat}


def _open_oil_fields(game: State) -> None:
    game.floated |= {minor for minor in game.minors if is_oil(game, minor)}


def _close(game: State, developer: Minor) -> None:
    closing.withdraw(game, developer)
    game.closed |= {developer}


def close_wildcat(game: State, company: str) -> None:
    """The developer that came with a company leaves the game, and takes its token along."""
    wildcat = game.rules.minors[WILDCATS[company][0]]
    for works in works_of(game, wildcat):
        _remove(game, works)
        booms.bust_unbuilt_cities(game)
    _close(game, wildcat)


def _close_coal_companies(game: State) -> None:
    for minor in game.minors:
        if not is_oil(game, minor):
            _close(game, minor)


def _exhaust_coal(game: State) -> None:
    for developer in game.rules.minors.values():
        for works in works_of(game, developer):
            if works.phase == phase_number(game) - COAL_LIFE:
                _remove(game, works)
    booms.bust_unbuilt_cities(game)


def _marker(works: Works) -> str:
    return f"coal {works.phase}" if works.phase else works.developer.id


def _remove(game: State, works: Works) -> None:
    standing = list(WORKS[game])
    standing.remove(works)
    WORKS[game] = tuple(standing)
    if works not in standing:
        markers.unmark(game, works.hex, _marker(works))
    game.note("The development token of {} leaves {}", works.developer, works.hex)
    booms.decline(game, works.hex)


def _breaks_strikes(game: State, developer: Entity) -> bool:
    return game.owner[developer] is STRIKEBREAKER[game] and not is_oil(game, developer) and not is_wildcat(developer)


def _in_stock(game: State, developer: Entity) -> int:
    placed = works_of(game, developer)
    if is_wildcat(developer):
        return 1 - len(placed)
    if is_oil(game, developer):
        return OIL_TOKENS - len(placed)
    allotted: int = game.rules.constants["COAL_TOKENS"].get(game.phase.name, 0) + _breaks_strikes(game, developer)
    return allotted - sum(works.phase == phase_number(game) for works in placed)


def _show_stocks(game: State) -> Figures:
    for developer in filter(game.floated.__contains__, game.minors):
        yield developer, "Development tokens", str(_in_stock(game, developer))


def _cost(game: State, developer: Entity, hex: Hex) -> int:
    cost = 0 if is_wildcat(developer) else game.laid[hex].tile.cost
    if cost and game.owner[developer] is player_with(game, cards.EXPEDITION):
        cost = max(0, cost - EXPEDITION_DISCOUNT)
    return cost // 2 if cost and game.owner[developer] is player_with(game, cards.RAILROAD_ACTS) else cost


def _taken_hexes(game: State, developer: Entity) -> set[Hex | None]:
    """A hex holds one coal token of each phase and the oil of one player. A wildcat need only move."""
    if is_wildcat(developer):
        return {LAST_WILDCAT_HEX[game]}
    if not is_oil(game, developer):
        return {works.hex for works in WORKS[game] if works.phase == phase_number(game)}
    rivals = (works for works in WORKS[game] if works.developer is not developer and not is_wildcat(works.developer))
    return {works.hex for works in rivals if is_oil(game, works.developer)}


class DevelopStep(Step):
    """A developer places tokens. An oil company may also take some up, and place that many more."""

    task = "place development tokens"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Minor) or entity not in game.order:  # Real games have one use another's turn.
            return ()
        most = 1 if game.phase.index else 2
        most += _breaks_strikes(game, entity) and STRIKE_BROKEN_IN[game] != phase_number(game)
        if NET_PLACED[game] < most and _in_stock(game, entity):
            return (HexToken, Pass, RemoveHexToken) if is_oil(game, entity) else (HexToken, Pass)
        return (RemoveHexToken, Pass) if is_oil(game, entity) and not NET_PLACED[game] else ()

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        if _breaks_strikes(game, turns.current(game)):
            STRIKE_BROKEN_IN[game] = phase_number(game)

    def list_hex_token(self, game: State, developer: Entity) -> Iterator[HexToken]:
        taken, cash = _taken_hexes(game, developer), game.cash[backer(game, developer)]
        for hex in game.laid:
            if hex not in taken and booms.is_open_country(game, hex) and (cost := _cost(game, developer, hex)) <= cash:
                yield HexToken(developer, hex, cost, TOKEN_TYPE)

    def on_hex_token(self, game: State, action: HexToken) -> None:
        developer, hex = action.entity, action.hex
        cost = _cost(game, developer, hex)
        if not game.trusting:
            if hex in _taken_hexes(game, developer) or not booms.is_open_country(game, hex):
                raise IllegalAction(f"{developer} cannot develop {hex}")
            if action.cost != cost:
                raise IllegalAction(f"to develop {hex} costs {money.as_text(game, cost)}")
        if action.token_type != TOKEN_TYPE and not is_wildcat(developer):
            raise IllegalAction(f"the tokens of {developer} are of the type {TOKEN_TYPE!r}")
        cost = max(action.cost or 0, 0)
        money.pay(game, backer(game, developer), cost)
        game.note("{} develops {} with {} for {:$}", backer(game, developer), hex, developer, cost)
        lasts = is_wildcat(developer) or is_oil(game, developer)
        works = Works(developer, hex, None if lasts else phase_number(game))
        WORKS[game] += (works,)
        NET_PLACED[game] += 1
        if is_wildcat(developer):
            LAST_WILDCAT_HEX[game] = hex
        markers.mark(game, hex, _marker(works))
        booms.grow(game, hex)

    def list_remove_hex_token(self, game: State, developer: Entity) -> list[RemoveHexToken]:
        return [RemoveHexToken(developer, works.hex) for works in dict.fromkeys(works_of(game, developer))]

    def on_remove_hex_token(self, game: State, action: RemoveHexToken) -> None:
        works = Works(action.entity, action.hex, None)
        if works not in WORKS[game]:
            raise IllegalAction(f"{action.entity} has no token on {action.hex}")
        _remove(game, works)
        booms.bust_unbuilt_cities(game)
        NET_PLACED[game] -= 1
