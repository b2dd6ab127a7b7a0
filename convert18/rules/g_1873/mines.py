"""Mines: what they produce, and how they connect, close, and join public companies that grow to hold more."""

from collections.abc import Iterator
from itertools import combinations

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Convert,
    Corporation,
    Entity,
    Hex,
    Minor,
    Offers,
    Operator,
    Pass,
    Player,
    Rulebook,
    State,
    Step,
    certificates,
    construction,
    depot,
    ending,
    market,
    money,
    opening,
    operators,
    override,
    reach,
    snapshot,
    stations,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.stock import BuyCorporation
from convert18.mechanics.moves.track import DestinationConnection
from convert18.mechanics.moves.trains import SwitchTrains
from convert18.rules.g_1873 import equipment
from convert18.rules.g_1873.charters import (
    CLOSED,
    CONNECTED,
    MINES,
    card,
    face_value,
    in_receivership,
    is_public_mine,
    is_railway,
    is_state_railway,
    mines_of,
    state_railway,
)

NEXT_SIZE = {2: 5, 5: 10}  # In shares.
SLOTS = {2: 2, 5: 4, 10: 5}  # How many mines a company of each size can hold.


def mines_merge_and_close(book: Rulebook) -> None:
    moves.use(book, BuyCorporation, DestinationConnection, SwitchTrains)
    book.use_steps(Destinate=ConnectStep, ReassignSwitcher=SwitcherStep, BuyMine=BuyMineStep, Convert=GrowOrCloseStep)
    book.after(opening.set_up, connect_at_start)
    book.replace(operators.operating_order, operating_order)
    book.adjust(ending.worth, with_mines)
    book.adjust(snapshot.move_words, move_words)


def connect_at_start(game: State) -> None:
    CONNECTED[game] = frozenset(mine for mine in game.minors if card(game, mine)["connected"])


def operating_order(game: State) -> list[Operator]:
    independent = [mine for mine in game.minors if isinstance(game.owner[mine], Player)]
    floated = (each for each in game.corporations if each in game.floated and not is_state_railway(game, each))
    return [*independent, *market.by_share_price(game, floated), state_railway(game)]


def with_mines(game: State, player: Player, worth: int) -> int:
    return worth + sum(face_value(game, mine) for mine in game.minors if game.owner[mine] is player)


def move_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Convert):
        return ("close the mine",) if isinstance(action.entity, Minor) else ("convert to more shares",)
    if isinstance(action, SwitchTrains):
        return (
            "swap switchers",
            " and ".join(f"mine {MINES[game, action.entity][slot]}" for slot in action.slots or ()),
        )
    return usual


def hex_of(game: State, mine: Minor) -> Hex:
    return game.rules.hexes[game.charter[mine].homes[0]]


def is_regional(game: State, company: Entity) -> bool:
    """Whether a company takes only the mines of the Vorharz, for which it earns a bonus."""
    return is_public_mine(game, company) and bool(card(game, company)["vor_harzer"])


def open_to(game: State, company: Entity) -> list[Minor]:
    """The mines that a company may own."""
    takes_any = not is_regional(game, company)
    return [mine for mine in game.minors if takes_any or card(game, mine)["vor_harzer"]]


def output(game: State, operator: Entity) -> int:
    """Machines and switchers count only in a mine that is connected."""
    total: int = game.rules.constants["HW_BONUS"] if is_regional(game, operator) else 0
    for mine in mines_of(game, operator):
        figures, is_connected = card(game, mine), mine in CONNECTED[game]
        total += figures["machine_revenue"][equipment.machine_size(game, mine) - 1 if is_connected else 0]
        if is_connected and (switcher := equipment.fitted(game, mine, equipment.SWITCHER)):
            total += figures["switcher_revenue"][equipment.size(game, switcher) - 2]
    return total


def close(game: State, mine: Minor) -> None:
    game.note("Mine {} closes", mine)
    for train in game.trains[mine]:
        equipment.scrap(game, train)
    if (owner := game.owner[mine]) and (cash := game.cash[mine]):
        money.pay(game, mine, cash, owner)
        game.note("{} receives the {:$} of mine {}", owner, cash, mine)
    game.owner[mine] = None
    game.floated -= {mine}
    CLOSED[game] |= {mine}


def take_in(game: State, company: Entity, mine: Minor) -> None:
    """A mine keeps its machine and its switcher, and gives up its cash."""
    game.note("{} takes over mine {} with {:$}", company, mine, game.cash[mine])
    money.pay(game, mine, game.cash[mine], company)
    game.owner[mine] = company
    MINES[game, company] += (mine,)
    CLOSED[game] -= {mine}


def grow(game: State, corporation: Corporation) -> None:
    before = game.charter[corporation].total_shares
    shares = NEXT_SIZE[before]
    unit = 100 // shares
    certificates.reprint(game, corporation, lambda cert: cert._replace(percent=unit))
    certificates.create(game, corporation, corporation, [unit] * (shares - before))
    operators.amend(game, corporation, share_percent=unit, president_percent=unit)
    game.note("{} now has {} shares", corporation, shares)
    for _ in range(card(game, corporation)["extra_tokens"] if is_railway(game, corporation) else 0):
        stations.add_token(game, corporation, game.rules.constants["TOKEN_PRICE"])


class ConnectStep(Step):
    """After any track is laid, game files list the mines that are connected to the state network."""

    task = "note which mines are connected"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if construction.LAID_HEXES[game] else ()

    def connected(self, game: State) -> tuple[Minor, ...]:
        network = {game.rules.hexes[name] for name in game.rules.constants["STATE_NETWORK"]}
        known = CONNECTED[game]
        return tuple(mine for mine in game.minors if mine in known or network.intersection(reach.of(game, mine).hexes))

    def list_destination_connection(self, game: State, entity: Entity) -> list[DestinationConnection]:
        return [DestinationConnection(entity, minors=self.connected(game))]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        listed = action.minors or ()
        if not game.trusting and CONNECTED[game].union(listed) != set(connected := self.connected(game)):
            raise IllegalAction(f"the mines that are connected are {', '.join(map(str, connected))}")
        new = [mine.id for mine in listed if mine not in CONNECTED[game]]
        game.note("Mines newly connected to the state network: {}", ", ".join(new) or "none")
        CONNECTED[game] = CONNECTED[game].union(listed)
        self.finish(game)


class SwitcherStep(Step):
    """A company may move switchers between its mines, if that could change what they produce."""

    task = "move switchers"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not (own := MINES[game, entity]):
            return ()
        switchers = [equipment.fitted(game, mine, equipment.SWITCHER) for mine in own]
        sizes = {equipment.size(game, each) if each else 0 for each in switchers}
        connected = CONNECTED[game].intersection(own)
        matters = len(sizes) > 1 and connected and (0 in sizes or len(connected) < len(own))
        return (SwitchTrains, Pass) if matters else ()

    def list_switch_trains(self, game: State, company: Entity) -> Iterator[SwitchTrains]:
        pairs = combinations(range(len(MINES[game, company])), 2)
        return self.workable(game, (SwitchTrains(company, pair) for pair in pairs))

    def on_switch_trains(self, game: State, action: SwitchTrains) -> None:
        own, slots = MINES[game, action.entity], action.slots or ()
        if len(slots) != 2 or len(set(slots).intersection(range(len(own)))) != 2:
            raise IllegalAction(f"a swap names two of the slots 0 to {len(own) - 1}")
        pair = [own[slot] for slot in slots]
        switchers = [equipment.fitted(game, mine, equipment.SWITCHER) for mine in pair]
        if not any(switchers):
            raise IllegalAction("neither mine has a switcher")
        for switcher, mine in zip(switchers, reversed(pair), strict=True):
            if switcher:
                depot.give(game, switcher, mine)
                game.note("{} moves a {} to mine {}", action.entity, switcher.symbol, mine)


class BuyMineStep(Step):
    """A company with a free slot may buy a player's mine for up to twice its value, or reopen one at its value."""

    task = "buy a mine"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not isinstance(entity, Corporation) or not is_public_mine(game, entity):
            return ()
        has_room = len(MINES[game, entity]) < SLOTS[game.charter[entity].total_shares]
        return (BuyCorporation, Pass) if has_room and not in_receivership(game, entity) else ()

    def list_buy_corporation(self, game: State, company: Entity) -> Iterator[BuyCorporation]:
        for mine in open_to(game, company):
            owner, value = game.owner[mine], face_value(game, mine)
            least, most = (1, 2 * value) if owner else (value, value)
            if not isinstance(owner, Corporation) and least <= game.cash[company]:
                yield BuyCorporation(company, least, minor=mine, max_price=min(most, game.cash[company]))

    def on_buy_corporation(self, game: State, action: BuyCorporation) -> None:
        company, mine = action.entity, action.minor
        offer = next((each for each in self.list_buy_corporation(game, company) if each.minor is mine), None)
        if mine is None or offer is None:
            raise IllegalAction(f"that is not a mine that {company} can buy")
        if action.price not in offer.prices:
            raise IllegalAction(f"{company} can pay from {offer.price} to {offer.max_price} for mine {mine}")
        seller = game.owner[mine] or BANK
        money.pay(game, company, action.price, seller)
        game.note("{} buys mine {} from {} for {:$}", company, mine, seller, action.price)
        take_in(game, company, mine)
        self.finish(game)


class GrowOrCloseStep(Step):
    """An independent mine may close. A corporation whose shares are all with players may issue more."""

    task = "convert or close"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        owner = game.owner.get(entity)
        if entity is not self.actor(game) or not isinstance(owner, Player):
            return ()
        if isinstance(entity, Corporation):
            shares = game.charter[entity].total_shares
            unsold = certificates.held(game, POOL, entity) or certificates.in_ipo(game, entity)
            if unsold or shares not in NEXT_SIZE or (shares > 2 and certificates.shares_held(game, owner, entity) < 2):
                return ()
        return (Convert, Pass)

    def on_convert(self, game: State, action: Convert) -> None:
        if isinstance(action.entity, Minor):
            close(game, action.entity)
        elif isinstance(action.entity, Corporation):
            grow(game, action.entity)
        self.finish(game)
