import pytest
from ruled import lakes_with

from convert18.kit import Bundle, certificates, faults, market, money, operators, presidency, trading
from convert18.rules.families.g_1822.tax_haven import mistaken_for_a_player

HAVEN = lakes_with(lambda book: None).new_game(3).state.companies[0].id


def one_share_presidency(in_haven):
    """The first player holds the presidency of a corporation, and the haven perhaps a share."""
    game = lakes_with(lambda book: mistaken_for_a_player(book, HAVEN)).new_game(3).state.copy()
    corporation, game.turn = game.corporations[0], 2
    office, *ordinary = certificates.held(game, corporation, corporation)
    operators.amend(game, corporation, president_percent=ordinary[0].percent)
    market.set_par(game, corporation, game.rules.market.par_cells[0])
    game.started |= {corporation}
    game.floated |= {corporation}
    trading.transfer(game, Bundle.of(corporation, office), game.players[0])
    certificates.hand_over(game, ordinary[:in_haven], corporation, game.rules.companies[HAVEN])
    return game, corporation


@pytest.mark.parametrize(("in_haven", "successor_has", "warns"), [(1, 1, True), (1, 2, False), (0, 1, False)])
def test_a_new_president_who_only_ties_with_the_haven_is_warned_of(in_haven, successor_has, warns):
    game, corporation = one_share_presidency(in_haven)
    shares = certificates.held(game, corporation, corporation)[:successor_has]
    certificates.hand_over(game, shares, corporation, game.players[1])
    presidency.appoint(game, corporation, game.players[1])
    assert bool(faults.SITE_FAULT[game]) == warns


@pytest.mark.parametrize(("in_haven", "borrower", "warns"), [(1, 0, True), (1, 1, False), (0, 0, False)])
def test_a_loan_to_a_president_who_could_dump_only_on_the_haven_is_warned_of(in_haven, borrower, warns):
    game, _ = one_share_presidency(in_haven)
    money.lend_to_player(game, game.players[borrower], 100)
    assert bool(faults.SITE_FAULT[game]) == warns
