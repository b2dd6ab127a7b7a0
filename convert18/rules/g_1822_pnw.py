"""1822PNW: majors are formed by merging minors, among forests, mountains and two rival great cities."""

from convert18.kit import Round, Rulebook, State, companies, depot, money, opening, schedule, standard
from convert18.rules.families.g_1822 import boxes
from convert18.rules.families.g_1822.cards import method_data, phase_number
from convert18.rules.families.g_1822.northwest import northwestern_rules, stacks

FINGERPRINT = "b0180f560875b768"
_PACKS = ((3, 6), (2, 5), (2, 5))


def rules(book: Rulebook) -> None:
    northwestern_rules(book)
    book.after(opening.set_up, stacks.shuffle)
    if book.has_option("starting_packet"):
        _starting_packets(book)
    else:
        book.after(opening.set_up, lambda game: stacks.deal_minors(game, _PACKS))
    removed = 3 if book.has_option("remove_three_ls") else 2 if book.has_option("remove_two_ls") else 0
    book.after(opening.prepare, lambda game: [depot.remove(game, train) for train in game.upcoming[:removed]])


def _starting_packets(book: Rulebook) -> None:
    """Each player has two minors and two companies in place of cash, and they operate until the first phase is over."""
    minors, privates = method_data(book, "G1822PNW::Game#setup_starting_packets")

    def deal(game: State) -> None:
        cards = game.rules.companies
        for player, own_minors, own_privates in zip(game.players, minors, privates, strict=False):
            game.note("{} gives {:$} for a starting packet", player, game.cash[player])
            money.surrender_cash(game, player)
            for name in own_minors:
                boxes.start_minor(game, cards[name], player, game.terms[cards[name]].value)
            for name in own_privates:
                companies.give(game, cards[name], player)

    def begin_usual_round(game: State, last: Round) -> None:
        if phase_number(game) == 1:
            game.turn += 1
            schedule.begin_round(game, "operating", 1)
        else:
            standard(schedule.begin_usual_round)(game, last)

    book.after(opening.set_up, deal)
    book.replace(schedule.first_round, lambda game: schedule.begin_round(game, "operating", 1))
    book.replace(schedule.begin_usual_round, begin_usual_round)
