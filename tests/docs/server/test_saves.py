"""The server goes on with the saves of every release, and with what the terminal did to them."""

import io
import shutil

import pytest

from civicgames.cli import main
from tests.docs.server.harness import first_move, running, saved
from tests.storage.saves import every_save, opened_whole


@every_save("classroom")
@pytest.mark.parametrize("in_terminal_first", [False, True])
def test_a_releases_save_keeps_its_links_and_goes_on(
    stored, in_terminal_first, tmp_path, monkeypatch
):
    before = opened_whole(stored)
    meta, path = before.meta, shutil.copy(stored, tmp_path / "t.json")
    if in_terminal_first:
        monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
        assert main(["play", "--resume", str(path), "--seed", "1"]) == 0
        assert saved(tmp_path).step > before.step
    with running(tmp_path, talk_time=0) as server:
        assert server.get(f"/api/tables/{meta['host_key']}").json().items() >= meta.items()
        clients = {seat: server.join(key) for seat, key in enumerate(meta["seat_keys"]) if key}
        watcher = server.join(meta["spectator_key"])
        # Once only people can move, no bot's move can make theirs stale.
        table = watcher.until(lambda table: set(table["view"]["to_act"]) <= set(clients))
        match = saved(tmp_path)
        action = first_move(match)
        clients[action.seat].send(action, table["cursor"])
        watcher.until(lambda now: now["cursor"] != table["cursor"])
    after = saved(tmp_path)
    assert (after.at(before.step).state, after.actions[match.step]) == (before.state, action)
