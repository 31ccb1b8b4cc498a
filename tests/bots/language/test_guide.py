"""The guide's chat-completions client, against a mock server."""

import json
from functools import partial

import httpx

from tests.support import ROOT, code_blocks


def test_the_client_in_the_guide_plays_whole_games(monkeypatch, tmp_path):
    def server(request):
        assert request.url == "http://model.invalid/v1/chat/completions"
        assert request.headers["Authorization"] == "Bearer key"
        body = json.loads(request.content)
        assert body["model"] == "small"
        prompt = body["messages"][0]["content"]
        assert "Keep your promises." in prompt
        content = "MOVE: 1" if "MOVE:" in prompt else None
        return httpx.Response(200, json={"choices": [{"message": {"content": content}}]})

    mocked = partial(httpx.AsyncClient, transport=httpx.MockTransport(server))
    monkeypatch.setattr(httpx, "AsyncClient", mocked)
    for name, value in {"URL": "http://model.invalid/v1", "KEY": "key", "MODEL": "small"}.items():
        monkeypatch.setenv(f"CHAT_{name}", value)
    monkeypatch.chdir(tmp_path)
    scope = {}
    exec(*code_blocks(ROOT / "docs" / "language-models.md", "py"), scope)
    notes = scope["results"].notes(1, seat=1)
    assert notes["moves"]["usable"] == notes["moves"]["asked"] > 0
    assert notes["talk"]["fallbacks"] == notes["talk"]["asked"] > 0
