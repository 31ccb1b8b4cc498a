"""A finished game, read for one reader, with a fallback for whatever its game does not say."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from attrs import evolve

from civicgames.analysis.findings import Scoreboard
from civicgames.analysis.witness import Witnessed
from civicgames.core.base.phrases import Phrasebook, all_of
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import ON_A_CARD, VoteRecord
from civicgames.core.toolkit.story import Background, Contender, Fact, Story
from civicgames.core.votes import Choice
from civicgames.core.words.languages import Language, voice_for
from civicgames.matches.succession import Succession, period_of
from civicgames.narrator import Narrator
from civicgames.talk.pledging import card_title

say = Phrasebook("debrief")


class Reading:
    """What the parts of a debrief ask of a game."""

    def __init__(self, seen: Witnessed, names: Iterable[str] | None, language: Language) -> None:
        self.seen, self.language = seen, language
        players = len(seen.outcome.scores)
        self.given_names = None if names is None else voice_for(language, names, players).names
        self.voices = Succession(seen.handovers, self.given_names, language, players).voices
        self.voice = self.voices[-1]
        self.narrator = Narrator(seen.game, seen.views[0], self.voice.names, language=language)
        self.own = Toolkit.of(seen.game).debrief
        self.story = Story(
            views=seen.views,
            votes=seen.votes,
            pack=self.narrator.pack,
            names=self.voice.names,
            stand_ins=seen.stand_ins.keys(),
            stopped=seen.stopped,
        )
        self.last_step = len(seen.views) - 1
        self.card_votes = [vote for vote in seen.votes if vote.question == ON_A_CARD]

    def __reduce__(self) -> tuple[Any, ...]:
        return Reading, (self.seen, self.given_names, self.language)

    def retold(self, names: Iterable[str] | None, language: Language | None) -> "Reading":
        """The same game under other names or in another language, where those are given."""
        if names is None and language is None:
            return self
        names = self.given_names if names is None else names
        return Reading(self.seen, names, self.language if language is None else language)

    @cached_property
    def _line_ups(self) -> list[list[Contender]]:
        """The players or teams of each period."""
        found = []
        for voice in self.voices:
            if self.own.contenders is None:
                found.append([Contender((seat,), name) for seat, name in enumerate(voice.names)])
            else:
                given = self.own.contenders(evolve(self.story, names=voice.names))
                found.append([Contender(each.seats, voice(each.name)) for each in given])
        return found

    @property
    def sides(self) -> Sequence[Contender]:
        """The players or teams at the end, whose scores count. They begin `contenders`."""
        return self._line_ups[-1]

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        """The `sides`, and then those who left."""
        everyone = dict.fromkeys(each for line_up in self._line_ups for each in line_up)
        return *self.sides, *(evolve(it, former=True) for it in everyone if it not in self.sides)

    @cached_property
    def _holders(self) -> list[dict[int, int]]:
        places = {(it.seats, it.name): place for place, it in enumerate(self.contenders)}
        return [
            {seat: places[each.seats, each.name] for each in line_up for seat in each.seats}
            for line_up in self._line_ups
        ]

    def holder(self, seat: int, period: int = -1) -> int:
        """The contender that a seat belonged to in a period, or at the end."""
        return self._holders[period][seat]

    def period(self, step: int) -> int:
        """How many hand-overs came before the move of a step."""
        return period_of(self.seen.handovers, step)

    def own_choices(self, vote: VoteRecord) -> dict[int, Choice]:
        """The open choices that players made themselves, by contender."""
        ballots = zip(vote.voters, vote.choices, self.seen.cast_at[vote], strict=True)
        return {
            self.holder(seat, self.period(step)): choice
            for seats, choice, step in ballots
            for seat in seats
            if choice is not None and step is not None
        }

    @cached_property
    def played_scores(self) -> tuple[Scoreboard, ...]:
        """The scores whenever a move changed them. A game's last move brings the outcome's."""
        by_step = self._scores_by_step
        return _changes(by_step if self.seen.stopped else [*by_step[:-1], self.seen.outcome.scores])

    @cached_property
    def scoreboards(self) -> tuple[Scoreboard, ...]:
        """The same, with what was counted at a stop, if the game could be scored then."""
        if self.seen.stopped and Toolkit.of(self.seen.game).ended_early:
            return _changes([*self._scores_by_step[:-1], self.seen.outcome.scores])
        return self.played_scores

    @cached_property
    def _scores_by_step(self) -> Sequence[Sequence[int]]:
        if self.own.scores:
            return self.own.scores(self.story)
        views = [*self.seen.views[:-1], self.seen.last_played]
        return [getattr(view, "scores", (0,) * len(self.voice.names)) for view in views]

    @property
    def keeps_score(self) -> bool:
        """Whether the game tells its scores before the end, so that a lead can be dated."""
        return self.own.scores is not None or hasattr(self.seen.views[0], "scores")

    def contenders_of(self, seats: Iterable[int], period: int = -1) -> tuple[int, ...]:
        """The contenders that these seats belonged to in a period, or at the end."""
        return tuple(sorted({self.holder(seat, period) for seat in seats}))

    def seats_of(self, contenders: Iterable[int]) -> tuple[int, ...]:
        """All the seats of these contenders."""
        return tuple(sorted(seat for each in contenders for seat in self.contenders[each].seats))

    def was_made_for(self, fact: Fact) -> bool:
        """Whether a fact's move was a stand-in's for those whose doing it tells of."""
        return not set(fact.seats).isdisjoint(self.seen.stand_ins.get(fact.step, ()))

    def reason(self, fact: Fact) -> str:
        return fact.reason(_Teller(self, fact.step))

    def question(self, fact: Fact) -> str:
        return self.voice(fact.question(_Teller(self, fact.step)))

    def headline(self, step: int) -> str:
        """What happened at a step, under the names of that time."""
        return self._narrator_at(step).headline(self.seen.views[step].events)

    def label(self, action: Any, step: int) -> str:
        """A few words for a move at a step. They are fuller if the move was the reader's."""
        view = self.seen.decided_from.get(step)
        is_readers = view is not None and action.seat == self.seen.seat
        return self._narrator_at(step).label(action, view if is_readers else None)

    def _narrator_at(self, step: int) -> Narrator:
        names = self.voices[self.period(step)].names
        return Narrator(self.seen.game, self.seen.views[step], names, language=self.language)

    def title(self, card: str) -> str:
        return self.background(card).title

    def when(self, step: int) -> str:
        if self.own.when is None:
            return self.voice(say("Move {number}", number=step))
        return self.voice(self.own.when(self.story, step))

    def background(self, card: str) -> Background:
        if self.own.background is None:
            return Background(card, card_title(self.seen.game, self.story.pack, card) or card, "")
        given = self.own.background(self.story, card)
        return Background(card, self.voice(given.title), self.voice(given.text))


class _Teller:
    """The `Teller` of the facts of one step."""

    def __init__(self, reading: Reading, step: int) -> None:
        self._reading, self._step = reading, step
        self.story = evolve(reading.story, names=reading.voices[reading.period(step)].names)

    def who(self, seats: Iterable[int], step: int | None = None) -> str:
        period = self._reading.period(self._step if step is None else step)
        return all_of(map(self.name, self._reading.contenders_of(seats, period)))

    def label(self, action: Any) -> str:
        return self._reading.label(action, self._step)

    def name(self, contender: int) -> str:
        return self._reading.contenders[contender].name

    def when(self, step: int) -> str:
        return self._reading.when(step)

    def title(self, card: str) -> str:
        return self._reading.title(card)


def _changes(by_step: Iterable[Sequence[int]]) -> tuple[Scoreboard, ...]:
    boards: list[Scoreboard] = []
    for step, scores in enumerate(by_step):
        if not boards or boards[-1].scores != tuple(scores):
            boards.append(Scoreboard(step, tuple(scores)))
    return tuple(boards)
