"""Data that stands inside rule code reaches the title file."""


def embedded(title):
    return {name: value for name, value in title.document()["base"]["constants"].items() if name.startswith("GTiny")}


def test_constants_of_steps_and_of_modules_that_rule_code_names(make_title):
    beside = (
        "FEE = 5\nUNUSED = 1\nmodule Prices; FERRY = { 2 => 40 }; end\n"
        "module Step; class Track < Engine::Step::Track; HILLS = %w[A1 B2]; end; end"
    )
    title = make_title("def setup = [Step::Track, FEE, Prices::FERRY]", beside=beside)
    assert embedded(title) == {
        "GTiny::FEE": 5,
        "GTiny::Prices::FERRY": {"2": 40},
        "GTiny::Step::Track::HILLS": ["A1", "B2"],
    }


def test_tile_text_and_tables_in_a_method(make_title):
    code = """def setup
      # 'city=revenue:0' and [1, 2] were here.
      cover('A1', 'offboard=revenue:40;'\\
                  'path=a:0,b:_0')
      %w[A1 B2].each { |hex| pay({ 2 => [10, -20] }, [3, hex], "city=revenue:#{hex.size}") }
      { red: { %w[C1 C3] => "town=revenue:#{drawn[0][1]}" } }
    end"""
    assert embedded(make_title(code)) == {
        "GTiny::Game#setup": [
            "offboard=revenue:40;path=a:0,b:_0",
            ["A1", "B2"],
            {"2": [10, -20]},
            {"red": {"C1 C3": "town=revenue:{drawn[0][1]}"}},
        ]
    }


def test_a_case_that_goes_from_names_to_tables(make_title):
    code = """def turns(tile)
      case tile.name
      when 'M5', 'M6'
        [0]
      when 'W3' then [0, 2]
      when 'X1' then [tile.rotation]
      when 'X2' then true
      end
    end"""
    assert embedded(make_title(code))["GTiny::Game#turns case"] == {"M5": [0], "M6": [0], "W3": [0, 2]}


def test_a_case_that_goes_from_numbers_to_places(make_title):
    code = """def mine
      case @roll
      when 1, 3
        'A1'
      when 2 then 'B2'
      when 4 then 'nowhere'
      end
    end"""
    assert embedded(make_title(code))["GTiny::Game#mine case"] == {"1": "A1", "3": "A1", "2": "B2"}
