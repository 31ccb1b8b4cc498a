"""A classroom server for the four games. Needs segno, starlette, uvicorn and websockets.

To read workbooks it also needs the `spreadsheets` extra of civicgames.
"""

import argparse
import asyncio
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from classroom import Classroom
from languages import Languages
from messages import Refused
from routes import LARGEST_MESSAGE, all_routes, refuse
from starlette.applications import Starlette

from civicgames import SetupError


def create_app(
    folder: Path, pace: float = 0.7, talk_time: float = 60, catalogues: Iterable[str] = ()
) -> Starlette:
    """The server for the tables saved in `folder`. The other arguments are as the flags."""
    languages = Languages(catalogues)
    classroom = Classroom(folder, pace, talk_time)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        classroom.resume()
        yield
        classroom.close()

    app = Starlette(routes=all_routes(), lifespan=lifespan, exception_handlers={Refused: refuse})
    app.state.classroom, app.state.languages = classroom, languages
    return app


def listen(host: str, port: int) -> socket.socket:
    """A socket whose connections send small replies at once."""
    listener = socket.create_server((host, port))
    # asyncio sets TCP_NODELAY only where a socket names its protocol.
    return socket.socket(listener.family, listener.type, socket.IPPROTO_TCP, listener.detach())


class Server(uvicorn.Server):
    """A server that stops at once. Every move is saved already, and the pages reconnect."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Cut each line. Uvicorn would wait for ever on one that came in as it began to stop."""
        stopping = asyncio.create_task(super().shutdown(sockets))
        while not (await asyncio.wait([stopping], timeout=0.2))[0]:
            for connection in list(self.server_state.connections):
                connection.transport.abort()
        await stopping


def main() -> None:
    """Serve until interrupted."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    add("--port", default=8000, type=int, help="0 takes any free port (%(default)s)")
    add("--data", default="classroom-tables", type=Path, help="the folder of saves (%(default)s)")
    add("--pace", default=0.7, type=float, help="seconds before a bot's move (%(default)s)")
    add("--talk-time", default=60, type=float, help="seconds to bargain with bots (%(default)s)")
    add("--language", default=[], action="append", metavar="FILE.mo", help="add a catalogue")
    options = parser.parse_args()
    try:
        listener = listen(options.host, options.port)
        app = create_app(options.data, options.pace, options.talk_time, options.language)
    except (OSError, OverflowError, SetupError) as error:
        parser.exit(1, f"Cannot start the server: {error}\n")
    print(f"The lobby is at http://{options.host}:{listener.getsockname()[1]}/", flush=True)
    # At "info", uvicorn would log every address, and so every key.
    config = uvicorn.Config(app, log_level="warning", ws_max_size=LARGEST_MESSAGE)
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


if __name__ == "__main__":
    main()
