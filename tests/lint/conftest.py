from functools import partial

import pytest
from ruby_titles import make_title as make_any_title  # noqa: F401

PHASES = "[{ name: '2', train_limit: 4, tiles: [:yellow], operating_rounds: 1 }]"


@pytest.fixture
def make_title(make_any_title):  # noqa: F811
    """A tiny title in which the linter finds nothing."""
    return partial(make_any_title, PHASES=PHASES)
