"""The site's random generator. A browser works a float seed out exactly, as if it were a whole number."""

import pytest
from tables import BUNDLED

from convert18.engine import chance


@pytest.mark.parametrize(
    ("seed", "draws"),
    [
        (7, [1282168116, 642666333, 712265938]),
        (7.0, [1282168116, 642666333, 712265938]),
        (2.5e38, [12345, 1406932606, 654583775]),
    ],
)
def test_a_seed_gives_the_sites_draws_and_survives_saving(seed, draws):
    record = BUNDLED["18Mesa"].new_game(3).record() | {"settings": {"seed": seed}}
    state = BUNDLED.load_game(BUNDLED.load_game(record).record()).state.copy()
    assert [chance.draw(state) for _ in draws] == draws
