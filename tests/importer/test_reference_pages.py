"""Each row of the corrections to upstream's reference pages, as far as importing goes."""

import pytest

from convert18 import Corpus, UnplayableTitle
from convert18.importer import import_title
from convert18.title.market import CELL_TYPES


def train(fields):
    return f"[{{ name: '2', distance: 2, price: 80, {fields} }}]"


def test_market_letters_mean_what_the_engine_says(make_title):
    cells = make_title(MARKET="[%w[1y 2b 3o 4j 5c 6l 7e 8yp 9P 10x 11z 12w]]").setup().market.rows[0]
    meanings = ["no_cert_limit", "multiple_buy", "unlimited", "ignore_two_sales", "close", "liquidation", "endgame"]
    assert [cell.type for cell in cells[:7]] == meanings
    assert cells[7].types == ("no_cert_limit", "par")
    assert [cell.price for cell in cells if cell.can_par] == [9, 10, 11, 12]
    assert len(CELL_TYPES) == 28


def test_market_cells_may_be_empty_or_hashes_and_one_row_is_a_line(make_title):
    market = make_title(MARKET="[['', { price: 70, types: [:par], info: 'i' }]]").setup().market
    assert (market.rows[0][0], market.rows[0][1].can_par, market.shape) == (None, True, "line")


@pytest.mark.parametrize("fields", ["num: 'unlimited'", "num: 2, unlimited: true", "salvage: 1"])
def test_unlimited_trains(make_title, fields):
    assert make_title(TRAINS=train(fields)).setup().trains[0].count is None


def test_trains_keep_lists_events_salvage_and_any_key_of_a_variant(make_title):
    fields = "num: 3, rusts_on: %w[3 4], available_on: '3', salvage: 20, events: [{ 'type' => 'flood', 'when' => 2 }]"
    made = make_title(TRAINS=train(f"{fields}, variants: [{{ name: '2+', price: 9, own: 1 }}]")).setup().trains[0]
    assert (made.rusts_on, made.available_on, made.salvage) == (("3", "4"), "3", 20)
    assert [(event.type, event.when) for event in made.events] == [("flood", 2)]
    assert (made.variants[0].price, made.variants[0].extra) == (9, {"own": 1})


def test_a_phase_may_have_events_and_start_on_a_list_of_trains_or_ids(make_title):
    phase = (
        make_title(PHASES="[{ name: '2', on: %w[3 2-1], events: [{ 'type' => 'remove_bonuses' }] }]").setup().phases[0]
    )
    assert (phase.on, phase.events[0].type) == (("3", "2-1"), "remove_bonuses")


@pytest.mark.parametrize(
    ("constant", "written", "meant"),
    [
        ("EBUY_FROM_OTHERS", "true", "value"),
        ("EBUY_FROM_OTHERS", "false", "never"),
        ("EBUY_FROM_OTHERS", ":always", "always"),
        ("MUST_BUY_TRAIN", "false", "never"),
        ("POOL_SHARE_DROP", ":bank", "none"),
        ("POOL_SHARE_DROP", ":left", "left_block"),
        ("POOL_SHARE_DROP", ":down", "down_block"),
        ("POOL_SHARE_DROP", ":down_share", "down_share"),
        ("SELL_MOVEMENT", ":left_block_pres", "left_block_pres"),
        ("SELL_AFTER", ":p_any_operate", "p_any_operate"),
        ("SELL_BUY_ORDER", ":sell_buy", "sell_buy"),
        ("MUST_SELL_IN_BLOCKS", "true", True),
    ],
)
def test_rule_constants(make_title, constant, written, meant):
    assert make_title(**{constant: written}).setup().rules[constant] == meant


@pytest.mark.parametrize("constant", ["REMAINDER_CASH", "SOLD_OUT_TOP_X_CREATES_WEDGE"])
def test_constants_that_nothing_reads_are_kept(make_title, constant):
    assert make_title(**{constant: "3"}).setup().constants[constant] == 3


@pytest.mark.parametrize(
    ("bank", "limit", "expected"),
    [(":unlimited", "9", (None, 9)), ("{ 2 => 5000 }", "{ 2 => { 0 => 1, 1 => 7, 5 => 9 } }", (5000, 7))],
)
def test_the_forms_of_bank_cash_and_certificate_limit(make_title, bank, limit, expected):
    money = make_title(BANK_CASH=bank, CERT_LIMIT=limit).setup().money
    assert (money.bank, money.cert_limit) == expected


def test_end_triggers_are_an_open_set(make_title):
    assert make_title(GAME_END_CHECK="{ flood: :after_tea }").setup().game_end == {"flood": "after_tea"}


@pytest.mark.parametrize(
    ("layout", "axes", "beyond_edge_0"),
    [(":flat", "nil", "B4"), (":pointy", "nil", "C1"), (":flat", "{ x: :number, y: :letter }", "D2")],
)
def test_edge_0_and_the_axes(make_title, layout, axes, beyond_edge_0):
    hexes = "{ white: { %w[B2 B4 C1 D2 AA0 a-1] => '' } }"
    assert make_title(LAYOUT=layout, AXES=axes, HEXES=hexes).setup().hexes[0].adjacent[0] == beyond_edge_0


def test_a_tile_may_be_unlimited_or_custom_and_a_hex_may_name_a_catalogue_tile(make_title):
    code = "junction;halt=symbol:H;town=revenue:10,boom:1;offboard=revenue:5,groups:A,B;path=a:_3,b:_0"
    tiles = f"{{ '9' => 'unlimited', 'X' => {{ 'count' => 2, 'color' => 'sepia', 'code' => '{code}' }} }}"
    title = make_title(TILES=tiles, HEXES="{ gray: { ['A1'] => 'city' } }")
    shown = title.setup().to_dict()
    assert [(tile["count"], tile["paths"]) for tile in shown["tiles"].values()] == [
        ("unlimited", ["0-3"]),
        (2, ["_2-j"]),
    ]
    assert (shown["hexes"]["A1"]["color"], shown["hexes"]["A1"]["stops"][0]["kind"]) == ("white", "city")
    parts = title.document()["base"]["tiles"][1]["parts"]
    assert (parts[2]["boom"], parts[3]["groups"]) == (True, ["A", "B"])


def test_a_title_with_only_what_the_pages_describe_imports_and_says_why_it_cannot_be_played(make_title, tmp_path):
    source = make_title(COMPANIES=None, CORPORATIONS=None, STARTING_CASH=None, CERT_LIMIT=None)
    import_title(source.folder, tmp_path / "corpus")
    title = Corpus(tmp_path / "corpus")["g_tiny"]
    assert [train["name"] for train in title.setup(players=2).to_dict()["trains"]] == ["2", "3"]
    with pytest.raises(UnplayableTitle, match=r"corporation|money"):
        title.new_game(players=2)
