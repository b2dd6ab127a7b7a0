"""Chance removes eight corporations, except from the core game, and says which shares come with two companies."""

from dataclasses import replace

from convert18.kit import Rulebook, State, abilities, board, chance, closing, opening, stations
from convert18.mechanics.dividends import is_minor
from convert18.rules.g_18_esp import goals, regions
from convert18.title import entities as printed

_REMOVED = (2, 3, 3)  # Northern majors, southern majors and minors.
_WITH_SHARE, _WITH_PRESIDENCY = "P6", "P7"
_WEAK_BITS = 12  # The site drops these from a draw.


def add_to(book: Rulebook) -> None:
    """Two cards have one symbol, and the draw decides between them. They are played as one that has both names."""
    cards: dict[str, printed.Company] = {}
    for card in book.setup.companies:
        twin = cards.get(card.sym)
        cards[card.sym] = replace(twin, name=f"{twin.name} or {card.name}") if twin else card
    book.setup = replace(book.setup, companies=tuple(cards[symbol] for symbol in sorted(cards)))
    if not book.has_option("core"):
        book.after(opening.prepare, _remove_corporations)
    book.after(opening.prepare, _draw_shares)
    book.after(opening.prepare, _clear_spare_destinations)
    book.after(opening.prepare, _retime_powers)


def _remove_corporations(game: State) -> None:
    minors = [each for each in game.corporations if is_minor(game, each)]
    north = [each for each in game.corporations if regions.is_northern(game, each)]
    south = [each for each in game.corporations if each not in (*minors, *north)]
    for group, count in zip((north, south, minors), _REMOVED, strict=True):
        for corporation in chance.shuffled(game, group)[:count]:
            stations.delete_reservations(game, corporation)
            closing.withdraw(game, corporation)
            game.note("{} is not in this game", corporation)


def _draw_shares(game: State) -> None:
    north = [each for each in game.corporations if regions.is_northern(game, each)]
    presided, other = (north[(chance.draw(game) >> _WEAK_BITS) % len(north)] for _ in range(2))
    company = game.rules.companies[_WITH_PRESIDENCY]
    abilities.amend(game, game.abilities[company][0], shares=(f"{presided.id}_0",))
    abilities.grant(game, abilities.new(company, "close", when=("bought_train",), corporation=presided.id))
    game.note("{} comes with the presidency of {}", company, presided)

    gift = game.abilities[game.rules.companies[_WITH_SHARE]][0]
    if all(each.id != gift.shares[0].rpartition("_")[0] for each in game.corporations):
        abilities.amend(game, gift, shares=(f"{other.id}_1",))
        game.note("{} comes with a share of {}", gift.holder, other)


def _clear_spare_destinations(game: State) -> None:
    in_play = {each.id for each in game.corporations}
    for card in (*game.rules.constants["CORPORATIONS"], *game.rules.constants["EXTRA_CORPORATIONS"]):
        if card["sym"] not in in_play and goals.DESTINATION in card:
            board.remove_icons(game, game.rules.hexes[card[goals.DESTINATION]], card["sym"])


def _retime_powers(game: State) -> None:
    """The cards say "track" for the step in which stations are placed too."""
    for company in game.companies:
        for ability in game.abilities[company]:
            if "track" in ability.when:
                abilities.amend(game, ability, when=("track_and_token",))
