"""Fixtures for what a machine may lack. Each skips its tests and says why, or with `--fail-on-missing` fails them."""

import shutil
from importlib.util import find_spec

import digests
import pytest
from filelock import FileLock

from convert18 import resources
from convert18.importer import import_title


def pytest_addoption(parser):
    parser.addoption(
        "--fail-on-missing",
        action="store_true",
        help="fail, and do not skip, the tests that lack upstream, Ruby or Chromium",
    )
    parser.addoption(
        "--every-title", action="store_true", help="run the slower tests on every title, and not on a sample"
    )


def pytest_collection_modifyitems(config, items):
    """Over all the titles they would take longer than all the other tests together."""
    if not config.getoption("--every-title"):
        left_out = [item for item in items if is_beyond_sample(item)]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not is_beyond_sample(item)]


def is_beyond_sample(item):
    sample = item.get_closest_marker("sample")
    return sample is not None and item.callspec.params["folder"] not in sample.args


@pytest.fixture(autouse=True, scope="session")
def no_imported_titles(tmp_path_factory):
    """What a developer has imported, or named as their corpus, is nothing to the tests."""
    absent = tmp_path_factory.getbasetemp() / "no_cached_titles"
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(resources.CORPUS_VARIABLE, raising=False)
        patch.setattr(resources, "cached_titles", lambda: absent)
        yield


def required(config, found, description):
    if not found:
        give_up = pytest.fail if config.getoption("--fail-on-missing") else pytest.skip
        give_up(f"needs {description}")
    return found


@pytest.fixture(scope="session")
def upstream(pytestconfig):
    return required(pytestconfig, digests.find_upstream(), digests.NO_UPSTREAM)


@pytest.fixture(scope="session")
def ruby(pytestconfig):
    return required(pytestconfig, shutil.which("ruby"), "Ruby 3.4 on the PATH")


@pytest.fixture(scope="session")
def chromium(pytestconfig):
    required(pytestconfig, find_spec("playwright"), "the dev extra, to drive Chromium")
    return required(pytestconfig, shutil.which("chromium"), "Chromium on the PATH")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, chromium):
    """Chromium, and Firefox where it is installed."""
    from playwright.sync_api import Error, sync_playwright

    firefox = shutil.which("firefox") or shutil.which("firefox-esr")
    if request.param == "firefox" and not firefox:
        pytest.skip("needs Firefox on the PATH")
    with sync_playwright() as driver:
        if request.param == "chromium":
            yield driver.chromium.launch(executable_path=chromium)
            return
        try:
            launched = driver.firefox.launch(channel="moz-firefox", executable_path=firefox)
            launched.new_page().close()
        except Error as error:  # Their protocol is still changing, and Playwright can be ahead.
            pytest.skip(f"this Playwright cannot drive this Firefox: {error}")
        yield launched


@pytest.fixture
def visit(browser):
    """`visit(url, width)` opens a page, which must run with no fault, fit the width, and ask nothing of a network."""
    pages, faults, requests = [], [], []

    def open_page(url, width=1280):
        page = browser.new_page(viewport={"width": width, "height": 800})
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
    assert all(url.startswith("file:") for url in requests)


@pytest.fixture(scope="session")
def imported(upstream, pytestconfig, tmp_path_factory):
    """`imported("g_1830", ...)` gives a corpus folder, to read only, that holds at least those titles of upstream.

    Each title is imported once in a run, by the first worker that asks for it.
    """
    base = tmp_path_factory.getbasetemp()
    run = base.parent if hasattr(pytestconfig, "workerinput") else base
    corpus = run / "upstream_corpus"
    corpus.mkdir(exist_ok=True)

    def holding(*folders):
        for folder in folders:
            with FileLock(run / f"{folder}.lock"):
                if not (corpus / f"{folder}.json").exists():
                    import_title(upstream / "lib/engine/game" / folder, corpus)
        return corpus

    return holding
