"""What a seat has missed: the news and the remarks, each under the names of its time."""

from collections.abc import Iterator
from typing import Any, assert_never

from civicgames.bots.reasons import sentence_for
from civicgames.core.base.log import Log
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import Minutes
from civicgames.hosting.marks import Seen
from civicgames.hosting.reader import Reader
from civicgames.hosting.reasons import Reason
from civicgames.hosting.screens import News, RemarkLine
from civicgames.matches.reading import heard_by, minutes_back_to
from civicgames.talk import Message, Promise, Said
from civicgames.talk.hearing import Handover, Lapse, Notice

say = Phrasebook("hosting")


def missed(
    reader: Reader, seen: Seen, reasons: Log[Reason]
) -> tuple[tuple[News, ...], tuple[RemarkLine, ...]]:
    """The news and the remarks after those that were seen, oldest first."""
    told = list(_newest_first(reader, seen, reversed(reasons)))[::-1]
    news = tuple(each for each in told if isinstance(each, News))
    return news, tuple(each for each in told if isinstance(each, RemarkLine))


def _newest_first(
    reader: Reader, seen: Seen, reasons: Iterator[Reason]
) -> Iterator[News | RemarkLine]:
    """Going back in time, so that each hand-over gives the name that came before it."""
    notices = list(heard_by(reader.match, reader.seat).notices[seen.notices :])
    moves = minutes_back_to(reader.match, seen.steps)
    minutes, reason = next(moves, None), next(reasons, None)
    while notices or minutes:
        if minutes and (not notices or _step_of(notices[-1]) < minutes.step):
            while reason and reason.step == minutes.step:
                yield News(step=minutes.step, kind="reason", text=_worded(reader, reason))
                reason = next(reasons, None)
            for text in reversed(_game_news(reader, minutes)):
                yield News(step=minutes.step, kind="game", text=text)
            minutes = next(moves, None)
            continue
        notice = notices.pop()
        yield _told(reader, notice)
        if isinstance(notice, Handover):
            reader = reader.before_handover(notice.seat, notice.former)


def _step_of(notice: Notice) -> int:
    return (notice.settled or 0) if isinstance(notice, Promise) else notice.step


def _game_news(reader: Reader, minutes: Minutes) -> list[str]:
    narrator, news = reader.narrator, Toolkit.of(reader.match.game).words.news
    if news is None:
        return [narrator.sentence(event) for event in minutes.events]
    return [reader.voice(text) for text in news(minutes, narrator.pack, narrator.names)]


def _worded(reader: Reader, reason: Reason) -> str:
    sentence, names = sentence_for(reader.match.game, reason.ground), reader.narrator.names
    assert sentence is not None
    return reader.voice(sentence(names[reason.seat], names[reason.rival]))


def _told(reader: Reader, notice: Notice) -> News | RemarkLine:
    step, sentence = _step_of(notice), reader.narrator.sentence
    match notice:
        case Said(remark=remark, pact=pact):
            reply_to = _others_who_heard(remark if isinstance(remark, Message) else pact, reader)
            text = sentence(notice)
            return RemarkLine(step=step, text=text, remark=remark, pact=pact, reply_to=reply_to)
        case Promise():
            return News(step=step, kind="promise", text=sentence(notice))
        case Lapse(pact=lapsed):
            terms = " ".join(map(sentence, lapsed.pledges))
            text = say("This offer has lapsed, so it binds nobody: {terms}", terms=terms)
            return News(step=step, kind="lapsed", text=reader.voice(text))
        case Handover(seat=seat, former=former):
            earlier = reader.before_handover(seat, former).voice.names[seat]
            text = say(
                "{player} takes over from {former}.",
                player=reader.voice.names[seat],
                former=earlier,
            )
            return News(step=step, kind="seat", text=reader.voice(text))
        case _:
            assert_never(notice)


def _others_who_heard(spoken: Any, reader: Reader) -> tuple[int, ...] | None:
    if spoken.to is None:
        return None
    return tuple(sorted({spoken.seat, *spoken.to} - {reader.seat}))
