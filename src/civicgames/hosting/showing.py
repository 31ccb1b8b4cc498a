"""Making a seat's screen, from its view, what it has heard, and public facts."""

from collections.abc import Collection

from attrs import evolve

from civicgames.core.base.log import Log
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.pictures.views import panels
from civicgames.hosting.bargains import pact_lines, pledge_lines, promise_lines
from civicgames.hosting.chat import chat_text
from civicgames.hosting.marks import Seen, mark_of, read_mark
from civicgames.hosting.news import missed
from civicgames.hosting.reader import Reader
from civicgames.hosting.reasons import Reason
from civicgames.hosting.screens import Move, Screen
from civicgames.hosting.seating import AllowedTalk, Seating
from civicgames.hosting.tokens import token_of

say = Phrasebook("core")


def show(
    reader: Reader,
    seating: Seating,
    talk: AllowedTalk,
    bargaining: tuple[int, ...],
    voters: Collection[int],
    reasons: Log[Reason],
    since: str | None,
    later_cards: bool,
) -> Screen:
    """A reader's screen. `voters` are the seats whose pledges are worth offering."""
    match, seat, view, narrator = reader.match, reader.seat, reader.view, reader.narrator
    party, outcome = () if seat is None else seating.parties[seat], match.outcome
    seen = read_mark(match, seat, since)
    news, remarks = missed(reader, seen or Seen(steps=0, notices=0), reasons)
    screen = Screen(
        seat=seat,
        title=narrator.title,
        players=seating.players,
        names=narrator.names,
        cursor=match.cursor,
        mark=mark_of(match, seat, (match.stopped, bargaining, talk, seating.players)),
        since=since if seen else None,
        to_act=match.to_act,
        bargaining=bargaining,
        idle_partners=tuple(
            it for it in party if seating.players[it].bot and it not in seating.playing_computers
        ),
        prompt=reader.voice(say("The game is over.")) if outcome else narrator.prompt(view),
        moves=_moves(reader),
        form=None if outcome else narrator.form(view),
        news=news,
        remarks=remarks,
        pacts=pact_lines(reader),
        promises=promise_lines(reader, party),
        pledges=pledge_lines(reader, voters, later_cards=later_cards),
        free_text=talk.free_text,
        whispers=talk.whispers,
        panels=tuple(panels(view, narrator.names, reader.language)),
        text="",
        help=narrator.how_to_play(),
        view=view,
        outcome=outcome,
        verdict=narrator.verdict(outcome) if outcome else None,
    )
    return evolve(screen, text=chat_text(screen, reader.voice))


def _moves(reader: Reader) -> tuple[Move, ...]:
    match, view, narrator = reader.match, reader.view, reader.narrator
    return tuple(
        Move(
            label=narrator.label(action, view),
            explanation=narrator.explain(view, action),
            action=action,
            token=token_of(match.cursor, action),
        )
        for action in match.legal_actions(reader.seat)
    )
