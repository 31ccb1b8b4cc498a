"""The server's addresses, and what each one answers."""

import mimetypes
from collections.abc import Callable
from functools import partial
from html import escape
from io import BytesIO
from pathlib import Path

import lesson
import segno
from classroom import Classroom
from computers import BOTS
from connection import Connection, turn_away
from languages import Languages
from links import links_message
from lobby import games_message, pack_message
from messages import Json, Refused, narrator_for, read_object
from orders import check_talk
from pages import PAGE_START, check_over, debrief_page, replay_page
from shelf import LARGEST_PACK, TOO_LARGE
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from civicgames import IllegalAction
from civicgames.core import Language
from civicgames.hosting import Table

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


def all_routes() -> list[BaseRoute]:
    """Every route. They find the `Classroom` and the `Languages` in the application's `state`."""
    # Windows' registry may give other types, and a browser then refuses the files.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    post = partial(Route, methods=["POST"])
    return [
        Route("/", partial(_page, "lobby.html")),
        Route("/lesson", partial(_page, "lesson.html")),
        Route("/table/{key}", partial(_page, "table.html")),
        Route("/table/{key}/replay", _replay),
        Route("/table/{key}/debrief", _debrief),
        Route("/table/{key}/review", _review),
        Route("/api/games", _games),
        post("/api/packs", _upload),
        Route("/api/packs/{key}", _pack),
        post("/api/tables", _new_table),
        Route("/api/tables/{key}", _links),
        post("/api/tables/{key}/talk", partial(_step_in, _allow_talk)),
        post("/api/tables/{key}/time-out", partial(_step_in, lesson.move_on)),
        post("/api/tables/{key}/hand-over", partial(_step_in, lesson.hand_over)),
        post("/api/tables/{key}/stop", partial(_step_in, lambda table, order: table.stop())),
        Route("/api/lessons/{key}", _lesson),
        post("/api/lessons/{key}/stop", _stop_lesson),
        Route("/api/qr", _qr_code),
        WebSocketRoute("/ws/{key}", _connection),
        Route("/static/words.json", lambda request: JSONResponse(_languages(request).words)),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]


def refuse(request: Request, error: Exception) -> Response:
    """A refusal as JSON or, for a person who has opened the address, as a page."""
    assert isinstance(error, Refused)
    message, language = error.message, _readers_language(request)
    status = 404 if message["code"] == "no-table" else 400
    if "text/html" not in request.headers.get("accept", ""):
        return JSONResponse(message, status)
    words = _languages(request).words[language]
    text = escape(words.get(f"refusal.{message['code']}") or message["message"])
    page = f'{PAGE_START}<html lang="{language}"><title>{text}</title><p>{text}</p>'
    return HTMLResponse(page, status, PAGE_HEADERS)


async def _page(name: str, request: Request) -> Response:
    return FileResponse(STATIC / name, headers=PAGE_HEADERS)


def _replay(request: Request) -> Response:
    room, seat = _classroom(request).place(request.path_params["key"])
    return HTMLResponse(replay_page(room.table, seat, _language(request)), headers=PAGE_HEADERS)


def _debrief(request: Request) -> Response:
    room, seat = _classroom(request).place(request.path_params["key"])
    reader = None if "public" in request.query_params else seat
    return HTMLResponse(debrief_page(room.table, reader, _language(request)), headers=PAGE_HEADERS)


def _review(request: Request) -> Response:
    """The debrief with a review. Until that is ready, a page that loads itself again."""
    room, seat = _classroom(request).place(request.path_params["key"])
    reader, language = None if "public" in request.query_params else seat, _language(request)
    check_over(room.table)
    job = _classroom(request).reviews.ask(room, reader)
    if job.review:
        page = debrief_page(room.table, reader, language, job.review)
        return HTMLResponse(page, headers=PAGE_HEADERS)
    code = _readers_language(request)
    text = escape(_languages(request).words[code]["review.wait"])
    page = (
        f'{PAGE_START}<html lang="{code}"><title>{text}</title>'
        f'<body style="font:1.2em system-ui;margin:2em"><label><p>{text}</p>'
        f'<progress max="100" value="{job.percent}" style="width:100%"></progress></label>'
    )
    return HTMLResponse(page, 202, PAGE_HEADERS | {"Refresh": "2"})


async def _games(request: Request) -> Response:
    return JSONResponse(games_message(_language(request)))


async def _upload(request: Request) -> Response:
    language, too_large = _language(request), Refused(*TOO_LARGE)
    file = await _bytes(request, "application/octet-stream", LARGEST_PACK, too_large)
    pack = await _classroom(request).upload(file)
    return JSONResponse(await run_in_threadpool(pack_message, pack, language), 201)


def _pack(request: Request) -> Response:
    pack = _classroom(request).shelf.find(request.path_params["key"])
    return JSONResponse(pack_message(pack, _language(request)))


async def _new_table(request: Request) -> Response:
    room = await _classroom(request).start(await _body(request))
    return JSONResponse(room.table.match.meta, 201)


async def _links(request: Request) -> Response:
    room = _classroom(request).hosted(request.path_params["key"])
    return JSONResponse(links_message(room.table))


async def _step_in(step: Callable[[Table, Json], Table], request: Request) -> Response:
    room, language = _classroom(request).hosted(request.path_params["key"]), _language(request)
    order = await _body(request)
    try:
        await room.change(lambda table: step(table, order))
    except IllegalAction as error:
        words = narrator_for(room.table, language).refusal(error.refusal)
        raise Refused(error.refusal.code, words) from None
    return await _links(request)


def _allow_talk(table: Table, order: Json) -> Table:
    return table.allow(**check_talk(order))


def _lesson(request: Request) -> Response:
    rooms, language = _classroom(request).lesson(request.path_params["key"]), _language(request)
    groups = [
        lesson.group_message(room.table, language) | {"idle_minutes": room.idle_minutes}
        for room in rooms
    ]
    return JSONResponse({"groups": groups, "bots": list(BOTS)})


async def _stop_lesson(request: Request) -> Response:
    rooms = _classroom(request).lesson(request.path_params["key"])
    await _body(request)
    for room in rooms:
        await room.change(Table.stop)
    return JSONResponse({})


def _qr_code(request: Request) -> Response:
    try:
        code = segno.make_qr(request.query_params.get("link", ""))
    except segno.DataOverflowError:
        raise Refused("bad-message", "That link is too long for a QR code.") from None
    image = BytesIO()
    code.save(image, kind="svg", scale=6, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")


async def _connection(client: WebSocket) -> None:
    await client.accept()
    key = client.path_params["key"]
    try:
        await Connection(client, _classroom(client).place(key)[0], key).serve()
    except Refused as error:
        await turn_away(client, error)


def _classroom(request: Request | WebSocket) -> Classroom:
    classroom: Classroom = request.app.state.classroom
    return classroom


def _languages(request: Request) -> Languages:
    languages: Languages = request.app.state.languages
    return languages


def _language(request: Request) -> Language:
    return _languages(request).named(request.query_params.get("language", "en"))


def _readers_language(request: Request) -> str:
    """The language that the address asks for, or else the browser's."""
    browsers = [tag.strip()[:2] for tag in request.headers.get("accept-language", "").split(",")]
    wishes = [request.query_params.get("language", ""), *browsers]
    return next((wish for wish in wishes if wish in _languages(request).words), "en")


async def _body(request: Request) -> Json:
    too_large = Refused("bad-message", f"A message has at most {LARGEST_MESSAGE} bytes.")
    return read_object(await _bytes(request, "application/json", LARGEST_MESSAGE, too_large))


async def _bytes(request: Request, media_type: str, most: int, too_large: Refused) -> bytes:
    # Another site's page cannot make a browser send either of our types without our consent.
    if request.headers.get("content-type", "").split(";")[0] != media_type:
        raise Refused("bad-message", f"Send {media_type}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
    except ClientDisconnect:
        raise Refused("bad-message", "The message was cut short.") from None
    return bytes(body)
