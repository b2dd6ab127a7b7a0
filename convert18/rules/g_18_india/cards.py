"""The deal. Each certificate is a card: in a row of the initial offering, in a player's hand, or in the market."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, filterfalse
from random import Random

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    IPO,
    POOL,
    Bid,
    Bundle,
    Certificate,
    Company,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Offers,
    Player,
    Round,
    Rulebook,
    State,
    Step,
    certificates,
    chance,
    companies,
    events,
    market,
    opening,
    operators,
    override,
    schedule,
    secrecy,
    trading,
    turns,
)
from convert18.mechanics import draft, merging, moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.companies import SelectMultipleCompanies
from convert18.title import entities as printed

ROWS = GameVar[tuple[tuple[Company, ...], ...]](())
_DRAFTED = GameTable[Entity, tuple[Company, ...]](())  # The part of a hand that everyone has seen.
_DEALT = GameTable[Entity, tuple[Company, ...]](())
_SET_ASIDE = GameTable[Entity, tuple[Company, ...]](())  # For the draft.

_ROW_COUNT, _KEPT_PER_REGION, _BOND_COUNT = 3, 3, 10
_BOND, _WARRANT = "Railroad Bond", "Guaranty Warrant"
BOND_VALUE, _BOND_REVENUE = 100, 10


def _deal_afresh(game: State, viewer: Player, random: Random) -> None:
    heaps = [(table, each) for table in (_DEALT, _SET_ASIDE) for each in game.players if each is not viewer]
    unseen = sorted((card for table, each in heaps for card in table[game, each]), key=lambda card: card.id)
    random.shuffle(unseen)
    for table, player in heaps:
        table[game, player] = tuple(unseen.pop() for _ in table[game, player])


def _shown(game: State, viewer: Player) -> dict[str, object]:
    return {"hand_sizes": {player: len(hand(game, player)) for player in game.players}}


secrecy.hide(_DEALT, _SET_ASIDE, deal=_deal_afresh, shown=_shown, moves=(SelectMultipleCompanies,))


def dealt_and_drafted(book: Rulebook) -> None:
    moves.use(book, SelectMultipleCompanies)
    book.after(opening.set_up, _set_up)
    book.use_steps(CertificateSelection=SelectionStep)
    book.add_round("draft", CardDraftRound([CardDraftStep()]), after="initial")
    book.round("draft").on_end(_next_to_draft_leads)
    show_figures(book, _show_rows)


def gipr(game: State) -> Corporation:
    """The one corporation with no home of its own."""
    return game.rules.corporations["GIPR"]


def is_bond(company: Company) -> bool:
    return company.name == _BOND


def is_warrant(company: Company) -> bool:
    return company.name == _WARRANT


def is_private(game: State, company: Company) -> bool:
    return company.id in game.rules.companies


def certificate_of(game: State, card: Company) -> Certificate | None:
    symbol, _, number = card.id.rpartition("_")
    corporation = game.rules.corporations.get(symbol)
    place = certificates.locate(game, corporation, int(number)) if corporation else None
    return place[1] if place else None


def hand(game: State, player: Entity) -> tuple[Company, ...]:
    return (*_DEALT[game, player], *_DRAFTED[game, player])


def row_of(game: State, card: Company) -> int | None:
    return next((number for number, row in enumerate(ROWS[game]) if card in row), None)


def discard(game: State, is_gone: Callable[[Company], bool]) -> None:
    """Take cards out of the rows and hands."""
    ROWS[game] = tuple(tuple(filterfalse(is_gone, row)) for row in ROWS[game])
    for table in (_DEALT, _DRAFTED):
        for player, held in table.items(game):
            table[game, player] = tuple(filterfalse(is_gone, held))


def _for_table(game: State, name: str) -> int:
    return int(game.rules.constants[name][str(len(game.players))])


def _print(game: State, symbol: str, name: str, value: int, revenue: int = 0) -> Company:
    company = Company(symbol, name)
    opening.add_company(game, company, printed.Company(symbol, name, value, 0, 0, value, revenue))
    return company


def _set_up(game: State) -> None:
    privates = game.companies
    warranted = _choose_corporations(game)
    deck = chance.shuffled(game, [*privates, *(card for each in game.corporations for card in _offer(game, each))])
    game.companies = privates  # A certificate's card is only a name for it.
    ROWS[game] = tuple(_draw(deck, _for_table(game, "IPO_CERTS_PER_ROW")) for _ in range(_ROW_COUNT))
    for player in game.players:
        _DEALT[game, player] = _draw(deck, _for_table(game, "CERT_DEALT"))
    for card in deck:
        if cert := certificate_of(game, card):
            trading.buy(game, POOL, Bundle.of(IPO, cert), game.terms[card].value)
        else:
            companies.give(game, card, BANK)
    for corporation in warranted:
        companies.give(game, _print(game, "GW", _WARRANT, 0), corporation)
    for number in range(_BOND_COUNT):
        companies.give(game, _print(game, f"RB{number}", _BOND, BOND_VALUE, _BOND_REVENUE), BANK)


def _draw(deck: list[Company], count: int) -> tuple[Company, ...]:
    drawn = tuple(deck[-count:])
    del deck[-count:]
    return drawn


def _choose_corporations(game: State) -> list[Corporation]:
    """Three of each region stay in the game. Returns the one of each that has a guaranty."""
    warranted = []
    for region in ("EAST_GROUP", "WEST_GROUP", "SOUTH_GROUP"):
        drawn = [game.rules.corporations[name] for name in chance.shuffled(game, game.rules.constants[region])]
        for corporation in drawn[:-_KEPT_PER_REGION]:
            merging.retire(game, corporation)
        warranted.append(drawn[-1])
    return warranted


def _offer(game: State, corporation: Corporation) -> list[Company]:
    """Price a corporation and print its cards. Returns all but the director's, which is kept for the draft."""
    price = game.charter[corporation].min_price
    market.set_par(game, corporation, next(cell for cell in game.rules.market.par_cells if cell.price == price))
    game.arrival[corporation] = 0
    game.started |= {corporation}
    first, *others = certificates.held(game, corporation, corporation)
    if corporation is gipr(game):
        certificates.set_held(game, corporation, corporation, (*others, first._replace(president=False)))
    operators.separate_ipo(game, corporation)
    operators.amend(game, corporation, president_percent=0)
    made = {
        cert: _print(game, cert.id, f"{cert.percent}% of {corporation}", price * cert.percent // 10)
        for cert in certificates.in_ipo(game, corporation)
    }
    return [card for cert, card in made.items() if not cert.president]


def _show_rows(game: State) -> Figures:
    def short(card: Company) -> str:
        cert = certificate_of(game, card)
        return f"{cert.corporation} {cert.percent}%" if cert else card.id

    for number, row in enumerate(ROWS[game], 1):
        if row:
            yield BANK, f"IPO row {number}", ", ".join(map(short, row))
    for player in game.players:
        yield player, "Cards in hand", str(len(hand(game, player)))


class SelectionStep(Step):
    """Each player keeps some of the cards dealt, unseen. The others go to the draft."""

    task = "choose the cards to keep"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SelectMultipleCompanies,) if entity is self.actor(game) and entity not in game.passed else ()

    def list_select_multiple_companies(self, game: State, player: Entity) -> Iterator[SelectMultipleCompanies]:
        choices = combinations(_DEALT[game, player], _for_table(game, "CERT_KEPT"))
        return (SelectMultipleCompanies(player, kept) for kept in choices)

    def on_select_multiple_companies(self, game: State, action: SelectMultipleCompanies) -> None:
        player, kept, count = action.entity, set(action.companies), _for_table(game, "CERT_KEPT")
        dealt = _DEALT[game, player]
        if not kept.issubset(dealt) or (len(kept) != count and not game.trusting):
            raise IllegalAction(f"{player} must keep {count} of the cards that were dealt to them")
        _DEALT[game, player] = tuple(card for card in dealt if card in kept)
        _SET_ASIDE[game, player] = tuple(card for card in dealt if card not in kept)
        game.note("{} keeps {} cards", player, len(kept))
        turns.note_pass(game, player)
        turns.advance(game)


class CardDraftRound(Round):
    """The first time round, the order is reversed."""

    title = "Draft round"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return game.players[::-1]

    @override
    def advance(self, game: State) -> None:
        if turns.later(game):
            super().advance(game)
        else:
            turns.reorder(game, game.players, None)


class CardDraftStep(draft.Draft):
    """A card is taken into the hand for nothing. Its price is paid when it is played."""

    task = "draft a card"

    @override
    def begin_round(self, game: State) -> None:
        directors = (card for card in game.terms if (cert := certificate_of(game, card)) and cert.president)
        set_aside = (card for _, held in _SET_ASIDE.items(game) for card in held)
        draft.DECK[game] = tuple(sorted((*directors, *set_aside), key=lambda card: card.id))
        _SET_ASIDE.clear(game)

    @override
    def allows_pass(self, game: State) -> bool:
        return False

    @override
    def list_bid(self, game: State, player: Entity) -> Iterable[Bid]:
        return (Bid(player, self.price(game, card), card) for card in self.on_offer(game))

    @override
    def take(self, game: State, player: Entity, company: Company) -> None:
        draft.DECK[game] = tuple(other for other in draft.DECK[game] if other is not company)
        _DRAFTED[game, player] += (company,)
        game.note("{} drafts {}", player, company)


def _next_to_draft_leads(game: State) -> None:
    game.players = tuple(schedule.player_order(game, "after_last_to_act"))
    game.tell(events.PriorityTaken(game.players[0]))
