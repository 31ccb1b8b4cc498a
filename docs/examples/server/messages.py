"""What a table's page is sent. It gets only what its seat may know."""

import json
from typing import Any

from civicgames import IllegalAction, Narrator, Refusal, talk, to_data
from civicgames.core import Language, Toolkit
from civicgames.hosting import Screen, Table

Json = dict[str, Any]

BOT_MARK = "\N{NO-BREAK SPACE}[bot]"  # The same word in all four languages.


class Refused(Exception):
    """A request that the server turns down for a reason of its own, not for a rule."""

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.message: Json = refusal_message(Refusal(code, message)) | details


def read_object(text: str | bytes) -> Json:
    """A JSON object."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("bad-message", "That is not JSON.") from None
    if not isinstance(data, dict):
        raise Refused("bad-message", "Send a JSON object.")
    return data


def refusal_message(refusal: Refusal) -> Json:
    """Why a request came to nothing."""
    return {"type": "refusal", **to_data(refusal)}


def marked_names(table: Table) -> list[str]:
    """The players' names, with a mark on each computer player."""
    return [player.name + BOT_MARK * bool(player.bot) for player in table.players]


def narrator_for(table: Table, language: Language) -> Narrator:
    """The table's words for one reader."""
    match = table.match
    return Narrator(match.game, match.view(None), marked_names(table), language=language)


class Feed:
    """The messages for one client, which has the log up to `cursor`, and `heard` remarks."""

    def __init__(
        self, seat: int | None, language: Language, cursor: str | None = None, heard: int = 0
    ) -> None:
        self.seat, self.language = seat, language
        self._cursor, self._heard = cursor, heard
        self._mark: str | None = None

    def next_frame(self, table: Table, seconds: float = 0) -> Json | None:
        """The table, if it has changed for this seat. `seconds` are left for bargaining."""
        screen = table.screen(
            self.seat, language=self.language, since=self._mark, bot_mark=BOT_MARK
        )
        if screen.mark == self._mark:  # Any frame would tell this seat that others whispered.
            return None
        frame = table_message(table, screen, self._cursor, self._heard, self.language)
        self._cursor, self._heard, self._mark = screen.cursor, 0, screen.mark
        time = {"seconds": round(seconds), "yours": self.seat in screen.bargaining}
        return frame | {"bargaining": time if screen.bargaining else None}

    def pledges(self, table: Table) -> Json:
        """What the seat may put in a pact."""
        screen = table.screen(
            self.seat, language=self.language, since=self._mark, later_cards=True, bot_mark=BOT_MARK
        )
        offered = [
            {"group": line.group, "sentence": line.text, "pledge": to_data(line.pledge)}
            for line in screen.pledges
        ]
        return {"type": "pledges", "pledges": offered}

    def refusal(self, table: Table, error: IllegalAction) -> Json:
        """Why the table turned a message down, in the reader's language."""
        words = narrator_for(table, self.language).refusal(error.refusal)
        return refusal_message(error.refusal) | {"message": words}


def table_message(
    table: Table, screen: Screen, since: str | None, heard: int = 0, language: Language = "en"
) -> Json:
    """A screen, with the log after the cursor `since`, and without its first `heard` remarks."""
    match, narrator = table.match, narrator_for(table, language)
    try:
        events = match.events if since is None else match.events_since(since)
    except IllegalAction:  # The cursor is not of this match, so the client starts afresh.
        events, since, heard = match.events, None, 0
    names = [player.name for player in screen.players]
    people = [seat for seat in screen.to_act if not screen.players[seat].bot]
    recently = _last_move(table, screen.seat)
    return {
        "type": "table",
        "title": screen.title,
        "names": names,
        "marked_names": list(screen.names),
        "idle_partners": list(screen.idle_partners),
        "waiting": [names[seat] for seat in people or screen.to_act],
        "cursor": screen.cursor,
        "since": since,
        "log": [narrator.sentence(event) for event in events],
        "news": [{"step": it.step, "kind": it.kind, "text": it.text} for it in screen.news],
        "all_news": screen.since is None,
        "help": screen.help,
        "headline": narrator.headline(match.events_since(match.at(recently).cursor)),
        "prompt": screen.prompt,
        "timed_out": _timed_out(table, screen.seat, recently),
        "view": to_data(screen.view),
        "html": screen.html,
        "moves": [
            {"label": move.label, "explanation": move.explanation, "action": to_data(move.action)}
            for move in screen.moves
        ],
        "form": screen.form and to_data(screen.form),
        "talk": _talk(table, screen, narrator, heard, recently),
        "verdict": screen.verdict,
    }


def _last_move(table: Table, seat: int | None) -> int:
    """The step before a seat's last move, or for a spectator a round ago."""
    if seat is None:
        return max(0, table.match.step - len(table.players))
    moves = enumerate(table.match.actions)
    return max((step for step, move in moves if move.seat == seat), default=0)


def _timed_out(table: Table, seat: int | None, last_move: int) -> bool:
    """Whether a seat's last move was made for its present player."""
    match = table.match
    seated = max((it.step for it in match.handovers if it.seat == seat), default=0)
    is_stand_in = last_move in match.stand_ins and match.actions[last_move].seat == seat
    return is_stand_in and last_move >= seated


def _talk(table: Table, screen: Screen, narrator: Narrator, heard: int, recently: int) -> Json:
    conversation = table.match.conversation(screen.seat)
    remarks = screen.remarks[heard if heard <= len(screen.remarks) else 0 :]
    since = len(conversation.remarks) - len(remarks)
    due = [line.promise for line in screen.promises if line.due]
    takes_pledges = Toolkit.of(table.match.game).pledges is not None
    return {
        "free_text": screen.free_text,
        "whispers": screen.whispers,
        "can_pledge": takes_pledges and screen.seat is not None and bool(screen.to_act),
        "longest_text": talk.LONGEST_TEXT,
        "since": since,
        "remarks": [
            {**to_data(said), "sentence": line.text, "reply_to": to_data(line.reply_to)}
            for said, line in zip(conversation.remarks[since:], remarks, strict=True)
        ],
        "pacts": [{"sentence": line.text, **to_data(line.pact)} for line in screen.pacts],
        "promises": [
            {
                "sentence": narrator.sentence(promise),
                "status": promise.status,
                "due": promise in due,
                "news": promise in due or (promise.settled or 0) > recently,
            }
            for promise in conversation.promises
        ],
    }
