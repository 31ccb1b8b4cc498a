"""What a client is sent, and how to read what it sends. It gets only what its seat may know."""

import json
from typing import Any

from seats import AnyMatch, idle_partners, narrator_for, people, talk_allowed
from starlette.requests import HTTPConnection

from civicgames import LANGUAGES, IllegalAction, Narrator, Refusal, talk, to_data, to_html
from civicgames.core import Toolkit

Json = dict[str, Any]


class Refused(Exception):
    """A request that the server turns down for a reason of its own, not for a rule."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.refusal = Refusal(code, message)


def read_object(text: str | bytes) -> Json:
    """A JSON object."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("bad-message", "That is not JSON.") from None
    if not isinstance(data, dict):
        raise Refused("bad-message", "Send a JSON object.")
    return data


def read_language(request: HTTPConnection) -> str:
    """The language that an address asks for."""
    language = request.query_params.get("language", "en")
    if language not in LANGUAGES:
        raise Refused("bad-message", f"The languages are {', '.join(LANGUAGES)}.")
    return language


def refusal_message(refusal: Refusal) -> Json:
    """Why a request came to nothing."""
    return {"type": "refusal", **to_data(refusal)}


def table_message(
    match: AnyMatch, seat: int | None, since: str | None, heard: int = 0, language: str = "en"
) -> Json:
    """The table for a seat that has the log up to the cursor `since`, and `heard` remarks."""
    view, meta, narrator = match.view(seat), match.meta, narrator_for(match, language)
    try:
        events = match.events if since is None else match.events_since(since)
    except IllegalAction:  # The cursor is not of this match, so the client starts afresh.
        events, since, heard = match.events, None, 0
    persons = [each for each in view.to_act if not meta["bots"][each]]
    form, recently = narrator.form(view), _last_move(match, seat)
    return {
        "type": "table",
        "title": narrator.title,
        "names": meta["names"],
        "marked_names": list(narrator.names),
        "idle_partners": [] if seat is None else idle_partners(match, seat),
        "waiting": [meta["names"][each] for each in persons or view.to_act],
        "cursor": match.cursor,
        "since": since,
        "log": [narrator.sentence(event) for event in events],
        "help": narrator.how_to_play(),
        "headline": narrator.headline(match.events_since(match.at(recently).cursor)),
        "prompt": narrator.prompt(view),
        "view": to_data(view),
        "html": to_html(view, narrator.names, language=language),
        "moves": [
            {
                "label": narrator.label(action, view),
                "explanation": narrator.explain(view, action),
                "action": to_data(action),
            }
            for action in match.legal_actions(seat)
        ],
        "form": form and to_data(form),
        "talk": _talk(match, narrator, seat, heard, recently),
        "verdict": match.outcome and narrator.verdict(match.outcome),
    }


def _last_move(match: AnyMatch, seat: int | None) -> int:
    """The step from which things are news: before a seat's last move, or a round ago."""
    if seat is None:
        return max(0, match.step - match.view(None).players)
    return max((step for step, move in enumerate(match.actions) if move.seat == seat), default=0)


def _talk(match: AnyMatch, narrator: Narrator, seat: int | None, heard: int, recently: int) -> Json:
    conversation = match.conversation(seat)
    heard = heard if heard <= len(conversation.remarks) else 0
    debated = talk.debated(match.game, match.view(None))

    def is_news(promise: talk.Promise) -> bool:
        """It has just been settled, or it is the seat's own and may be due."""
        if promise.settled is not None:
            return promise.settled > recently
        pledge = promise.pledge
        return bool(debated) and pledge.seat == seat and pledge.card in (*debated, None)

    return {
        **talk_allowed(match),
        "can_pledge": Toolkit.of(match.game).pledges is not None
        and seat is not None
        and bool(match.to_act),
        "longest_text": talk.LONGEST_TEXT,
        "since": heard,
        "remarks": [
            {"sentence": narrator.sentence(said), **to_data(said)}
            for said in conversation.remarks[heard:]
        ],
        "pacts": [
            {"sentence": narrator.sentence(pact), **to_data(pact)}
            for pact in conversation.open_pacts
        ],
        "promises": [
            {
                "sentence": narrator.sentence(promise),
                "status": promise.status,
                "news": is_news(promise),
            }
            for promise in conversation.promises
        ],
    }


def pledges_message(match: AnyMatch, seat: int, speakers: list[int], language: str) -> Json:
    """What a seat may put in a pact: the pledges of people, and of the bots that would answer."""
    view, narrator = match.view(None), narrator_for(match, language)
    pledging, debated = Toolkit.of(match.game).pledges, talk.debated(match.game, view)
    cards = view.pack.ids(pledging.cards) if pledging else ()
    subjects: list[tuple[str, Json]] = [
        *(("debated", {"card": card}) for card in debated),
        *(("next", {"proposer": proposer}) for proposer in range(view.players)),
        *(("later", {"card": card}) for card in cards if card not in debated),
    ]
    pledges = [
        (group, talk.Pledge(voter, choice, **subject))
        for voter in sorted([*people(match), *speakers])
        for group, subject in subjects
        for choice in ("yes", "no")
    ]
    offered = [
        {"group": group, "sentence": narrator.sentence(pledge), "pledge": to_data(pledge)}
        for group, pledge in pledges
        if match.why_not_say(talk.Pact(seat, (pledge,))) is None
    ]
    return {"type": "pledges", "pledges": offered}
