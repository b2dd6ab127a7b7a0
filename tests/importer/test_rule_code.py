"""A title with no rule code plays by the standard rules, so all else must be listed."""

import pytest

STEPS = "def operating_round(round_num) = Round::Operating.new(self, [%s], round_num: round_num)"
OWN_STEP = "module Step; class Track < Engine::Step::Track; include Helps; end; end"


def test_rounds_that_only_list_standard_steps_are_data(make_title):
    steps = "Step::Track, (Step::IssueShares if optional_rules.include?(:red)), [Step::BuyCompany, { blocks: true }]"
    title = make_title(STEPS.replace("]", "].compact") % steps)
    listed = [(step.name, step.options) for step in title.setup(2, ["red"]).rounds.operating.steps]
    assert listed == [("Step::Track", {}), ("Step::IssueShares", {}), ("Step::BuyCompany", {"blocks": True})]
    assert len(title.setup().rounds.operating.steps) == 2
    assert title.setup().rounds.initial.name == "Round::Auction"
    assert title.rule_code() == {}


def test_display_methods_and_their_helpers_are_not_rule_code(make_title):
    code = "include CitiesPlusTownsRouteDistanceStr\ndef timeline = lines\ndef lines = ['a']\ndef ipo_name(_) = 'Bank'"
    assert make_title(code).rule_code() == {}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def revenue_for(*) = super + bonus\ndef bonus = 10", {"revenue_for": "method", "bonus": "method"}),
        ("def event_flood!; end", {"event_flood!": "event"}),
        ("def setup; end", {"setup": "method"}),
        ("def called_by_who_knows; end", {"called_by_who_knows": "method"}),
        ("attr_reader :loan_value", {"loan_value": "method"}),
        ("def two_player? = true\ndef game_tiles = two_player? ? {} : super", {"two_player?": "method"}),
        ("include StubsAreRestricted", {"StubsAreRestricted": "module"}),
        ("def game_trains = TRAINS.no_such_method", {"game_trains": "method"}),
        ("def init_companies(_) = super.each(&:close!)", {"init_companies": "method"}),
        ("def optional_tiles = @tiles.shift", {"optional_tiles": "method"}),
        ("def game_end_check_values = @phase.name == '2' ? {} : super", {"game_end_check_values": "method"}),
        ("def operating_round(_) = Round::Operating.new(self, [])", {"operating_round": "method"}),
    ],
)
def test_rule_code_is_listed(make_title, code, expected):
    assert make_title(code).rule_code() == expected


def test_a_market_with_zones_of_its_own_is_rule_code(make_title):
    title = make_title("def init_stock_market = StockMarket.new(game_market, [])", MARKET="[%w[50y 60p]]")
    assert title.rule_code() == {"init_stock_market": "method"}


@pytest.mark.parametrize("step", ["round_num == 1", "@turn > 1", "@corporations.empty?", "@flooded"])
def test_a_round_that_depends_on_play_is_unknown(make_title, step):
    title = make_title(STEPS % f"{step} ? Step::Track : Step::Token" + "\ndef event_flood! = @flooded = true")
    assert title.setup().rounds.operating is None
    assert "operating_round" in title.rule_code()


def test_own_classes_are_listed_with_what_they_include_and_are_inherited(make_title):
    classes = f"module Helps; def help; end; end\n{OWN_STEP}\nclass Bank < Engine::Corporation; end\nclass Spare; end"
    make_title(STEPS.replace("Round", "Engine::Round") % "Step::Track", beside=classes, CORPORATION_CLASS="Bank")
    child = make_title(name="child", parent="tiny")
    assert child.rule_code() == {"GTiny::Step::Track": "step", "GTiny::Helps": "module", "GTiny::Bank": "class"}
    assert child.setup().rounds.operating.steps[0].name == "GTiny::Step::Track"


def test_a_reopened_engine_class_is_rule_code(make_title):
    title = make_title()
    (title.folder / "patch.rb").write_text(
        "module Engine; module Step; class Track; def actions(_) = []; end; end; end"
    )
    assert title.rule_code() == {"Step::Track": "step"}


def test_an_override_that_a_child_replaces_is_not_its_rule_code(make_title):
    make_title("def game_trains = TRAINS.no_such_method")
    assert make_title("def game_trains = TRAINS", name="child", parent="tiny").rule_code() == {}


def test_the_fingerprint_follows_the_code_and_not_its_layout_or_the_data(make_title):
    def fingerprint(code, **constants):
        return make_title(code, **constants).data().fingerprint

    plain = fingerprint("def revenue_for(a, b)\n  super + 10\nend")
    assert fingerprint("\n# A bonus.\ndef revenue_for( a, b )\n\n    super +\n 10 # why\nend", BANK_CASH="5") == plain
    assert fingerprint("def revenue_for(a, b)\n  super + 20\nend") != plain


def test_every_item_has_a_file_and_a_line(make_title):
    code = "include StubsAreRestricted\nattr_reader :loan_value\n" + STEPS % "Step::Dividend"
    parent = make_title(code.replace("Round", "Engine::Round"))
    (parent.folder / "step").mkdir()
    (parent.folder / "step/dividend.rb").write_text(
        "module Engine; module Game; module GTiny; module Step\n"
        "class Dividend < Engine::Step::Dividend; include Engine::Step::HalfPay; end\nend; end; end; end"
    )
    items = make_title(name="child", parent="tiny").data().rule_code
    assert {item.name: (item.file, item.line) for item in items} == {
        "loan_value": ("g_tiny/game.rb", parent.line_of("loan_value")),
        "StubsAreRestricted": ("g_tiny/game.rb", parent.line_of("StubsAreRestricted")),
        "GTiny::Step::Dividend": ("g_tiny/step/dividend.rb", 2),
    }
