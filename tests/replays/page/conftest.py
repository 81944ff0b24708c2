"""One headless Chromium for the page's tests. Without one they skip, but in CI they fail."""

import os
import shutil

import pytest

from affray.replays.page import plot

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


@pytest.fixture(autouse=True)
def _quick_odds(monkeypatch):
    monkeypatch.setattr(plot, "PLANS", ((3, 2),))


@pytest.fixture(scope="module")
def browser():
    # For one module at a time: while Playwright runs, no other test can start an event loop.
    lacking = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        lacking("no Chromium on PATH, so the page was not tested in a browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("playwright is not installed, so the page was not tested in a browser")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def new_tab(browser):
    """Each tab has storage of its own. A script error or a broken content policy fails the test."""
    contexts, errors = [], []

    def opened(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1360, "height": 860}} | options)
        )
        tab = contexts[-1].new_page()
        tab.set_default_timeout(20_000)
        tab.on("pageerror", lambda error: errors.append(error.stack))
        tab.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        return tab

    yield opened
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def show(new_tab, tmp_path):
    """Opens a page from a file, offline, and waits for its check to end."""
    tabs = []

    def shown(text, fragment="", **options):
        path = tmp_path / f"{len(tabs)}.html"
        path.write_text(text)
        tabs.append(new_tab(offline=True, **options) if options or not tabs else tabs[-1])
        tabs[-1].goto(path.as_uri() + fragment)
        tabs[-1].wait_for_selector("#head")
        return tabs[-1]

    return shown
