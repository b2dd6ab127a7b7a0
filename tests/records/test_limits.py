"""What is past a limit is refused, whether it comes from a file or from Python."""

import gzip

import pytest
from tables import BUNDLED

from convert18 import IllegalAction, RecordError
from convert18.files import MOST_BYTES
from convert18.records import counted_actions

PASS = {"type": "pass", "entity": 1, "entity_type": "player", "id": 1}


def record(*actions, **fields):
    return {**BUNDLED["18Lakes"].new_game(3).record(), "actions": list(actions), **fields}


def nested(depth, width=1):
    value = []
    for _ in range(depth):
        value = [value] * width
    return value


def holding_itself():
    value = []
    value.append(value)
    return value


EXCESSES = {
    "deep": (lambda: nested(5000), "32 levels"),
    "circular": (holding_itself, "32 levels"),
    "doubling": (lambda: nested(30, 100), "values"),
    "long number": (lambda: 10**5000, "digits"),
    "infinite": (lambda: float("inf"), "digits"),
    "long text": (lambda: ["x" * 100_000] * 200, "characters"),
}


@pytest.mark.parametrize("kind", EXCESSES)
@pytest.mark.parametrize("trust", [False, True])
def test_an_oversized_value_is_refused_wherever_it_is(kind, trust):
    make, limit = EXCESSES[kind]
    with pytest.raises(RecordError, match=f"^action 1 .*{limit}"):
        BUNDLED.load_game(record(PASS | {"price": make()}), trust=trust)
    with pytest.raises(RecordError, match=f"^description .*{limit}"):
        next(BUNDLED.replay(record(description=make()), trust=trust))
    with pytest.raises(IllegalAction, match=limit):
        BUNDLED.load_game(record()).apply(PASS | {"price": make()}, trust=trust)


@pytest.mark.parametrize(
    ("fields", "limit"),
    [
        ({"actions": [PASS] * 100_001}, "100,000 actions"),
        ({"actions": [PASS | {"auto_actions": [PASS] * 1000}] * 100}, "100,000 actions"),
        ({"actions": [PASS | {"note": "x" * 100_000}] * 200}, "16,000,000 characters"),
        ({"players": [{"id": id} for id in range(65)]}, "64 players"),
        ({"settings": {"optional_rules": ["x"] * 101}}, "100 optional rules"),
    ],
)
def test_too_many(fields, limit):
    with pytest.raises(RecordError, match=limit):
        BUNDLED.load_game(record(**fields))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_too_many_bytes_packed_or_not(tmp_path, pack):
    (tmp_path / "game").write_bytes(pack(b"{}" + b" " * MOST_BYTES))
    with pytest.raises(RecordError, match="limit of 16 MB"):
        BUNDLED.load_game(tmp_path / "game")


@pytest.mark.timeout(60)  # In quadratic time this takes many minutes.
def test_many_undos_by_id():
    moves = [{"type": "pass", "id": id} for id in range(1, 100_001)]
    there_and_back = [{"type": "undo", "action_id": 0}, {"type": "redo"}, {"type": "undo", "action_id": 99_999}]
    assert counted_actions({"actions": moves + there_and_back * 50_000}) == moves[:-1]
