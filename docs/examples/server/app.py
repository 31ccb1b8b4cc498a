"""A classroom server for the four games. Needs segno, starlette, uvicorn and websockets."""

import argparse
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from io import BytesIO
from pathlib import Path

import segno
import uvicorn
from classroom import Classroom
from computers import BOTS
from connection import Connection, turn_away
from links import links_message
from lobby import games_message
from messages import Json, Refused, check_language, read_object
from orders import check_talk
from pages import debrief_page, replay_page
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

STATIC = Path(__file__).parent / "static"
LARGEST_MESSAGE = 16_384
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'",
    "Referrer-Policy": "no-referrer",  # The address is the key to a seat.
}
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def create_app(folder: Path, pace: float = 0.7, talk_time: float = 60) -> Starlette:
    """The server for the tables saved in `folder`. The other arguments are as the flags."""
    classroom = Classroom(folder, pace, talk_time)
    # Windows' registry may give other types, and a browser then refuses the files.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        classroom.resume()
        yield
        classroom.close()

    async def lobby_page(request: Request) -> Response:
        return FileResponse(STATIC / "lobby.html", headers=PAGE_HEADERS)

    async def table_page(request: Request) -> Response:
        return FileResponse(STATIC / "table.html", headers=PAGE_HEADERS)

    def replay(request: Request) -> Response:
        room, seat = classroom.place(request.path_params["key"])
        return HTMLResponse(replay_page(room.table, seat, _language(request)), headers=PAGE_HEADERS)

    def debrief(request: Request) -> Response:
        room, seat = classroom.place(request.path_params["key"])
        page = debrief_page(room.table, seat, _language(request))
        return HTMLResponse(page, headers=PAGE_HEADERS)

    async def games(request: Request) -> Response:
        return JSONResponse({"games": games_message(_language(request)), "bots": list(BOTS)})

    async def new_table(request: Request) -> Response:
        room = await classroom.start(await _body(request))
        return JSONResponse(room.table.match.meta, 201)

    async def links(request: Request) -> Response:
        return JSONResponse(links_message(classroom.hosted(request.path_params["key"]).table))

    async def allow_talk(request: Request) -> Response:
        room = classroom.hosted(request.path_params["key"])
        allowed = check_talk(await _body(request))
        await room.change(lambda table: table.allow(**allowed))
        return await links(request)

    async def connection(client: WebSocket) -> None:
        await client.accept()
        key = client.path_params["key"]
        try:
            await Connection(client, classroom.place(key)[0], key).serve()
        except Refused as error:
            await turn_away(client, error)

    routes = [
        Route("/", lobby_page),
        Route("/table/{key}", table_page),
        Route("/table/{key}/replay", replay),
        Route("/table/{key}/debrief", debrief),
        Route("/api/games", games),
        Route("/api/tables", new_table, methods=["POST"]),
        Route("/api/tables/{key}", links),
        Route("/api/tables/{key}/talk", allow_talk, methods=["POST"]),
        Route("/api/qr", _qr_code),
        WebSocketRoute("/ws/{key}", connection),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers={Refused: _refuse})


def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return JSONResponse(error.message, 404 if error.message["code"] == "no-table" else 400)


def _language(request: Request) -> str:
    return check_language(request.query_params.get("language", "en"))


def _qr_code(request: Request) -> Response:
    try:
        code = segno.make_qr(request.query_params.get("link", ""))
    except segno.DataOverflowError:
        raise Refused("bad-message", "That link is too long for a QR code.") from None
    image = BytesIO()
    code.save(image, kind="svg", scale=6, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")


async def _body(request: Request) -> Json:
    # Another site's page cannot make a browser send this content type without our consent.
    if request.headers.get("content-type", "").split(";")[0] != "application/json":
        raise Refused("bad-message", "Send application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_MESSAGE:
            raise Refused("bad-message", f"A message has at most {LARGEST_MESSAGE} bytes.")
    return read_object(body)


def main() -> None:
    """Serve until interrupted."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    add("--port", default=8000, type=int, help="0 takes any free port (%(default)s)")
    add("--data", default="classroom-tables", type=Path, help="the folder of saves (%(default)s)")
    add("--pace", default=0.7, type=float, help="seconds before a bot's move (%(default)s)")
    add("--talk-time", default=60, type=float, help="seconds to bargain with bots (%(default)s)")
    options = parser.parse_args()
    try:
        listener = socket.create_server((options.host, options.port))
        app = create_app(options.data, options.pace, options.talk_time)
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot start the server: {error}\n")
    print(f"The lobby is at http://{options.host}:{listener.getsockname()[1]}/", flush=True)
    # At "info", uvicorn would log every address, and so every key.
    config = uvicorn.Config(app, log_level="warning", ws_max_size=LARGEST_MESSAGE)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
