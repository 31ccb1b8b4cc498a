"""One client's connection to a table."""

import asyncio
import json
from contextlib import suppress

from links import seat_of
from messages import Feed, Json, Refused, read_object
from room import Room
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from civicgames import IllegalAction


class Connection:
    """A client with the key to a seat, or the spectators' key. It never names its own seat."""

    def __init__(self, client: WebSocket, room: Room, key: str) -> None:
        self.client, self.room, self.key = client, room, key
        query = client.query_params
        heard = int(count) if (count := query.get("heard", "")[:9]).isdecimal() else 0
        language = client.app.state.languages.named(query.get("language", "en"))
        self.feed = Feed(seat_of(room.table, key), language, query.get("cursor"), heard)

    async def serve(self) -> None:
        """Take the client's messages until it leaves."""
        changed = asyncio.Event()
        self.room.followers.add(changed)
        sender = asyncio.create_task(self._keep_informed(changed))
        try:
            while (message := await self.client.receive())["type"] == "websocket.receive":
                try:
                    await self._obey(read_object(message.get("text") or ""))
                except IllegalAction as error:
                    await send(self.client, self.feed.refusal(self.room.table, error))
                except Refused as error:
                    await send(self.client, error.message)
        finally:
            self.room.followers.discard(changed)
            sender.cancel()

    async def _obey(self, message: Json) -> None:
        match message:
            case {"type": "ping"}:
                await send(self.client, {"type": "pong"})
            case {"type": "pledges"}:
                table = self.room.table
                if seat_of(table, self.key) is None:
                    raise Refused("bad-message", "A spectator makes no pacts.")
                await send(self.client, await asyncio.to_thread(self.feed.pledges, table))
            case _:
                await self.room.change(lambda now: now.receive(seat_of(now, self.key), message))

    async def _keep_informed(self, changed: asyncio.Event) -> None:
        """Send the table when it has changed for this seat. A slow client skips ahead."""
        try:
            while True:
                changed.clear()
                seat_of(self.room.table, self.key)  # The seat may have been handed over.
                if frame := self.feed.next_frame(self.room.table, self.room.seconds_left):
                    await send(self.client, frame)
                await changed.wait()
        except Refused as error:
            await turn_away(self.client, error)


async def send(client: WebSocket, message: Json) -> None:
    """Send a message, unless the client has left."""
    if client.application_state is WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect, RuntimeError):  # Uvicorn's error for a closed line.
            await client.send_text(json.dumps(message))


async def turn_away(client: WebSocket, error: Refused) -> None:
    """Say why, and close the line with a code that tells the page not to try again."""
    await send(client, error.message)
    with suppress(WebSocketDisconnect, RuntimeError):
        await client.close(4404 if error.message["code"] == "no-table" else 4400)
