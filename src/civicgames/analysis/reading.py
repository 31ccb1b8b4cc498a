"""A finished game, read for one reader, with a fallback for whatever its game does not say."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from attrs import frozen

from civicgames.analysis.findings import Scoreboard
from civicgames.catalog.lookup import portable
from civicgames.core.base.phrases import Phrasebook, all_of
from civicgames.core.game import Game
from civicgames.core.scoring import Outcome
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.toolkit.minutes import ON_A_CARD, VoteRecord
from civicgames.core.toolkit.story import Background, Contender, Story
from civicgames.core.words.languages import Language, voice_for
from civicgames.narrator import Narrator
from civicgames.talk import Promise
from civicgames.talk.pledging import card_title

say = Phrasebook("debrief")


@frozen(repr=False, eq=False)
class Witnessed:
    """All that a debrief is made from: what a spectator saw, and the promises that a seat heard."""

    game: Game
    views: tuple[Any, ...]
    votes: tuple[VoteRecord, ...]
    outcome: Outcome
    seat: int | None
    promises: tuple[Promise, ...]
    whispered: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        rest = self.views, self.votes, self.outcome, self.seat, self.promises, self.whispered
        return Witnessed, (portable(self.game), *rest)


class Reading:
    """What the parts of a debrief ask of a game. It is the `Teller` of the facts."""

    def __init__(self, seen: Witnessed, names: Iterable[str] | None, language: Language) -> None:
        self.seen, self.language = seen, language
        players = len(seen.outcome.scores)
        self.voice = voice_for(language, names, players)
        self.given_names = None if names is None else self.voice.names
        self.narrator = Narrator(seen.game, seen.views[0], self.voice.names, language=language)
        self.own = Toolkit.of(seen.game).debrief
        self.story = Story(
            views=seen.views, votes=seen.votes, pack=self.narrator.pack, names=self.voice.names
        )
        self.last_step = len(seen.views) - 1
        self.card_votes = [vote for vote in seen.votes if vote.question == ON_A_CARD]

    def __reduce__(self) -> tuple[Any, ...]:
        return Reading, (self.seen, self.given_names, self.language)

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        if self.own.contenders is None:
            return tuple(Contender((seat,), name) for seat, name in enumerate(self.voice.names))
        given = self.own.contenders(self.story)
        return tuple(Contender(each.seats, self.voice(each.name)) for each in given)

    @cached_property
    def scoreboards(self) -> tuple[Scoreboard, ...]:
        """The scores whenever they changed. The last are the outcome's, even under a house rule."""
        final = self.seen.outcome.scores
        if self.own.scores:
            by_step = self.own.scores(self.story)
        else:
            by_step = [getattr(view, "scores", (0,) * len(final)) for view in self.seen.views]
        boards: list[Scoreboard] = []
        for step, scores in enumerate([*by_step[:-1], final]):
            if not boards or boards[-1].scores != tuple(scores):
                boards.append(Scoreboard(step, tuple(scores)))
        return tuple(boards)

    @property
    def keeps_score(self) -> bool:
        """Whether the game tells its scores before the end, so that a lead can be dated."""
        return self.own.scores is not None or hasattr(self.seen.views[0], "scores")

    def contenders_of(self, seats: Iterable[int]) -> tuple[int, ...]:
        """The contenders that these seats belong to."""
        given, listed = set(seats), enumerate(self.contenders)
        return tuple(number for number, each in listed if given.intersection(each.seats))

    def seats_of(self, contenders: Iterable[int]) -> tuple[int, ...]:
        """All the seats of these contenders."""
        return tuple(sorted(seat for each in contenders for seat in self.contenders[each].seats))

    def who(self, seats: Iterable[int]) -> str:
        return all_of(self.contenders[number].name for number in self.contenders_of(seats))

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
