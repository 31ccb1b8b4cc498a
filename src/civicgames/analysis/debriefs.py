"""A finished game, made ready for the talk afterwards."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Annotated, Any, Final

from attrs import field, frozen

from civicgames.analysis import ballots, page, promises, questions
from civicgames.analysis.facts import LastMove
from civicgames.analysis.findings import Findings
from civicgames.analysis.moments import moments
from civicgames.analysis.reading import Reading
from civicgames.analysis.reviews import Review, with_review
from civicgames.analysis.witness import witness
from civicgames.core.base.annotations import HostOnly
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.pictures.parts import Panel
from civicgames.core.pictures.spoken import spoken
from civicgames.core.pictures.views import Report
from civicgames.core.words.languages import Language
from civicgames.matches.match import Match

say = Phrasebook("debrief")

MOST_QUESTIONS: Final = 7


@frozen(kw_only=True, repr=False)
class Debrief(Findings, Report):
    """What decided a game, and what to talk about. `to_html`, `to_text` and `to_data` take it."""

    _reading: Annotated[Reading, HostOnly()] = field(eq=False)

    _STYLE = page.STYLE

    def _panels(self, names: Iterable[str] | None, language: Language | None) -> Sequence[Panel]:
        reading = self._reading.retold(names, language)
        told = self if reading is self._reading else _debrief(reading)
        return spoken(page.panels(told, reading), reading.voice)

    def __repr__(self) -> str:
        return f"<Debrief of {self.title}: {self.verdict}>"


def debrief(
    match: Match[Any, Any, Any],
    seat: int | None = None,
    *,
    names: Iterable[str] | None = None,
    language: Language = "en",
    review: Review | None = None,
) -> Debrief:
    """The debrief of a finished or stopped game. It holds only what a seat, or a spectator, knows.

    `names` and `language` are those of its text. `to_html` and `to_text` can be given others.
    With a `review` of the match, its chart and its moments follow the chances.

    Raises:
        SetupError: If the game is not over, or the review is another seat's or another match's.
    """
    seen = witness(match, seat, "debrief")
    seen = seen if review is None else with_review(seen, review)
    return _debrief(Reading(seen, names, language))


def _debrief(reading: Reading) -> Debrief:
    seen, story = reading.seen, reading.story
    close = tuple(ballots.close_votes(reading))
    agreements = tuple(ballots.agreements(reading))
    influences = tuple(ballots.influences(reading, close))
    broken = tuple(promises.broken(reading))
    topics = chain(
        questions.of_the_game(reading),
        questions.on_promises(reading, broken),
        questions.on_a_close_vote(reading, close),
        questions.on_power(reading, influences),
        questions.on_allies(reading, agreements),
        questions.on_the_result(reading),
    )
    asked = tuple(islice(topics, MOST_QUESTIONS)) or (LastMove(step=reading.last_step),)
    cards = dict.fromkeys(vote.card for vote in seen.votes if vote.card is not None)
    return Debrief(
        seat=seen.seat,
        title=reading.narrator.title,
        heading=reading.voice(_heading(reading)),
        verdict=reading.narrator.verdict(seen.outcome),
        outcome=seen.outcome,
        contenders=reading.contenders,
        scores=reading.scoreboards,
        moments=tuple(moments(reading, broken)),
        open_votes=sum(any(vote.choices) for vote in reading.card_votes),
        close_votes=close,
        agreements=agreements,
        influences=influences,
        promises=seen.promises,
        whispered=seen.whispered,
        promise_counts=tuple(promises.counts(reading)),
        broken_promises=broken,
        backgrounds=tuple(each for each in map(reading.background, cards) if each.text),
        questions=tuple(map(reading.question, asked)),
        asked_about=asked,
        review=seen.review,
        details=reading.own.details(story),
        reading=reading,
    )


def _heading(reading: Reading) -> str:
    game, seat = reading.narrator.title, reading.seen.seat
    if seat is None:
        return say("{game}: the debrief", game=game)
    return say("{game}: the debrief for {player}", game=game, player=reading.voice.names[seat])
