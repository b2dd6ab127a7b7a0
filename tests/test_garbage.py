"""The collector's settings belong to the program, and are left as they were found."""

import gc

import pytest

from convert18.garbage import seldom_collecting


@pytest.fixture(params=[(700, 10, 10), (0, 10, 10), (500_000, 2, 2)])
def threshold(request):
    usual = gc.get_threshold()
    gc.set_threshold(*request.param)
    yield request.param
    gc.set_threshold(*usual)


def test_the_threshold_is_put_back_after_a_fault(threshold):
    with pytest.raises(ZeroDivisionError), seldom_collecting():
        _ = 1 / 0
    assert gc.get_threshold() == threshold


def test_it_is_put_back_whichever_of_two_threads_ends_first(threshold):
    first, second = seldom_collecting(), seldom_collecting()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold() == threshold
