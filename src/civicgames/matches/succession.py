"""Who sat where at each time of a match whose seats changed hands."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from civicgames.core.base.phrases import Phrasebook, Voice, player
from civicgames.core.game import Game
from civicgames.core.words.languages import Language, voice_for
from civicgames.narrator import Narrator
from civicgames.talk import Promise, Said
from civicgames.talk.hearing import Handover, Notice

say = Phrasebook("hosting")


class Succession:
    """A reader's names for the players in each period. Each hand-over begins a new period.

    A player who comes back to a seat under the same name is the same player. Any others whose
    names read alike are numbered.

    Attributes:
        voices: By period. The last has the players who now hold the seats.
    """

    def __init__(
        self,
        handovers: Sequence[Handover],
        names: Iterable[str] | None,
        language: Language,
        players: int,
    ) -> None:
        self.handovers = handovers
        now = voice_for(language, names, players)
        people = list(enumerate(now.names))
        periods = [list(range(players))]
        for each in reversed(handovers):
            former, seated = (each.seat, each.former or player(each.seat)), list(periods[0])
            same = [at for at, it in enumerate(people) if it == former and at not in seated]
            seated[each.seat] = same[0] if same else len(people)
            people += [] if same else [former]
            periods.insert(0, seated)
        apart = voice_for(language, [name for _, name in people], len(people)).names
        self.voices = [evolve(now, names=tuple(apart[it] for it in each)) for each in periods]


def period_of(handovers: Sequence[Handover], step: int) -> int:
    """The period in which the move of a step was made."""
    return bisect_left(handovers, step, key=lambda each: each.step)


def took_over(seat: int, before: Voice, after: Voice) -> str:
    """The sentence on a hand-over."""
    names = {"player": after.names[seat], "former": before.names[seat]}
    return after(say("{player} takes over from {former}.", **names))


class Entry(NamedTuple):
    """One step in words: the `events` of its move, what was `heard` then, and the `names` after."""

    events: list[str]
    heard: list[str]
    names: tuple[str, ...]


def chronicle(
    game: Game,
    views: Sequence[Any],
    notices: Iterable[Notice],
    succession: Succession,
    language: Language,
) -> Iterator[Entry]:
    """All that one seat saw and heard, step by step, under the names of the time."""
    by_step: dict[int | None, list[Promise | Said | Handover]] = {}
    for notice in notices:
        if isinstance(notice, Promise | Said | Handover):
            step = notice.settled if isinstance(notice, Promise) else notice.step
            by_step.setdefault(step, []).append(notice)
    voices, period = succession.voices, 0
    narrators = [Narrator(game, views[0], each.names, language=language) for each in voices]
    for step, view in enumerate(views):
        events, heard = [narrators[period].sentence(each) for each in view.events], []
        for each in by_step.get(step, ()):
            if isinstance(each, Handover):
                period += 1
                heard.append(took_over(each.seat, voices[period - 1], voices[period]))
            else:
                heard.append(narrators[period].sentence(each))
        yield Entry(events, heard, voices[period].names)
