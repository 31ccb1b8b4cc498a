import shutil
import signal

import pytest
from playwright.sync_api import sync_playwright

from tests.docs.server.browsing import PATIENCE, Server
from tests.support import DEEP

SCHOOL = "--host-resolver-rules=MAP school.test 127.0.0.1"  # Looks like a classroom's network.


@pytest.fixture(autouse=True)
def call_off_alarm():
    """A client that waits for a frame that never comes must fail its test, not stall the run.

    A test that is done with the server may call this, and then compute for as long as it needs.
    """
    if not hasattr(signal, "SIGALRM"):
        yield lambda: None
        return
    before = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("The server did not answer."))
    signal.alarm(3600 if DEEP else 1200)
    yield lambda: signal.alarm(0)
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need `chromium` on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[SCHOOL])


@pytest.fixture
def window(browser):
    def window(width=390, height=720, locale="en-GB"):
        context = browser.new_context(viewport={"width": width, "height": height}, locale=locale)
        context.set_default_timeout(PATIENCE)
        return context

    yield window
    for context in browser.contexts:
        context.close()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()
