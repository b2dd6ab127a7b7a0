"""Each way in which Ruby can fail has its own message."""

import os
import time

import pytest

from convert18.crosscheck import Ruby, RubyFailure, RubyProcess, RubyUnavailable
from convert18.resources import BUNDLED_SOURCES

LAKES = BUNDLED_SOURCES / "g_18_lakes"
NEW_GAME = {"record": {"players": [{"name": "A"}, {"name": "B"}], "actions": []}, "trust": False}

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the driver needs a system that can fork")


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "lib/engine/game").mkdir(parents=True)
    (tmp_path / "lib/engine/game/base.rb").touch()
    return tmp_path


def test_a_wrong_checkout(tmp_path):
    with pytest.raises(RubyUnavailable, match="not a checkout of tobymao/18xx: it has no lib/engine/game/base"):
        RubyProcess(Ruby(tmp_path)).start()


def test_a_missing_ruby(checkout):
    with pytest.raises(RubyUnavailable, match=r"Ruby was not found at .*no-ruby"):
        RubyProcess(Ruby(checkout, str(checkout / "no-ruby"))).start()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("""echo '{"ruby": "2.7.8"}'""", r"is Ruby 2\.7\.8"),
        ("echo hello", "not an answer of the driver"),
        ("echo broken >&2; exit 3", "crashed or ended early\n  broken"),
        ("sleep 30", r"hung: it gave no answer for 0\.5 s"),
    ],
)
def test_a_program_that_is_not_the_right_ruby(checkout, script, message):
    program = checkout / "ruby"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    with pytest.raises(RubyUnavailable, match=message):
        RubyProcess(Ruby(checkout, str(program), 0.5 if "sleep" in script else 30)).start()


def test_a_checkout_whose_engine_does_not_load(checkout, ruby):
    (checkout / "lib/engine/game/base.rb").write_text("require_relative 'missing'")
    with pytest.raises(RubyUnavailable, match=r"(?s)did not start.*cannot load such file"):
        RubyProcess(Ruby(checkout, ruby)).start()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def setup = Process.kill(:KILL, Process.pid)", r"Ruby crashed \(SIGKILL"),
        ("def setup = nil.size", r"Ruby raised NoMethodError.*\n  at .*game\.rb:\d+"),
        ("def setup(", "Ruby raised SyntaxError"),
    ],
)
def test_a_failed_job_does_not_spoil_the_next(process, with_method, code, message):
    with pytest.raises(RubyFailure, match=message):
        list(process.ask("replay", with_method(code), **NEW_GAME))
    (answer,) = process.ask("replay", LAKES, **NEW_GAME)
    assert answer["delta"]["bank"] == 7000 - 2 * 900


def test_what_a_title_prints_is_not_an_answer(process, with_method):
    (answer,) = process.ask("replay", with_method("def setup = STDOUT.puts('noise')"), **NEW_GAME)
    assert answer["delta"]["acting"] == "A"


def test_a_hang_is_stopped_and_ruby_starts_again(upstream, ruby, with_method):
    with RubyProcess(Ruby(upstream, ruby, timeout=3)) as process:
        started = time.monotonic()
        with pytest.raises(RubyFailure, match="Ruby hung"):
            list(process.ask("replay", with_method("def setup = sleep(60)"), **NEW_GAME))
        assert time.monotonic() - started < 30
        assert len(list(process.ask("replay", LAKES, **NEW_GAME))) == 1
