"""The real server, people with browsers, and a network that can die in silence."""

import json
import select
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from civicgames import Match
from tests.docs.server.harness import SERVER
from tests.support import ROOT

HONEST = [str(SERVER / "app.py")]
PATIENCE = 180_000  # In milliseconds. A page is slow on a busy machine.
expect.set_options(timeout=PATIENCE)


class Server:
    def __init__(self, folder):
        self.folder, self.port, self.process = folder, 0, None
        self.tables = folder / "tables"
        self.tables.mkdir()

    def start(self, program=HONEST):
        flags = ["--port", str(self.port), "--data", str(self.tables), "--pace", "0"]
        with (self.folder / "errors").open("a") as errors:
            command = [sys.executable, *program, *flags]
            self.process = subprocess.Popen(
                command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        greeting = self.process.stdout.readline()
        assert "http://127.0.0.1:" in greeting, self.errors()
        self.url = greeting.split()[-1]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def errors(self):
        return (self.folder / "errors").read_text()

    def match(self):
        (path,) = self.tables.glob("*.json")
        return Match.from_json(path.read_bytes())


class Person:
    """A browser of one's own, which keeps every frame that it receives."""

    def __init__(self, context, link):
        self.page, self.frames, self.sent, self.errors = context.new_page(), [], [], []
        self.page.on("websocket", lambda socket: socket.on("framesent", self.keep_sent))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.keep))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(link)
        if not link.endswith("-watch"):  # A spectator does not start with the rules.
            self.page.click("#understood")

    def tab(self, name):
        self.page.click(f"nav [value={name}]")

    def keep(self, text):
        if (frame := json.loads(text)) != {"type": "pong"}:
            self.frames.append(frame)

    def keep_sent(self, text):
        if (message := json.loads(text)) != {"type": "ping"}:
            self.sent.append(message)

    def move(self, rng):
        """Choose a move, if there is one, and wait for the answer."""
        table = self.table()
        if table["moves"]:
            number = rng.randrange(len(table["moves"]))
            button = "#form > button" if table["form"] else f"#moves > :nth-child({number + 1})"
            # A tap would have to wait out the guard against a second tap.
            self.page.press(f'[data-cursor="{table["cursor"]}"] {button}', "Enter")
            self.wait(lambda: self.table() is not table)
        return bool(table["moves"])

    def table(self):
        assert self.frames[-1]["type"] == "table", self.frames[-1]
        return self.frames[-1]

    def wait(self, done):
        for _ in range(PATIENCE // 10):
            if done():
                return
            self.page.wait_for_timeout(10)
        pytest.fail("The server stopped answering.")

    def hold_time(self):
        """Stop the page's timers, until `page.clock` lets them go on."""
        for _ in range(20):
            with suppress(Error):  # On a busy machine, that moment may have passed already.
                return self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)
        pytest.fail("The page's clock could not be stopped.")

    def cursor(self):
        return self.page.get_attribute("body", "data-cursor")


class Proxy(socketserver.ThreadingTCPServer):
    """A way to the server. While `dead` is set, it swallows what is sent and closes nothing."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.dead = ("127.0.0.1", port), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        lost = False  # A connection that has lost bytes never recovers.
        with socket.create_connection(self.server.target) as far, suppress(ConnectionError):
            other = {self.request: far, far: self.request}
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    if not (lost := lost or self.server.dead.is_set()):
                        other[end].sendall(data)
