"""1822PNW's Short Scenario: the first bid box holds two minors that are ready to merge."""

from convert18.kit import Company, Entity, GameTable, Rulebook, State, chance, companies, opening
from convert18.rules.families.g_1822 import boxes
from convert18.rules.families.g_1822.cards import method_data
from convert18.rules.families.g_1822.northwest import associations, northwestern_rules, stacks

FINGERPRINT = "35a4638d3b87e0ee"
SOLD_WITH = GameTable[Entity, Company | None](None)  # The minor that comes with the one in the first box.
_PACKS = ((2, 5), (2, 5), (2, 6))


def rules(book: Rulebook) -> None:
    pairs = method_data(book, "G1822PnwShort::Game#setup_companies")[0]

    def deal(game: State) -> None:
        stacks.shuffle(game, [associations.BACKROOM])
        first, partner = (game.rules.companies[name] for name in chance.shuffled(game, pairs)[0])
        stacks.deal_minors(game, _PACKS, first.id, [partner.id])
        companies.amend(game, first, discount=-game.terms[partner].value)
        SOLD_WITH[game, first] = partner
        game.note("{} is sold together with {}", first, partner)

    northwestern_rules(book)
    book.after(opening.set_up, deal)
    book.after(boxes.start_minor, _start_the_partner)


def _start_the_partner(game: State, card: Company, player: Entity, bid: int) -> None:
    if partner := SOLD_WITH[game, card]:
        boxes.start_minor(game, partner, player, game.terms[partner].value)
