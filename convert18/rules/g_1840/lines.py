"""The three kinds of corporation: tram companies, the lines that they own, and the Stadtbahn's, which nobody runs."""

from collections.abc import Sequence

from convert18.kit import (
    POOL,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Purpose,
    Rulebook,
    State,
    board,
    certificates,
    chance,
    closing,
    depot,
    market,
    money,
    opening,
    stations,
    trains,
)
from convert18.mechanics.figures import Figures, show_figures

MOST_LINES = 3

LINES = GameTable[Entity, tuple[Corporation, ...]](())  # Those of each tram company.
UNDRAWN = GameVar[tuple[Corporation, ...]](())


def rules(book: Rulebook) -> None:
    book.after(opening.set_up, set_up)
    book.adjust(money.buying_power, lambda game, entity, power: game.cash[payer(game, entity)])
    book.adjust(money.funds, lambda game, entity, purpose, funds: game.cash[payer(game, entity)])
    book.replace(money.raise_cash, draw_on_owner)
    show_figures(book, _show_lines)


def _is(game: State, entity: Entity, kind: str) -> bool:
    return isinstance(entity, Corporation) and game.charter[entity].type == kind


def is_line(game: State, entity: Entity) -> bool:
    return _is(game, entity, "minor")


def is_tram_company(game: State, entity: Entity) -> bool:
    return _is(game, entity, "major")


def is_stadtbahn(game: State, entity: Entity) -> bool:
    return _is(game, entity, "city")


def tram_companies(game: State) -> list[Corporation]:
    return [each for each in game.corporations if is_tram_company(game, each)]


def on_offer(game: State) -> list[Corporation]:
    return by_number([each for each in game.corporations if is_line(game, each) and each not in game.floated])


def by_number(lines: Sequence[Corporation]) -> list[Corporation]:
    return sorted(lines, key=lambda line: int(line.id))


def payer(game: State, entity: Entity) -> Entity:
    """The tram company of a line, and anyone else themselves."""
    return next((owner for owner, owned in LINES.items(game) if entity in owned), entity)


def draw_on_owner(game: State, entity: Entity, amount: int, purpose: Purpose) -> None:
    """A line's own cash is only what it has earned since the last company round, and is never spent."""
    if amount and (owner := payer(game, entity)) is not entity:
        game.note("{} provides {:$} for line {}", owner, amount, entity)
        money.pay(game, owner, amount, entity)


def set_up(game: State) -> None:
    """Of two lines with one home, the second is kept out of the first draw."""
    lines = [each for each in game.corporations if is_line(game, each)]
    first_at_home = {game.charter[line].homes: line for line in reversed(lines)}.values()
    drawn = chance.shuffled(game, [line for line in lines if line in first_at_home])[: len(game.players) + 1]
    majors = chance.shuffled(game, tram_companies(game))[: len(game.players)]
    stadtbahn = [each for each in game.corporations if is_stadtbahn(game, each)]
    game.corporations = (*majors, *stadtbahn, *drawn)
    UNDRAWN[game] = tuple(line for line in lines if line not in drawn)
    for corporation in stadtbahn:
        _open_stadtbahn(game, corporation)
    for spare in [train for train in game.upcoming if not train.available_on]:
        depot.remove(game, spare)


def _open_stadtbahn(game: State, corporation: Corporation) -> None:
    constants = game.rules.constants
    par = constants["INITIAL_CITY_PAR"][corporation.id]
    market.set_par(game, corporation, next(cell for cell in game.rules.market.par_cells if cell.price == par))
    game.started |= {corporation}
    game.floated |= {corporation}
    game.owner[corporation] = POOL
    for place in constants["INITIAL_CITY_TOKENS"][corporation.id]:
        if not place.get("ignore_two_player" if len(game.players) == 2 else "only_two_player"):
            token = stations.next_token(game, corporation)
            assert token
            stations.put(game, token, board.tile_on(game, place["coordinate"]).cities[place.get("city_index", 0)])
    train = next(train for train in game.upcoming if not train.available_on)
    depot.give(game, train, corporation)
    trains.amend(game, train, gauge="narrow")


def acquire(game: State, owner: Entity, line: Corporation) -> None:
    certificates.hand_over(game, certificates.held(game, line, line), line, POOL)
    game.floated |= {line}
    game.owner[line] = game.owner[owner]
    LINES[game, owner] += (line,)


def restock(game: State) -> None:
    """Draw more lines or, once no company has room for one, free the homes of all that are left."""
    if any(len(LINES[game, owner]) < MOST_LINES for owner in tram_companies(game)):
        if drawn := chance.shuffled(game, UNDRAWN[game])[: len(game.players) + 1]:
            game.note("New lines for the next auction: {}", by_number(drawn))
            game.corporations += tuple(drawn)
            UNDRAWN[game] = tuple(line for line in UNDRAWN[game] if line not in drawn)
        return
    game.note("Every tram company has all its lines, and the others leave the game")
    for line in (*on_offer(game), *UNDRAWN[game]):
        stations.delete_reservations(game, line)
        closing.withdraw(game, line)
        game.closed |= {line}
    UNDRAWN[game] = ()


def _show_lines(game: State) -> Figures:
    for owner, owned in LINES.items(game):
        yield owner, "Lines", ", ".join(line.id for line in owned)
