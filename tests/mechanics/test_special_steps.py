"""The AcquireCompany, SpecialBuy and SpecialChoose steps, in 18Lakes with no rules module and with one."""

import pytest
from ruled import lakes_with
from tables import act, first_operating_round, listed, refused, variant

from convert18 import IllegalAction
from convert18.kit import TrackStep, abilities, opening
from convert18.mechanics import special_steps
from convert18.simulation import simulate

CHOICE = {"type": "choose_ability", "entity": "PT", "entity_type": "company", "choice": "fly"}


def lakes_with_steps(*names):
    def edit(base):
        steps = base["rounds"]["operating"]["steps"]
        steps[:0] = [{**steps[0], "name": f"Step::{name}"} for name in names]

    return variant(edit=edit)


def give_choice(game):
    abilities.grant(game, abilities.new(game.rules.companies["PT"], "choose_ability", when=("any",), count=1))


def test_a_corporation_acquires_companies_for_nothing_until_it_passes():
    game = first_operating_round(lakes_with_steps("AcquireCompany"))
    cash = dict(game.state.cash)
    assert "PT" in [action["company"] for action in listed(game, "acquire_company")]
    act(game, "acquire_company", company="PT")
    assert game.snapshot()["corporations"]["BEL"]["companies"] == ["PT"]
    assert game.state.cash == cash
    refused(game, "cannot acquire", "acquire_company", company="PT")
    act(game, "pass")
    assert listed(game, "lay_tile") and not listed(game, "acquire_company")


def test_a_title_with_all_three_and_no_rule_code_plays_to_its_end():
    title = lakes_with_steps("SpecialBuy", "SpecialChoose", "AcquireCompany")
    game = simulate(title, seed=2, players=3)
    assert game.end_reason in ("bank", "bankrupt")
    kinds = {action["type"] for action in game.record()["actions"]}
    assert kinds & {"acquire_company", "special_buy", "choose_ability"} == {"acquire_company"}


def test_a_choice_that_no_rule_code_explains_is_refused():
    game = first_operating_round(lakes_with_steps("SpecialChoose"))
    give_choice(game.state)
    assert not listed(game, "choose_ability")
    with pytest.raises(IllegalAction, match="no rule code that says what the choices"):
        game.apply(CHOICE)


def test_a_title_says_what_may_be_chosen():
    def rules(book):
        book.round("operating").prepend(special_steps.SpecialChooseStep())
        book.after(opening.set_up, give_choice)
        book.replace(special_steps.ability_choices, lambda game, ability: ["fly", "swim"])

    game = first_operating_round(lakes_with(rules))
    assert [action["choice"] for action in listed(game, "choose_ability")] == ["fly", "swim"]
    with pytest.raises(IllegalAction, match="fly or swim"):
        game.apply(CHOICE | {"choice": "walk"})
    game.apply(CHOICE)
    assert not listed(game, "choose_ability")


def test_a_title_says_what_is_on_sale():
    def rules(book):
        book.round("operating").insert_before(TrackStep, special_steps.SpecialBuyStep(blocks=True))
        book.replace(special_steps.wares, lambda game, buyer: {"Permit": 600, "Palace": 5000})

    game = first_operating_round(lakes_with(rules))
    assert [action["description"] for action in listed(game, "special_buy")] == ["Permit"]
    assert listed(game, "pass") and not listed(game, "lay_tile")
    refused(game, "can buy Permit for £600", "special_buy", description="Permit", cost=1)
    act(game, "special_buy", description="Permit", cost=600)
    assert game.snapshot()["corporations"]["BEL"]["cash"] == 400
    assert listed(game, "lay_tile")
