"""One build of the site, under a sub-path of a host that knows no type but the commonest."""

import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.docs.server.conftest import browser
from tests.docs.static.visiting import STATIC, Visit

__all__ = ["browser"]


class PlainHost(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *line):
        pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "class 7b" / "games"
    subprocess.run([sys.executable, STATIC / "assemble.py", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def address(folder):
    handler = partial(PlainHost, directory=folder.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://school.test:{host.server_port}/class%207b/games/"
        host.shutdown()


@pytest.fixture(scope="module")
def shared_visit(browser, address):
    return Visit(browser.new_context(viewport={"width": 390, "height": 720}), address)


@pytest.fixture
def visit(shared_visit, address):
    """A page that has loaded Python already. It must have no error and ask no other site."""
    yield shared_visit
    assert shared_visit.errors == []
    assert any(url.endswith(".wasm") for url in shared_visit.requests)
    own = address, f"blob:{address.partition('/class')[0]}/"
    assert [url for url in shared_visit.requests if not url.startswith(own)] == []
