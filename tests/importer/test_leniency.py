"""What Ruby ignores or makes do with imports as Ruby takes it, and is reported by lint."""

import pytest

from convert18.lint import lint_title

TRAIN = "[{ name: '2', distance: 2, price: 80, num: 2, %s }]"
PHASE = "[{ name: '2', train_limit: 4, tiles: [:yellow], %s }]"
COMPANY = "[{ sym: 'F', name: 'Ferry', value: 20, %s }]"
CORPORATION = "[{ sym: 'N', name: 'North', coordinates: 'A1', %s }]"


@pytest.mark.parametrize(
    ("constant", "odd", "plain"),
    [
        ("PHASES", PHASE % "events: { close_companies: true }", PHASE % ""),
        ("PHASES", PHASE % "events: ['close_companies']", PHASE % ""),
        ("PHASES", PHASE % "status: ['can_buy_companies', nil]", PHASE % "status: ['can_buy_companies']"),
        ("PHASES", PHASE % "on: ['3', 4]", PHASE % "on: '3'"),
        ("TRAINS", TRAIN % "rusts_on: false", TRAIN % ""),
        ("TRAINS", TRAIN % "no_local: 0", TRAIN % "no_local: true"),
        ("TRAINS", TRAIN % "variants: [{ name: '2+', reserved: 'no' }]", TRAIN % "variants: [{ name: '2+', reserved: true }]"),  # noqa: E501
        ("TRAINS", TRAIN % "events: [{ type: 'close_companies', when: 2 }]", TRAIN % "events: [{ 'type' => 'close_companies', 'when' => 2 }]"),  # noqa: E501
        ("COMPANIES", COMPANY % "desc: ['a', 'b']", COMPANY % ""),
        ("COMPANIES", COMPANY % "abilities: [{ type: 'base', remove: 3 }]", COMPANY % "abilities: [{ type: 'base', remove: '3' }]"),  # noqa: E501
        ("CORPORATIONS", CORPORATION % "tokens: [0], logo: 1", CORPORATION % "tokens: [0], logo: '1'"),
        ("MUST_SELL_IN_BLOCKS", "'false'", "true"),
        ("TURN_SELL_LIMIT", "false", "nil"),
    ],
)  # fmt: skip
def test_an_odd_value_imports_as_ruby_takes_it_and_lint_says_so(make_title, constant, odd, plain):
    clean = make_title(within="plain", **{constant: plain})
    title = make_title(**{constant: odd})
    assert title.document() == clean.document()
    usual = {finding.message for finding in lint_title(clean.folder)}
    assert [f.line for f in lint_title(title.folder) if f.message not in usual] == [title.line_of(f" {constant} = ")]


def test_a_tile_may_be_named_by_a_symbol(make_title):
    assert make_title(TILES="{ '9': 2 }").document() == make_title(within="plain", TILES="{ '9' => 2 }").document()


def test_text_that_is_only_shown_may_be_a_number(make_title):
    assert make_title(meta="GAME_SUBTITLE = 1850").data().meta.subtitle == "1850"


@pytest.mark.parametrize(
    ("constant", "value", "reason"),
    [
        ("CORPORATIONS", CORPORATION % "tokens: [nil]", "corporation N: a token has no price"),
        ("TRAINS", TRAIN.replace("2, price", "[{ 'pay' => 2 }], price") % "", "train 2: a row of `distance` has no"),
    ],
)
def test_data_that_ruby_fails_on_only_in_play_is_a_gap(make_title, constant, value, reason):
    title = make_title(**{constant: value})
    (gap,) = title.data().gaps
    assert (gap.section, gap.line, gap.partial) == (constant.lower(), title.line_of(f" {constant} = "), False)
    assert gap.reason.startswith(reason)
    assert [finding.severity for finding in lint_title(title.folder) if finding.message == gap.reason] == ["error"]


def test_a_number_for_a_phase_stays_one_so_that_it_matches_none(make_title):
    title = make_title(COMPANIES=COMPANY % "abilities: [{ type: 'close', on_phase: 3 }]")
    assert title.setup().companies[0].abilities[0].on_phase == 3
    assert any("can match no phase" in finding.message for finding in lint_title(title.folder))
