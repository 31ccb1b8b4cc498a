"""A catalogue that the host adds."""

from tests.docs.server.harness import lay_table, running, start
from tests.locale.own import write_catalogue


def test_a_catalogue_is_offered_and_lies_over_a_shipped_language(tmp_path):
    messages = [
        ("classroom: language", "English", "Català"),
        ("classroom: send", "Send", "Envia"),
        ("deckmocracy", "Deckmocracy", "Baralla"),
    ]
    path = write_catalogue(tmp_path / "mine.mo", "ca", *messages)
    lay_table(tmp_path, start())
    with running(tmp_path, catalogues=[f"{path},es"]) as server:
        words = server.get("/static/words.json").json()
        assert words["ca"] == words["es"] | {"language": "Català", "send": "Envia"}
        games, spanish = (server.get(f"/api/games?language={it}").text for it in ("ca", "es"))
        assert games == spanish.replace("Deckmocracy", "Baralla", 1) != spanish
        assert "Baralla" in str(server.join("t0", language="ca").frames)
        assert server.get("/api/games?language=fr").status_code == 400
        assert server.get("/api/games", params={"language": path}).status_code == 400
