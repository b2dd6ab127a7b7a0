"""Writes tiny Ruby titles for the tests of the importer and the linter."""

from textwrap import indent

import pytest

from convert18.importer import convert
from convert18.title import TitleData

CONSTANTS = {
    "TRAINS": "[{ name: '2', distance: 2, price: 80, num: 3, rusts_on: '3' }, { name: '3', distance: 3, price: 180, num: 2 }]",  # noqa: E501
    "PHASES": "[{ name: '2', train_limit: 4, tiles: [:yellow] }, { name: '3', on: '3', train_limit: 2 }]",
    "MARKET": "[%w[50 60p 70p]]",
    "TILES": "{ '9' => 2, '57' => 1 }",
    "HEXES": "{ white: { %w[A1 A3] => 'city=revenue:0', ['B2'] => '' } }",
    "LAYOUT": ":pointy",
    "COMPANIES": "[{ sym: 'F', name: 'Ferry', value: 20, revenue: 5 }]",
    "CORPORATIONS": "[{ sym: 'N', name: 'North', tokens: [0, 40], coordinates: 'A1' }]",
    "STARTING_CASH": "{ 2 => 600, 3 => 400 }",
    "CERT_LIMIT": "{ 2 => 12, 3 => 8 }",
}
_META = """module Engine
  module Game
    module {module}
      module Meta
        include Game::Meta
        PLAYER_RANGE = [2, 3].freeze
        OPTIONAL_RULES = %i[{rules}].map {{ |sym| {{ sym: sym, short_name: sym.to_s }} }}
        {meta}
      end
    end
  end
end
"""
_GAME = """require_relative 'meta'
{requires}
module Engine
  module Game
    module {module}
{beside}
      class Game < {parent}
        include_meta({module}::Meta)
{body}
      end
    end
  end
end
"""


class RubyTitle:
    def __init__(self, folder):
        self.folder = folder
        self.file = folder / "game.rb"

    def line_of(self, text):
        return next(n for n, line in enumerate(self.file.read_text().splitlines(), start=1) if text in line)

    def document(self):
        return convert(self.folder)

    def data(self):
        return TitleData.from_json(self.document())

    def setup(self, players=2, rules=()):
        return self.data().setup(players, rules)

    def rule_code(self):
        return {item.name: item.kind for item in self.data().rule_code}


@pytest.fixture
def make_title(tmp_path):
    """`make_title("def game_trains ... end", TILES="{}")`. A title with a `parent` has only the constants given."""

    def make(code="", *, name="tiny", parent=None, rules="red blue", meta="", beside="", within=".", **constants):
        folder = tmp_path / within / f"g_{name}"
        folder.mkdir(parents=True, exist_ok=True)
        values = constants if parent else CONSTANTS | constants
        body = "\n".join([*(f"{key} = {value}" for key, value in values.items() if value is not None), code])
        module = f"G{name.title()}"
        (folder / "meta.rb").write_text(_META.format(module=module, rules=rules, meta=meta))
        (folder / "game.rb").write_text(
            _GAME.format(
                module=module,
                requires=f"require_relative '../g_{parent}/game'" if parent else "require_relative '../base'",
                parent=f"G{parent.title()}::Game" if parent else "Game::Base",
                beside=indent(beside, " " * 6),
                body=indent(body, " " * 8),
            ),
            encoding="utf-8",
        )
        return RubyTitle(folder)

    return make
