"""The host of one game on one device. It runs under Pyodide, in the page's worker."""

import json
from base64 import b64decode
from importlib import invalidate_caches
from typing import Any

from computers import table_bots, without_idle_wait
from lobby import games_message, pack_message
from messages import BOT_MARK, Feed, Json, Refused
from orders import new_table
from pages import debrief_page, replay_page
from shelf import Shelf, read_upload

from civicgames import IllegalAction, RecordError
from civicgames.hosting import Table

NEWS_ON_THE_COVER = 4


class Device:
    """The open game, and the feed of whoever holds the device. The page saves and keeps time."""

    table: Table
    feed: Feed | None = None

    def __init__(self) -> None:
        self.shelf = Shelf()

    def call(self, request: str) -> str:
        """Answer a JSON list of a method's name and its arguments."""
        name, *arguments = json.loads(request)
        try:
            return json.dumps(getattr(self, name)(*arguments))
        except Refused as error:
            return json.dumps(error.message)

    def games(self, language: str) -> Json:
        """What the lobby offers."""
        return games_message(language)

    def upload(self, file: str, language: str) -> Json:
        """Shelve the pack in a file, which comes in Base64."""
        invalidate_caches()  # The worker may have added openpyxl.
        self.shelf.add(pack := read_upload(b64decode(file)))
        return pack_message(pack, language)

    def pack(self, key: str, language: str) -> Json:
        """An uploaded pack, as the lobby offers it."""
        return pack_message(self.shelf.find(key), language)

    def deal(self, order: Json) -> Json:
        """Start the game that the lobby asks for."""
        self.feed = None
        return self._change(new_table(order, self.shelf))

    def open(self, record: str) -> Json:
        """Go on with a saved game."""
        try:
            self.table, self.feed = Table.from_json(record, bots=table_bots()), None
        except RecordError as error:
            raise Refused("bad-save", str(error)) from None
        return self._report()

    def sit(self, seat: int | None, language: str) -> Json:
        """Give the device to a seat, or with `None` to everyone."""
        self.feed = Feed(seat, language)
        return self._report()

    def cover(self, language: str) -> list[str]:
        """Take the device from its holder. Returns the latest news, as anyone may read it."""
        self.feed = None
        news = self.table.screen(None, language=language, bot_mark=BOT_MARK).news
        return [each.text for each in news[-NEWS_ON_THE_COVER:]]

    def receive(self, message: Json) -> Json:
        """Take a message from the holder's page."""
        assert self.feed is not None
        if message == {"type": "pledges"}:
            return self._report(self.feed.pledges(self.table))
        try:
            return self._change(self.table.receive(self.feed.seat, message))
        except IllegalAction as error:
            return self._report(self.feed.refusal(self.table, error))

    def advance(self) -> Json:
        """Give a computer its turn. The answer has no `record` if only people can go on."""
        later = self.table.advance() or self._without_idle_bargainer()
        return self._change(later) if later else self._report()

    def stop(self) -> Json:
        """End the game early."""
        return self._change(self.table.stop())

    def page(self, name: str, seat: int | None, language: str) -> str:
        """The `debrief` or the `replay`."""
        write = debrief_page if name == "debrief" else replay_page
        return write(self.table, seat, language)

    @property
    def _people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.table.players) if not player.bot]

    def _without_idle_bargainer(self) -> Table | None:
        """Nobody is passed the device only to say that they are ready."""
        table, holder = self.table, self.feed.seat if self.feed else None
        for seat in table.bargaining if len(self._people) > 1 else ():
            asked = any(seat in pact.waiting for pact in table.match.conversation(seat).open_pacts)
            if seat != holder and seat not in table.match.to_act and not asked:
                return table.receive(seat, {"type": "ready"})
        return None

    def _change(self, table: Table) -> Json:
        self.table = without_idle_wait(table)
        return self._report() | {"record": self.table.to_json()}

    def _report(self, *messages: Any) -> Json:
        """Where the game stands, and the messages for the holder's page."""
        table, match = self.table, self.table.match
        frame = self.feed.next_frame(table) if self.feed else None
        return {
            "messages": [*messages, *filter(None, [frame])],
            "game": match.game.NAME,
            "names": [player.name for player in table.players],
            "people": self._people,
            # Whoever only bargains goes first, since a move could make a pact lapse.
            "due": sorted(table.waiting_for, key=lambda seat: seat in match.to_act),
            "step": match.step,
            "eventful": bool(match.state.events),
            "over": not match.to_act,
        }
