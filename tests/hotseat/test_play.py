import gzip
import json
import os
from inspect import isfunction
from pathlib import Path

import pytest
from tables import BUNDLED, first_operating_round

from convert18.cli import main
from convert18.records import dumps, read_record


@pytest.fixture
def play(monkeypatch, tmp_path, capsys):
    """`play(arguments, *answers)` gives the exit status and the output. An answer may be an exception to raise."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, *answers):
        script = iter(answers)

        def ask(prompt):
            print(prompt)
            answer = next(script, EOFError)
            if isfunction(answer):  # It stands for what happens elsewhere meanwhile.
                answer()
                answer = next(script, EOFError)
            if not isinstance(answer, str):
                raise answer
            return answer

        monkeypatch.setattr("builtins.input", ask)
        status = main(["play", *(arguments.split() if isinstance(arguments, str) else arguments)])
        return status, "".join(capsys.readouterr())

    return run


def saved(name="game.json"):
    return BUNDLED.load_game(read_record(name))


def test_a_typing_mistake_asks_again_and_the_end_of_input_loses_nothing(play):
    status, out = play("18Lakes --players 2 --out game.json", "bdi", "bid", "99", "MD", "44", "x", "50")
    assert (status, out.count("Choose one of"), out.count("not one of the prices")) == (0, 2, 2)
    assert saved().log[-1] == "Player 1 bids £50 for Mere Dredgers"
    assert Path("game.svg").read_text(encoding="utf-8").startswith("<svg")


def test_ctrl_c_loses_nothing_and_the_game_resumes_with_its_seats(play):
    assert play("18Lakes --players 2 --bot 2 --seed 1 --out game.json", "bid", "PT", KeyboardInterrupt)[0] == 130
    assert saved().acting.id == "1"
    before = read_record("game.json")["actions"]
    play("game.json", "pass")
    assert read_record("game.json")["actions"][: len(before)] == before
    assert (len(read_record("game.json")["actions"]) > len(before) + 1, saved().acting.id) == (True, "1")


def test_undo_goes_back_past_the_built_in_player(play):
    _, out = play("18Lakes --players 3 --bot 2 --bot 3 --out game.json", "bid", "PT", "undo", "undo")
    assert "Undone." in out
    assert "There is nothing to undo." in out
    assert saved().record()["actions"] == []


def test_a_tile_is_chosen_by_hex_then_tile_then_rotation(play):
    Path("game.json").write_text(dumps(first_operating_round().record()))
    play("game.json", "lay", "C9", "back", "lay", "D6", "9 (", "rotation 4")
    assert saved().snapshot()["tiles"] == {"D6": "9:4"}


def test_the_built_in_player_can_take_over_and_finish(play):
    status, out = play("18Mesa --players 3 --bot 2 --bot 3 --seed 1 --out game.json", "bid", "1")
    assert status == 0
    assert "To go on: convert18 play game.json" in out
    play("game.json --bot 1 --bot 2 --bot 3")
    assert saved().finished
    assert json.loads(Path("game.json").read_text())["result"] == saved().result()


def test_an_existing_file_is_not_replaced_by_a_new_game(play):
    Path("game.json").write_text("mine")
    assert play("18Lakes --out game.json")[0] == 1
    assert Path("game.json").read_text() == "mine"


def test_names_cannot_command_the_terminal(play):
    _, out = play(["18Lakes", "--name", "A\x1b[2J", "--name", "[red]B"], "pass")
    assert "\x1b" not in out
    assert "[red]B" in out


def test_the_picture_never_replaces_another_kind_of_file(play):
    Path("other.json").write_text("mine")
    assert play("18Lakes --picture other.json")[0] == 2
    assert Path("other.json").read_text() == "mine"


def test_a_game_that_is_only_looked_at_is_left_as_it_was(play):
    text = json.dumps(BUNDLED["18Lakes"].new_game(3).record() | {"turn": 1})
    Path("game.json").write_text(text)
    assert play("game.json", "quit")[0] == 0
    assert Path("game.json").read_text() == text


def test_a_game_that_cannot_be_saved_is_not_said_to_be(play):
    Path("file").touch()
    status, out = play("18Lakes --out file/game.json")
    assert (status, "is not a folder" in out, "The game is in" in out) == (1, True, False)


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("spelling", ["game.json", "sub/../game.json", "link.json"])
def test_a_second_terminal_is_kept_from_an_open_game(play, spelling):
    Path("sub").mkdir()
    Path("link.json").symlink_to("game.json")
    second = []
    _, out = play("18Lakes --out game.json", lambda: second.append(main(["play", spelling, "--bot", "1"])), "pass")
    assert (second, "is open in another `convert18 play`" in out, len(saved().record()["actions"])) == ([1], True, 1)
    assert play(spelling, "pass")[0] == 0
    assert not list(Path().glob(".*"))


def test_a_file_that_changed_meanwhile_is_kept_and_so_is_the_move(play):
    status, out = play("18Lakes --out game.json", lambda: Path("game.json").write_text("edited"), "pass")
    assert (status, Path("game.json").read_text(), "The game is in game-2.json" in out) == (1, "edited", True)
    assert saved("game-2.json").last_action["type"] == "pass"


def test_a_read_only_game_is_played_only_in_a_copy(play):
    play("18Lakes --out game.json")
    Path("game.json").chmod(0o444)
    status, out = play("game.json", "pass")
    assert (status, "read-only" in out) == (1, True)
    assert play("game.json --out copy.json", "pass")[0] == 0
    assert (saved().last_action, saved("copy.json").last_action["type"]) == (None, "pass")


def test_only_the_games_own_untouched_picture_is_replaced(play):
    Path("game.svg").write_text("<svg>mine</svg>")
    assert "The board is in game-2.svg" in play("18Lakes --out game.json", "pass")[1]
    assert "The board is in game-2.svg" in play("game.json", "pass")[1]
    assert play("18Mesa --out other.json --picture game-2.svg")[0] == 1
    assert play("game.json --picture game.svg")[0] == 1
    assert (Path("game.svg").read_text(), Path("other.json").exists()) == ("<svg>mine</svg>", False)
    Path("game-2.svg").write_bytes(Path("game-2.svg").read_bytes().replace(b"</svg>", b"<g/></svg>"))
    assert "The board is in game-3.svg" in play("game.json")[1]


def test_a_packed_game_stays_packed(play):
    play("18Lakes --out game.json.gz", "pass")
    assert "The board is in game.svg" in play("game.json.gz", "pass")[1]
    assert len(json.loads(gzip.decompress(Path("game.json.gz").read_bytes()))["actions"]) == 2
