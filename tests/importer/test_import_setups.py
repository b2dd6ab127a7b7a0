"""Set-up methods are evaluated for every player count and choice of optional rules."""

from itertools import combinations

import pytest

from convert18 import TitleError, extract
from convert18.title.references import broken_references


def counts(setup):
    return {train.name: train.count for train in setup.trains}


def test_extract_gives_own_inherited_and_default_constants(make_title):
    make_title(BONUS="{ %w[A1 A3] => :ten }")
    found = extract(make_title(name="child", parent="tiny", BANK_CASH="GTiny::Game::STARTING_CASH[2] * 10").folder)
    assert found["BANK_CASH"] == 6000
    assert found["BONUS"] == {("A1", "A3"): "ten"}
    assert (found["SELL_AFTER"], found["PLAYER_RANGE"]) == ("first", [2, 3])
    assert "TRAIN_CLASS" not in found


def test_a_method_supplies_a_count_by_players_and_rules(make_title):
    title = make_title("def num_trains(train) = super + @players.size + (optional_rules.include?(:red) ? 10 : 0)")
    assert counts(title.setup(2)) == {"2": 5, "3": 4}
    assert counts(title.setup(3, ["red", "blue"])) == {"2": 16, "3": 15}
    assert "blue" not in str(title.document()["differences"])
    assert title.rule_code() == {}


def test_rules_that_interact_are_exact_in_every_combination(make_title):
    rules = "a b c d e".split()  # noqa: SIM905
    code = """
    def on(rule) = @optional_rules.include?(rule)
    def game_tiles = { '9' => (on(:a) && !on(:b) ? 7 : 1) + %i[c d e].count { |rule| on(rule) }**2 }
    """
    data = make_title(code, rules=" ".join(rules)).data()
    for chosen in (set(some) for size in range(6) for some in combinations(rules, size)):
        expected = (7 if chosen & {"a", "b"} == {"a"} else 1) + len(chosen - {"a", "b"}) ** 2
        assert data.setup(2, chosen).tiles["9"].count == expected


def test_past_the_combinations_that_can_be_tried_a_section_is_a_gap(make_title):
    rules = [f"r{number}" for number in range(12)]
    data = make_title("def game_tiles = { '9' => 1 + @optional_rules.size }", rules=" ".join(rules)).data()
    assert data.setup(2, rules[5:8]).tiles["9"].count == 4
    assert data.setup(2, rules[:6]).unknown == {"tiles"}


def test_state_from_one_stage_reaches_a_later_one(make_title):
    code = """
    def init_optional_rules(rules) = super.tap { |chosen| @size = chosen.include?(:red) ? 3 : 1 }
    def game_companies = super.tap { @extra = two_player? ? @size : 0 }
    def num_trains(train) = super + @extra
    """
    title = make_title(code)
    assert [counts(title.setup(*choice))["3"] for choice in ((2, []), (2, ["red"]), (3, ["red"]))] == [3, 5, 2]


def test_a_constant_changed_in_one_set_up_is_seen_later_in_it_and_in_no_other(make_title):
    code = "def game_companies = super.tap { TRAINS.last[:price] += 1 if optional_rules.include?(:blue) }"
    title = make_title(code)
    prices = [title.setup(*choice).trains[1].price for choice in ((2, ["blue"]), (2, []), (3, ["blue"]))]
    assert prices == [181, 180, 181]


def test_a_later_stage_may_change_what_an_earlier_one_made(make_title):
    title = make_title("def game_trains = super.tap { @companies.first.value = 99 if two_player? }")
    assert [title.setup(players).companies[0].value for players in (2, 3)] == [99, 20]


def test_lookup_goes_class_then_last_module_then_parent(make_title):
    make_title("def game_tiles = { '9' => COUNT, '8' => self.class::COUNT }", COUNT="1")
    modules = "module A; COUNT = 2; end\nmodule B; COUNT = 3; end\nmodule Unused; TRAINS = []; end"
    setup = make_title("include A\ninclude B", name="child", parent="tiny", beside=modules).setup()
    assert {name: supply.count for name, supply in setup.tiles.items()} == {"9": 1, "8": 3}
    assert len(setup.trains) == 2


def test_single_copies_of_tiles_can_be_removed(make_title):
    title = make_title("def optional_tiles = @tiles.reject! { |tile| %w[9-1 57-0].include?(tile.id) }")
    assert {name: supply.count for name, supply in title.setup().tiles.items()} == {"9": 1}


def test_companies_follow_min_players_and_corporations_their_options(make_title):
    companies = "[{ sym: 'F', name: 'Ferry', value: 20, min_players: 3 }]"
    title = make_title("def corporation_opts = two_player? ? { float_percent: 50 } : {}", COMPANIES=companies)
    assert [(len(s.companies), s.corporations[0].float_percent) for s in map(title.setup, (2, 3))] == [(0, 50), (1, 60)]


def test_a_market_takes_its_shape_from_its_arguments(make_title):
    title = make_title("def init_stock_market = StockMarket.new(game_market, [], zigzag: true)")
    assert title.setup().market.shape == "zigzag"
    assert title.rule_code() == {}


def test_a_refused_choice_says_why(make_title):
    meta = "def self.check_options(rules, *) = ({ error: 'one colour only' } if (rules & %i[red blue]).size == 2)"
    code = (
        "def init_optional_rules(r) = super.tap { raise OptionError, 'no red pair' if two_player? && r.include?(:red) }"
    )
    title = make_title(code, meta=meta)
    assert title.setup(3, ["red"]).optional_rules == ("red",)
    with pytest.raises(TitleError, match="no red pair"):
        title.setup(2, ["red"])
    with pytest.raises(TitleError, match="one colour only"):
        title.setup(3, ["red", "blue"])


def test_chance_is_a_located_gap_that_keeps_what_there_is_before_the_draw(make_title):
    title = make_title("def init_train_handler = super.tap { |depot| depot.trains.delete_at(rand % 2) if two_player? }")
    drawn = title.setup(2)
    assert [(gap.section, gap.file, gap.line) for gap in drawn.gaps] == [
        ("trains", "g_tiny/game.rb", title.line_of("rand"))
    ]
    assert drawn.to_dict()["trains"] is None
    assert (drawn.partial, counts(drawn)) == ({"trains"}, {"2": 3, "3": 2})
    assert not title.setup(3).gaps


def test_a_section_that_cannot_be_made_without_a_draw_holds_one_outcome(make_title):
    title = make_title("def game_companies = [{ sym: 'A', name: 'A', value: [5, 10][rand % 2] }]")
    drawn = title.setup()
    assert (drawn.partial, drawn.unknown) == ({"companies"}, set())
    assert [company.value for company in drawn.companies] == [5]
    assert drawn.to_dict()["companies"] is None


def test_a_shuffle_of_everything_leaves_no_gap_but_is_rule_code(make_title):
    companies = "%w[A B C].map { |sym| { sym:, name: sym, value: 5 } }"
    title = make_title("def init_companies(_) = super.sort_by { rand }", COMPANIES=companies)
    assert [company.sym for company in title.setup().companies] == ["A", "B", "C"]
    assert title.rule_code() == {"init_companies": "method"}


@pytest.mark.parametrize(
    "code",
    [
        "def game_trains = TRAINS.no_such_method",
        "def game_trains = @round ? [] : TRAINS",
        "def game_trains = TRAINS.take(@players.first.cash)",
        "def game_trains = @flag ? [] : TRAINS\ndef game_companies = super.tap { no_such_method; @flag = true }",
        "def game_trains = @flag ? [] : TRAINS\ndef initialize(*) = (@flag = true; super)",
    ],
)
def test_what_cannot_be_followed_is_a_gap_and_never_a_guess(make_title, code):
    setup = make_title(code).setup()
    assert "trains" in setup.unknown
    assert "phases" not in setup.unknown
    assert all(gap.file == "g_tiny/game.rb" and gap.line for gap in setup.gaps)


def test_a_constant_of_the_titles_own_that_cannot_be_evaluated_is_declared(make_title):
    setup = make_title(BONUS="Time.now", OTHER="7").setup()
    assert setup.constants["OTHER"] == 7
    assert [(gap.section, gap.reason.split(":")[0]) for gap in setup.gaps] == [("constants", "BONUS")]


def test_in_a_checkout_its_own_base_and_catalogue_win(make_title):
    title = make_title(within="lib/engine/game")
    games = title.folder.parent
    (games / "base.rb").write_text(
        "module Engine; module Game; class Base\n  BANK_CASH = 777\n  def game_phases = self.class::PHASES.take(1)\n"
        "end; end; end"
    )
    (games.parent / "config").mkdir()
    (games.parent / "config/tile.rb").write_text(
        "module Engine; module Config; module Tile\n  GREEN = { '9' => 'path=a:0,b:1', '57' => '' }\nend; end; end"
    )
    setup = title.setup()
    assert (setup.money.bank, setup.tiles["9"].tile.color, len(setup.phases)) == (777, "green", 1)


def test_in_a_checkout_its_own_class_methods_run(make_title):
    title = make_title("bank_of(3)", within="lib/engine/game")
    (title.folder.parent / "base.rb").write_text(
        "module Engine; module Game; class Base\n  def self.bank_of(n) = const_set(:BANK_CASH, n * 1000)\nend; end; end"
    )
    assert title.setup().money.bank == 3000


def test_in_a_checkout_its_own_market_letters_win(make_title):
    title = make_title(within="lib/engine/game", MARKET="[%w[50k 60p]]")
    assert title.setup().to_dict()["market"] == [[[50, "unknown"], [60, "par"]]]
    (title.folder.parent / "base.rb").touch()
    (title.folder.parents[1] / "share_price.rb").write_text(
        "module Engine; class SharePrice; TYPE_MAP = { 'p' => :par, 'k' => :keep }; end; end"
    )
    assert title.setup().to_dict()["market"] == [[[50, "keep"], [60, "par"]]]


def test_an_older_checkout_asks_only_for_the_number_of_a_train_that_has_none(make_title):
    title = make_title("def num_trains(train) = train[:name] == '2' ? 9 : nil", within="lib/engine/game")
    assert [train.count for train in title.setup().trains] == [9, 2]
    (title.folder.parent / "base.rb").write_text(
        "module Engine; module Game; class Base\n"
        "  def init_train_handler = game_trains.map { |train| train[:num] || num_trains(train) }\nend; end; end"
    )
    assert [train.count for train in title.setup().trains] == [3, 2]


def test_a_title_from_an_older_fork_may_register_its_colours(make_title):
    setup = make_title("register_colors(red: '#d00')\nUSED = [COLORS[:red], COLORS['teal']]").setup()
    assert (setup.constants["USED"], setup.gaps) == (["#d00", "teal"], ())


def test_a_number_for_a_trains_name_is_kept_as_ruby_has_it(make_title):
    title = make_title(TRAINS="[{ name: '3', distance: 3, price: 9, num: 1, rusts_on: 3 }]")
    assert title.setup().to_dict()["trains"][0]["rusts_on"] == [3]
    assert list(map(str, broken_references(title.data()))) == [
        "trains '3': rusts_on names no train: 3. Did you mean '3'?"
    ]


def test_a_title_may_edit_the_groups_of_its_parents_hexes(make_title):
    parent = make_title(name="parent")
    code = """
        HEXES[:white].keys.each { |ids| ids.delete('A3') }
        def optional_hexes
          game_hexes[:white].keys.last << 'C1' if @optional_rules.include?(:red)
          game_hexes
        end"""
    child = make_title(code, parent="parent")
    assert list(child.setup().to_dict()["hexes"]) == ["A1", "B2"]
    assert list(child.setup(rules=["red"]).to_dict()["hexes"]) == ["A1", "B2", "C1"]
    assert list(parent.setup().to_dict()["hexes"]) == ["A1", "A3", "B2"]


def test_a_title_may_build_on_the_text_of_a_catalogue_tile(make_title):
    tile = """{ 'X' => { 'count' => 1, 'color' => 'yellow', 'code' => "#{Config::Tile::YELLOW['9']};label=X" } }"""
    shown = make_title(TILES=tile).setup().to_dict()["tiles"]["X"]
    assert (shown["paths"], shown["labels"]) == (["0-3"], ["X"])
