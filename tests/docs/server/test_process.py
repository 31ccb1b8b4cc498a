"""Starting and stopping the server, and clients that leave."""

import asyncio
import os
import signal
import socket
import threading
from contextlib import suppress

import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from civicgames import keepit
from civicgames.cli import main
from civicgames.hosting import Player, Table
from tests.docs.server.harness import app, lay_table, running, start


def test_a_folder_has_one_server_at_a_time(tmp_path):
    with running(tmp_path), pytest.raises(OSError, match="Another server is using"):
        app.create_app(tmp_path)
    with running(tmp_path) as server:
        assert server.get("/").status_code == 200


def test_the_terminal_and_a_server_never_write_the_same_save(tmp_path, capsys, monkeypatch):
    folder, copy = tmp_path / "tables", tmp_path / "copy.json"
    save = folder / "game.json"

    def leave(prompt):
        with pytest.raises(OSError, match="or a terminal is"):
            app.create_app(folder)
        raise EOFError

    monkeypatch.setattr("builtins.input", leave)
    with running(folder):
        save.write_text(before := Table.start(keepit, [*map(Player, "ABCD")], seed=1).to_json())
        assert main(["play", "--resume", str(save)]) == 1
        assert "A classroom server is using" in capsys.readouterr().err
        assert main(["play", "--resume", str(save), "--save", str(copy)]) == 0
        assert save.read_text() == before
    assert main(["play", "--resume", str(save)]) == 0
    with running(folder) as server:
        assert server.get("/").status_code == 200


def test_small_replies_are_not_held_back():
    async def accept_one():
        accepted = asyncio.Queue()
        listener = app.listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, it: accepted.put_nowait(it), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted.get()
                line = writer.get_extra_info("socket")
                no_delay = line.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
                return no_delay

    assert asyncio.run(accept_one())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="It sends Ctrl-C as a signal.")
def test_clients_that_leave_print_nothing_and_ctrl_c_stops_while_phones_reconnect(server):
    lay_table(server.tables, start())
    server.start()
    with pytest.raises(OSError, match="Another server is using"):
        app.create_app(server.tables)
    address, stopped = ("127.0.0.1", server.port), threading.Event()
    half_a_request = (
        b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
        b"Content-Length: 99\r\n\r\n{"
    )

    def join(key):
        return connect(f"ws://127.0.0.1:{server.port}/ws/{key}", proxy=None, close_timeout=0)

    def phone():
        while not stopped.wait(0.005):
            with suppress(OSError, EOFError, WebSocketException), join("t0") as line:
                line.recv()

    for key in ("t0", "t1", "nonsense") * 3:
        with suppress(WebSocketException), join(key) as line:
            for message in ('{"type": "pledges"}', "{", '{"type": "ping"}'):
                line.send(message)
            line.socket.shutdown(socket.SHUT_RDWR)
    with socket.create_connection(address) as line:
        line.sendall(half_a_request)
    phones = [threading.Thread(target=phone, daemon=True) for _ in range(3)]
    with socket.create_connection(address) as stalled, join("t1") as line:
        stalled.sendall(half_a_request)
        for each in phones:
            each.start()
        line.recv()
        server.process.send_signal(signal.SIGINT)
        try:
            assert server.process.wait(60) == 0
        finally:
            stopped.set()
    assert server.errors() == ""
