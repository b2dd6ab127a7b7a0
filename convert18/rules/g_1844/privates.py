"""The private companies: one builds the line over the passes, and one brings a train."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Ability,
    BuyCompanyStep,
    Company,
    GameVar,
    Player,
    Rulebook,
    State,
    Train,
    as_operator,
    auction,
    board,
    companies,
    depot,
    ending,
    money,
    opening,
    turns,
)
from convert18.mechanics import special_steps
from convert18.rules.g_1844 import trains
from convert18.rules.g_1844.kinds import FORERUNNER, PRIVATE, is_a, series

_PASS_BUILDER, _COMPENSATION = "P4", 80

_GIFT_TRAIN = GameVar[Train | None](None)


def private_powers(book: Rulebook) -> None:
    book.keep_standard("CompanyPendingPar")
    book.use_steps(SpecialChoose=special_steps.SpecialChooseStep)
    book.replace(auction.opening_lots, lambda game: [each for each in game.companies if series(each) == PRIVATE])
    book.round("operating").only_if(BuyCompanyStep, lambda game, entity: not is_a(game, entity, FORERUNNER))
    book.after(opening.set_up, _set_gift_aside)
    book.replace(special_steps.ability_choices, _choices)
    book.replace(special_steps.make_choice, _use_power)
    book.before(companies.close_all, _build_passes_at_last)
    book.adjust(ending.worth, _privates_score_nothing)


def _set_gift_aside(game: State) -> None:
    _GIFT_TRAIN[game] = trains.set_aside(game)


def _choices(game: State, ability: Ability) -> Sequence[str]:
    """The train can go only to the corporation that is operating."""
    return list(ability.extras["choices"]) or [turns.current(game).id]


def _use_power(game: State, ability: Ability, choice: str) -> None:
    company, train = ability.holder, _GIFT_TRAIN[game]
    assert isinstance(company, Company)
    if company.id == _PASS_BUILDER:
        _build_passes(game, company)
    elif train:
        _GIFT_TRAIN[game] = None
        game.note("{} gives its train to {}", company, turns.current(game))
        depot.give(game, train, as_operator(turns.current(game)))
        companies.close(game, company)


def _build_passes_at_last(game: State) -> None:
    company = game.rules.companies[_PASS_BUILDER]
    if game.owner[company]:
        _build_passes(game, company)


def _build_passes(game: State, company: Company) -> None:
    owner = game.owner[company] or BANK
    game.note("{} builds the line over the passes, and {} receives {:$}", company, owner, _COMPENSATION)
    money.pay(game, BANK, _COMPENSATION, owner)
    for hex_id, name in game.rules.constants["P4_TILE_LAYS"].items():
        old, tile, copy = board.tile_on(game, hex_id), game.rules.tiles[name], game.supply[name][0]
        board.exchange_with_supply(game, tile, copy, old)
        board.lay(game, old.hex, tile, copy)
    companies.close(game, company)


def _privates_score_nothing(game: State, player: Player, usual: int) -> int:
    return usual - sum([game.terms[each].value for each in game.privates[player] if series(each) == PRIVATE])
