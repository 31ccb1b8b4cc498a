"""One client's connection to a table."""

import asyncio
import json
from contextlib import suppress

from computers import speakers
from messages import (
    Json,
    Refused,
    pledges_message,
    read_language,
    read_object,
    refusal_message,
    table_message,
)
from seats import narrator_for, talk_allowed
from starlette.websockets import WebSocket, WebSocketDisconnect
from table import Table

from civicgames import IllegalAction


class Connection:
    """A client in a seat, or with `None` among the spectators."""

    def __init__(self, client: WebSocket, table: Table, seat: int | None) -> None:
        self.client, self.table, self.seat = client, table, seat
        self.language = read_language(client)

    async def serve(self) -> None:
        """Take the client's messages until it leaves."""
        changed = asyncio.Event()
        self.table.followers.add(changed)
        sender = asyncio.create_task(self._keep_informed(changed))
        try:
            while (message := await self.client.receive())["type"] == "websocket.receive":
                try:
                    await self._obey(read_object(message.get("text") or ""))
                except (IllegalAction, Refused) as error:
                    words = narrator_for(self.table.match, self.language).refusal(error.refusal)
                    await self._send(refusal_message(error.refusal) | {"message": words})
        finally:
            self.table.followers.discard(changed)
            sender.cancel()

    async def _obey(self, message: Json) -> None:
        table, seat = self.table, self.seat
        match message:
            case {"action": action, "seen": str(seen), **more} if not more:
                await table.move(seat, action, seen)
            case {"values": values, "seen": str(seen), **more} if not more:
                await table.fill_in(seat, values, seen)
            case {"remark": remark, **more} if not more:
                await table.say(seat, remark)
            case {"type": "ready"}:
                table.stop_bargaining(seat)
            case {"type": "pledges"} if seat is not None:
                given = table.match, seat, speakers(table.match), self.language
                await self._send(await asyncio.to_thread(pledges_message, *given))
            case {"type": "ping"}:
                await self._send({"type": "pong"})
            case _:
                raise Refused("bad-message", "Send action and seen, values and seen, or remark.")

    async def _keep_informed(self, changed: asyncio.Event) -> None:
        """Send the table when it has changed for this seat. A slow client skips ahead."""
        query, shown = self.client.query_params, None
        cursor = query.get("cursor")
        heard = int(count) if (count := query.get("heard", "")[:9]).isdecimal() else 0
        with suppress(WebSocketDisconnect):
            while True:
                changed.clear()
                match, time = self.table.match, self.table.time_to_bargain(self.seat)
                remarks = len(match.conversation(self.seat).remarks)
                # Even an unchanged frame would tell this seat that others have whispered.
                now = match.cursor, remarks, talk_allowed(match), time and time["yours"]
                if now != shown:
                    message = table_message(match, self.seat, cursor, heard, self.language)
                    await self._send(message | {"bargaining": time})
                    shown, cursor, heard = now, match.cursor, remarks
                await changed.wait()

    async def _send(self, message: Json) -> None:
        await self.client.send_text(json.dumps(message))
