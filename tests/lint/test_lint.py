"""Each kind of mistake is found on its line, with the nearest valid name; a sound title has none."""

import json
import re

import pytest

from convert18.cli import main
from convert18.importer import find_titles
from convert18.lint import lint_title
from convert18.resources import BUNDLED_SOURCES


def trains(fields):
    return {
        "TRAINS": f"[{{ name: '2', distance: 2, price: 8, num: 1 }},\n{{ name: '3', distance: 3, price: 9, {fields} }}]"
    }


def phases(fields, name="2"):
    return {"PHASES": f"[{{ name: '{name}', train_limit: 4, operating_rounds: 1,\n{fields} }}]"}


def corporations(fields, home="A3"):
    first = "{ sym: 'N', name: 'North', tokens: [0], coordinates: 'A1' }"
    return {"CORPORATIONS": f"[{first},\n{{ sym: 'S', name: 'South', tokens: [0], coordinates: '{home}',\n{fields} }}]"}


def later_phase(fields):
    return phases(f"tiles: [:yellow] }},\n{{ name: 'II', train_limit: 2, operating_rounds: 2, {fields}")


def hexes(more):
    return {"HEXES": f"{{ white: {{ %w[A1 A3] => 'city=revenue:0',\n{more} }} }}"}


def company(fields):
    return {"COMPANIES": f"[{{ sym: 'F', name: 'Ferry', value: 5,\n{fields} }}]"}


def ability(fields):
    return company(f"abilities: [{{ {fields} }}]")


ERRORS = [
    (trains("num: 1, rusts_on: '2x'"), "2x", "train 3: rusts_on names no train: '2x'. Did you mean '2'"),
    (trains("num: 1, rusts_on: 2"), "rusts_on", "rusts_on is the number 2, which matches no train. Did you mean '2'"),
    (trains("num: 1, discount: { '9' => 5 }"), "discount", "discount names no train"),
    (trains("num: 1, available_on: '8'"), "available_on", "available_on names no phase"),
    (trains("num: 1, rust_on: '2'"), "rust_on", "key 'rust_on'. Did you mean 'rusts_on'"),
    (trains("num: 1, 'rusts_on' => '2'"), "rusts_on", "is a string"),
    (trains("num: 1, events: [{ 'type' => 'close_company' }]"), "events", "Did you mean 'close_companies'"),
    (trains("num: 1, events: [{ type: 'close_companies' }]"), "events", "reads only 'type'"),
    (trains("num: 1, salvage: 'some'"), "salvage", "integer"),
    (later_phase("on: 'TVG'"), "TVG", "phase II: on names no train"),
    (phases("tiles: %i[yellow yelow]"), "yelow", "Did you mean 'yellow'"),
    ({"TILES": "{ '9' => 1,\n'5777' => 1 }"}, "5777", "no tile '5777'"),
    ({"TILES": "{ '57' => 1, '9' => 1,\n'9' => 22 }"}, "22", "'9' is given twice"),
    ({"MARKET": "[%w[50p\n60q]]"}, "60q", "market cell '60q'"),
    (hexes("['B2'] => 'city=revenue:0path=a:0,b:_0'"), "B2", "hex B2: .*';' is missing"),
    (hexes("['B2'] => 'path=a:0,b:_0'"), "B2", "hex B2: .*no node _0"),
    (hexes("['B2'] => 'city=revenue:0,slot:2'"), "B2", "Did you mean 'slots'"),
    (hexes("['B2'] => 'offboard=revenue:yellow_10|brwon_20'"), "B2", "Did you mean 'brown'"),
    (hexes("%w[B2 A3] => 'city=revenue:10'"), "B2", "the hex A3 is given twice, first at game.rb"),
    (company("'text-color': 'red'"), "text-color", "company F: .*Did you mean 'text_color'"),
    (company("}, { sym: 'F', name: 'Again', value: 5"), "Again", "symbol F is given twice"),
    (ability("type: 'blocks_hexs'"), "abilities", "Did you mean 'blocks_hexes'"),
    (ability("type: 'blocks_hexes', hexes: ['A9']"), "abilities", "names no hex: 'A9'"),
    (ability("type: 'tile_lay', tiles: ['58']"), "abilities", "names no tile: '58'. Did you mean '57'"),
    (ability("type: 'shares', shares: 'NN_1'"), "abilities", "NN_1 is of no corporation"),
    (ability("type: 'token', hexes: ['A1'], from_ownr: true"), "abilities", "Did you mean 'from_owner'"),
    ({"CORPORATIONS": "[{ sym: 'N', name: 'N', tokens: [0], coordinates: 'A11' }]"}, "A11", "Did you mean 'A1'"),
    ({"GAME_END_CHECK": "{ bnak: :full_or }"}, "bnak", "trigger 'bnak'.*Did you mean 'bank'"),
    ({"GAME_END_CHECK": "{ bank: :full_ors }"}, "full_ors", "timing .*Did you mean 'full_or'"),
    ({"SELL_MOVMENT": ":none"}, "SELL_MOVMENT", "Did you mean SELL_MOVEMENT"),
    ({"SELL_AFTER": ":operating"}, "SELL_AFTER", "Did you mean 'operate'"),
    ({"SELL_AFTER": "'operate'"}, "SELL_AFTER", "write :operate"),
    ({"BANK_CASH": "[1,, 2]"}, "BANK_CASH", "syntax error"),
    (corporations("", home="B2"), "South", "corporation S: its home B2 has no city"),
    (corporations("", home="A1"), "South", "A1 is home to N and S, but has room for 1"),
    (corporations("shares: [20, 10, 10]"), "shares", "add up to 40%"),
    (corporations("capitalization: 'incremental'"), "capital", "needs the symbol :incremental"),
    ({"CORPORATIONS": "[{ sym: 'N', name: 'North', tokens: [0] }]"}, "North", "no home"),
    ({"CORPORATIONS": "[{ sym: 'N', name: 'North', tokens: 2, coordinates: 'A1' }]"}, "North", "tokens: 2 is not"),
    ({"CERT_LIMIT": "{ 2 => 12 }"}, "CERT_LIMIT", "CERT_LIMIT has nothing for 3 players"),
    ({"STARTING_CASH": "{ 3 => 400 }"}, "STARTING_CASH", "STARTING_CASH has nothing for 2 players"),
    ({"MARKET": "[%w[50 60]]"}, "MARKET", "no par cell"),
    (later_phase("tiles: [:yellow]"), "'II'", "phase II: nothing starts it"),
    (phases("tiles: [:yellow], status: ['can_buy_company']"), "status", "Did you mean 'can_buy_companies'"),
    (phases("tiles: %w[yellow]"), "%w[yellow]", "has the string 'yellow', where plain Ruby needs the symbol :yellow"),
    (trains("num: 1, rusts_on: :'2'"), "rusts_on", "needs the string '2'"),
    (trains("num: 1, variants: [{ name: '3+', distance: [{ nodes: %w[city], pay: 2, visit: 2 }] }]"), "3+", ":nodes"),
    (trains("num: 1_001"), "1_001", "above the limit of 1,000"),
    (hexes("['B3'] => ''"), "B3", "hex B3: it is off the grid"),
    (hexes("['B2'] => 'offboard=revenue:10;path=a:0,b:_0'"), "B2", "runs off the map at edge 0"),
    (hexes("['B2'] => 'city=revenue:0;label=K'"), "B2", "no yellow tile to lay on its label K"),
    (ability("type: 'tile_lay', tiles: ['9'], when: 'owning_corp_turn'"), "abilities", "'owning_corp_or_turn'"),
    ({"LAYOUT": "'pointy'"}, "LAYOUT", "needs the symbol :pointy"),
]
WARNINGS = [
    (trains("num: 1, unlimited: true"), "unlimited", "reference pages"),
    (trains("salvage: 1"), "salvage", "reference pages"),
    (trains("num: 1, events: [{ 'type' => 'majors_can_ipo' }]"), "events", "reference pages"),
    (trains("num: 1, available_on: '2'") | phases("tiles: [:yellow]", "I"), "available_on", "reference pages"),
    (trains("num: 1, whistle: true"), "whistle", "nothing reads the key 'whistle'"),
    (phases("tiles: [:yellow], events: [{ 'type' => 'close_companies' }]"), "events", "ignores them"),
    ({"EBUY_FROM_OTHERS": "true"}, "EBUY", "needs :value"),
    ({"MUST_BUY_TRAIN": "false"}, "MUST_BUY", "needs :never"),
    ({"POOL_SHARE_DROP": ":left"}, "POOL", "needs :left_block"),
    ({"REMAINDER_CASH": "5"}, "REMAINDER", "reference pages"),
    ({"SOLD_OUT_TOP_X_CREATES_WEDGE": "5"}, "WEDGE", "SOLD_OUT_TOP_ROW_MOVEMENT"),
    (hexes("['B2'] => 'offboard=revenue:5,groups:A,B'"), "B2", "separates groups"),
    ({"LOCATION_NAMES": "{ 'Z9' => 'Far' }"}, "Z9", "names no hex"),
]


@pytest.mark.parametrize(
    ("severity", "constants", "on_line", "message"),
    [*(("error", *row) for row in ERRORS), *(("warning", *row) for row in WARNINGS)],
    ids=[row[2][:40] for row in (*ERRORS, *WARNINGS)],
)
def test_a_mistake_is_found_once_on_its_line(make_title, severity, constants, on_line, message):
    title = make_title(**constants)
    [finding] = lint_title(title.folder)
    assert (finding.severity, finding.file, finding.line) == (severity, title.file, title.line_of(on_line))
    assert re.search(message, finding.message)


@pytest.mark.parametrize(
    ("code", "constants"),
    [
        ("", trains("num: 1, variants: [{ name: '3E' }]") | later_phase("on: %w[3E 2-0]")),
        ("def event_flood!; end", trains("num: 1, events: [{ 'type' => 'flood' }]")),
        ("def setup = TRAINS.last[:whistle]", trains("num: 1, whistle: true")),
        ("def num_trains(_) = 2", trains("salvage: 1")),
        ("def game_end_check_flood?; end", {"GAME_END_CHECK": "{ flood: :immediate }"}),
        ("def game_tiles = two_player? ? super : { '8' => 1, '57' => 1 }", ability("type: 'tile_lay', tiles: %w[8 9]")),
        ("", hexes("['B2'] => 'offboard=revenue:yellow_0'")),
    ],
)
def test_what_only_looks_like_a_mistake_is_not_reported(make_title, code, constants):
    assert lint_title(make_title(code, **constants).folder) == []


def test_a_mistake_under_an_optional_rule_is_found(make_title):
    title = make_title("def game_tiles = optional_rules.include?(:blue) ? { 'X1' => 1 } : super")
    assert [finding.line for finding in lint_title(title.folder)] == [title.line_of("X1")]


@pytest.mark.parametrize(
    ("meta", "words"),
    [("GAME_DESIGNR = 'Ann'", "Did you mean GAME_DESIGNER"), ("DEV_STAGE = :alfa", "Did you mean 'alpha'")],
)
def test_a_slip_in_the_meta_module_is_found(make_title, meta, words):
    [finding] = lint_title(make_title(meta=meta).folder)
    assert (finding.file.name, finding.line, finding.severity) == ("meta.rb", 8, "error")
    assert words in finding.message


def test_the_bundled_titles_are_clean():
    assert [lint_title(folder) for folder in find_titles(BUNDLED_SOURCES)] == [[], []]


def test_only_errors_fail_the_command(make_title, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    title = make_title(REMAINDER_CASH="5")
    assert main(["lint", "g_tiny"]) == 0
    assert capsys.readouterr().out.startswith(f"g_tiny/game.rb:{title.line_of('REMAINDER')}: warning: REMAINDER_CASH")
    make_title(SELL_AFTER=":tea")
    assert main(["lint", "--json", "g_tiny"]) == 1
    assert [finding["severity"] for finding in json.loads(capsys.readouterr().out)] == ["error"]


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("g_1893", "hex D9: .*';' is missing"),
        ("g_18_ny_1e", "hex A17: .*';' is missing"),
        ("g_1826", "'TVG'. Did you mean 'TGV'"),
        ("g_18_rhl", "hex G8 is given twice"),
        ("g_18_oe", r"available_on names the train '7\+7'"),
        ("g_18_mt", "'text-color'"),
    ],
)
def test_known_mistakes_in_upstream_are_found(upstream, folder, words):
    assert any(re.search(words, finding.message) for finding in lint_title(upstream / "lib/engine/game" / folder))


def test_a_hidden_title_folder_is_passed_over(make_title, tmp_path):
    folder = make_title().folder
    make_title(name="old").folder.rename(tmp_path / ".g_old")
    assert find_titles(tmp_path) == [folder]
