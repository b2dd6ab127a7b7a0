"""The module in docs/adding-a-title.md plays the fork that the page describes."""

import json
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from convert18 import Corpus
from convert18.cli import main
from convert18.simulation import simulate

ROOT = Path(__file__).resolve().parents[2]
DIVIDEND_STEP = """
module Engine
  module Game
    module G18Lakes
      module Step
        class Dividend < Engine::Step::Dividend
          DIVIDEND_TYPES = %i[payout half withhold].freeze
          include Engine::Step::HalfPay
        end
      end
    end
  end
end
"""


def example(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs/adding-a-title.md").read_text("utf-8"), re.DOTALL)[1]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fork")
    source = shutil.copytree(ROOT / "vendor_titles/g_18_lakes", folder / "g_18_lakes")
    (source / "step").mkdir()
    (source / "step/dividend.rb").write_text(DIVIDEND_STEP, "utf-8")
    game = (source / "game.rb").read_text("utf-8")
    (source / "game.rb").write_text(game.replace("Engine::Step::Dividend", "G18Lakes::Step::Dividend"), "utf-8")
    assert main(["import", str(source), "--out", str(folder / "corpus")]) == 0
    return folder / "corpus"


@pytest.fixture
def installed(corpus, tmp_path, monkeypatch):
    fingerprint = json.loads((corpus / "g_18_lakes.json").read_bytes())["rule_code"]["fingerprint"]
    ((group, points),) = tomllib.loads(example("toml"))["project"]["entry-points"].items()
    ((folder, module),) = points.items()
    (tmp_path / f"{module}.py").write_text(example("python").replace("0123456789abcdef", fingerprint), "utf-8")
    package = tmp_path / f"{module}-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text(f"Name: {module}\nVersion: 1\n", "utf-8")
    (package / "entry_points.txt").write_text(f"[{group}]\n{folder} = {module}\n", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop(module, None)


def reported(corpus, capsys, *flags):
    capsys.readouterr()
    assert main(["rules", "18Lakes", "--corpus", str(corpus), *flags]) == 0
    return capsys.readouterr().out


def test_without_the_module_the_missing_code_is_listed(corpus, capsys):
    assert re.search(r"g_18_lakes/step/dividend\.rb:6 +step +G18Lakes::Step::Dividend", reported(corpus, capsys))


def test_the_fork_plays_by_the_module(corpus, installed):
    title = Corpus(corpus)["18Lakes"]
    game = simulate(title, 1)
    assert (title.status, game.finished) == (("verified", ()), True)
    assert "half" in {event["choice"] for event in game.events if event["kind"] == "dividend_declared"}
    assert len([line for line in game.log if line.endswith("gets a grant of £30")]) == 1


def test_the_rules_command_says_what_runs_and_who_changed_it(corpus, installed, capsys):
    report = json.loads(reported(corpus, capsys, "--json"))
    assert "DividendStep" in [step["class"] for step in report["rounds"][2]["steps"]]
    change = {"rule": "routes.route_bonuses", "how": "adjust", "function": "lake_express", "module": "lakes_rules"}
    assert change in report["changes"]
    assert re.search(r"payouts\.withheld +adjust +half_pay\.kept +convert18\.mechanics", reported(corpus, capsys))
