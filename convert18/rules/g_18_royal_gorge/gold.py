"""A mine's first tile brings gold. A run may ship one cube, which adds to its revenue and to the gold dividend."""

from collections.abc import Iterable, Sequence

from convert18.kit import (
    BANK,
    Bonus,
    Choose,
    DividendStep,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Rulebook,
    State,
    Train,
    TurnVar,
    Work,
    companies,
    construction,
    events,
    money,
    override,
    refuse_if,
    routes,
)
from convert18.mechanics import dividends
from convert18.rules.g_18_royal_gorge import dealing, metals
from convert18.title.tile import Icon

SHIPPED = GameVar(0)  # In this set of operating rounds.
_JEWELLERY = GameVar(0)  # It is paid when the next stock round begins.
_OVERDRAWN = GameVar[frozenset[Hex]](frozenset())  # On the site, gold shipped from where none is never runs out.
_HAUNTED = GameVar[tuple[tuple[str, int], ...]](())  # The tile and copy under each ghost town when it was placed.
_HAS_TOURED = TurnVar(False)
_SHIPPED_FROM = TurnVar[Hex | None](None)

_CUBE, _GHOST_TOWN = Icon("gold_cube", "gold", sticky=True), Icon("ghost_town", "ghost_town", sticky=True)
_TOURS, _JEWELLER, _NUGGET = "Y2", "Y6", "G2"
_JEWELLERS_CUT = 5
_MOST_STEPS = 3


def add_to(book: Rulebook) -> None:
    book.use_steps(Dividend=ShipOrPayStep)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(_MOST_STEPS))
    book.after(construction.after_lay, _open_mines)
    book.after(construction.after_lay, lambda game, work: _haunt(game, work.old.hex))
    book.adjust(routes.route_bonuses, _add_ghost_towns)
    book.round("stock").on_begin(_pay_jeweller)


def _figure(game: State, name: str) -> int:
    return int(game.rules.constants[f"G18RoyalGorge::Step::Dividend::{name}"])


def _open_mines(game: State, work: Work) -> None:
    hex = work.old.hex
    if work.old.preprinted and (mines := [icon for icon in work.old.tile.design.icons if icon.name == "mine"]):
        game.icons[hex] = (*game.icons.get(hex, ()), *[_CUBE] * len(mines))


def _ghost_towns(game: State) -> list[Hex]:
    return [hex for hex, icons in game.icons.items() if _GHOST_TOWN in icons]


def _haunt(game: State, hex: Hex) -> None:
    """On the site a ghost town also stays on its tile, and so appears wherever that is laid again."""
    laid = game.laid[hex]
    if (laid.tile.name, laid.copy) in _HAUNTED[game] and hex not in _ghost_towns(game):
        game.icons[hex] = (*game.icons.get(hex, ()), _GHOST_TOWN)
        game.note("{} becomes a ghost town", hex.id)


def _add_ghost_towns(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    if dealing.owner_of(game, _TOURS) is not operator:
        return others
    return [*others, *(Bonus(_figure(game, "GHOST_BONUS"), hex, over="track") for hex in _ghost_towns(game))]


class ShipOrPayStep(DividendStep):
    """The choice is a hex with gold, and then for the tour company perhaps a ghost town where the last cube was."""

    def shippers(self, game: State) -> list[Entity]:
        operator = game.operator
        return [operator, *(each for each in game.privates[operator] if each.id == _NUGGET)] if operator else []

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return self.shippers(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity in self.shippers(game) and self.list_choose(game, entity):
            yield Choose

    def list_choose(self, game: State, shipper: Entity) -> list[Choose]:
        if mine := _SHIPPED_FROM[game]:
            stock = game.rules.printed.abilities[dealing.company(game, _TOURS)][0].count or 0
            has_token = shipper is dealing.owner_of(game, _TOURS) and len(_HAUNTED[game]) < stock
            may_tour = has_token and not _HAS_TOURED[game] and _CUBE not in game.icons[mine]
            return [Choose(shipper, _GHOST_TOWN.name)] * may_tour
        if SHIPPED[game] >= game.rules.constants["GOLD_SHIP_LIMIT"][game.phase.name]:
            return []
        mines = (hex for hex in _crossed(game) if _CUBE in game.icons.get(hex, ()) or hex in _OVERDRAWN[game])
        return [Choose(shipper, hex.id) for hex in mines]

    def on_choose(self, game: State, action: Choose) -> None:
        taken = [_GHOST_TOWN.name] if _SHIPPED_FROM[game] else [hex.id for hex in _crossed(game)]
        refuse_if(None if action.choice in taken else f"the choice is one of {', '.join(taken)}")
        if mine := _SHIPPED_FROM[game]:
            _HAUNTED[game] += ((game.laid[mine].tile.name, game.laid[mine].copy),)
            _HAS_TOURED[game] = True
            _haunt(game, mine)
        else:
            _ship(game, action.entity, game.rules.hexes[str(action.choice)])


def _crossed(game: State) -> list[Hex]:
    return list(dict.fromkeys(hex for route in routes.TAKINGS[game].routes for hex in route.hexes))


def _ship(game: State, shipper: Entity, mine: Hex) -> None:
    nugget, icons, takings = dealing.company(game, _NUGGET), list(game.icons.get(mine, ())), routes.TAKINGS[game]
    worth = _figure(game, "NUGGET_BONUS" if shipper is nugget else "GOLD_BONUS")
    if _CUBE in icons:
        icons.remove(_CUBE)
    else:
        _OVERDRAWN[game] |= {mine}
    game.icons[mine], _SHIPPED_FROM[game] = tuple(icons), mine
    routes.TAKINGS[game] = takings._replace(extra_revenue=takings.extra_revenue + worth)
    game.note("{} ships gold from {} for {:$}", shipper, mine.id, worth)
    SHIPPED[game] += 1
    metals.fill_to(game, metals.named(game, metals.GOLD), game.rules.constants["GOLD_DIVIDENDS"][SHIPPED[game]])
    if dealing.owner_of(game, _JEWELLER):
        _JEWELLERY[game] += _JEWELLERS_CUT
    if shipper is nugget:
        companies.close(game, nugget)


def _pay_jeweller(game: State) -> None:
    if _JEWELLERY[game] and (owner := dealing.owner_of(game, _JEWELLER)):
        money.pay(game, BANK, _JEWELLERY[game], owner)
        game.tell(events.CompanyPaid(owner, dealing.company(game, _JEWELLER), _JEWELLERY[game]))
    _JEWELLERY[game] = 0
