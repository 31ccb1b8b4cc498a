"""The guide's chat-completions client as it is printed, against a mock server on loopback."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from threading import Thread

import pytest

from civicgames import eupg
from civicgames.research import simulate
from tests.support import ROOT, code_blocks

pytestmark = pytest.mark.slow

THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "MOVE: 2"}]}


def responses(answer):
    """What a server sends for one turn: two faults, two replies of no use, and the answer."""
    parts = [THINKING, {"type": "text", "text": answer}]
    return [
        (429, None, None),
        (503, None, None),
        (200, {"role": "assistant"}, "stop"),
        (200, {"role": "assistant", "content": "MOVE: 2"}, "length"),
        (200, {"role": "assistant", "content": parts}, "stop"),
    ]


@pytest.fixture
def server():
    scripts, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.path, self.headers["Authorization"], body))
            turn = body["messages"][0]["content"].partition("## Your last reply")[0]
            if "response_format" in body:
                answer = '{"move": 1, "talk": []}'
            else:
                answer = "MOVE: 1" if "MOVE:" in turn else "PASS"
            status, message, reason = next(scripts.setdefault(turn, cycle(responses(answer))))
            data = json.dumps({"choices": [{"message": message, "finish_reason": reason}]}).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        Thread(target=mock.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}/v1", requests
        mock.shutdown()


@pytest.mark.parametrize("key", ["secret", ""])
def test_the_client_in_the_guide_survives_what_servers_send(server, key, monkeypatch, tmp_path):
    url, requests = server
    for name, value in {"URL": url, "KEY": key, "MODEL": "small"}.items():
        monkeypatch.setenv(f"CHAT_{name}", value)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    scope = {}
    for block in code_blocks(ROOT / "docs" / "language-models.md", "py"):
        exec(block, scope)
    constrained = simulate(eupg, [scope["constrained"]] * 3, 1, talk_rounds=1, progress=False)
    for notes in (scope["results"].notes(1, seat=1), constrained.notes(0, seat=1)):
        refusals = [entry["refusal"] for entry in notes["transcript"]]
        turns = notes["moves"]["asked"] + notes["talk"]["asked"]
        assert turns > 1
        assert refusals == ["unclear-reply", "cut-short", None] * turns
    sent = {(path, authorization, body["model"]) for path, authorization, body in requests}
    assert sent == {("/v1/chat/completions", f"Bearer {key or 'none'}", "small")}
    assert requests[-1][2]["response_format"]["json_schema"]["schema"]["type"] == "object"
