"""A review: the chances at each turning point, and the decisions that mattered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Annotated, Any, Final

from attrs import asdict, evolve, field, frozen

from civicgames.analysis import page, review_page
from civicgames.analysis.estimates import Estimates
from civicgames.analysis.reading import Reading
from civicgames.analysis.reviewing import choices
from civicgames.analysis.reviewing.chances import Course
from civicgames.analysis.reviewing.positions import Positions
from civicgames.analysis.reviewing.sampling import Sampler
from civicgames.analysis.witness import Witnessed, own_steps, witness
from civicgames.bots.seating import check_bots
from civicgames.bots.simple import Bot, HeuristicBot, RandomBot
from civicgames.core.base.annotations import HostOnly
from civicgames.core.base.errors import SetupError
from civicgames.core.base.progress import progress_bar
from civicgames.core.base.text import counted, quoted
from civicgames.core.base.values import as_int
from civicgames.core.pictures.parts import Panel
from civicgames.core.pictures.spoken import spoken
from civicgames.core.pictures.views import Report
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.core.words.languages import Language
from civicgames.matches.match import Match

PLAYOUTS: Final = 10_000
_FOR_DECISIONS: Final = 0.5
_FOR_WHAT_IFS: Final = 0.3
"""Each is a share of what is left of the budget. The chances get the rest."""


@frozen(kw_only=True, repr=False)
class Review(Estimates, Report):
    """The chances in a game, and what decided them. `to_html`, `to_text` and `to_data` take it."""

    _reading: Annotated[Reading, HostOnly()] = field(eq=False)

    _STYLE = page.STYLE

    def _panels(self, names: Iterable[str] | None, language: Language | None) -> Sequence[Panel]:
        reading = self._reading.retold(names, language)
        return spoken(review_page.panels(self, reading), reading.voice)

    def __repr__(self) -> str:
        whose = "a spectator" if self.seat is None else f"seat {self.seat}"
        title, spent = self._reading.narrator.title, counted(self.playouts, "play-out")
        return f"<Review of {title} for {whose}: {spent}>"


def review(
    match: Match[Any, Any, Any],
    seat: int | None = None,
    *,
    bot: Bot | None = None,
    playouts: int = PLAYOUTS,
    seed: int = 0,
    progress: bool | Callable[[int, int], object] = True,
    names: Iterable[str] | None = None,
    language: Language = "en",
) -> Review:
    """Judge a finished or stopped game by what a seat, or else a spectator, could know at the time.

    Args:
        bot: Who plays on, in every seat. By default it is `HeuristicBot`, or `RandomBot` in a game
            with no heuristic.
        playouts: The most games to play out.
        seed: The same seed gives the same review.
        progress: Whether a review of over two seconds shows a bar, if tqdm is installed. Or a
            function that gets the number of play-outs so far, and `playouts`, after each one.
        names: Like `language`, these are for its page.

    Raises:
        SetupError: If the game is not over, or an argument does not fit.
    """
    seen = witness(match, seat, "review")
    budget, number = as_int(playouts), as_int(seed)
    if budget is None or budget < 1:
        raise SetupError(f"playouts must be 1 or more, not {quoted(playouts)}.")
    if number is None:
        raise SetupError(f"A review's seed is a whole number, not {quoted(seed)}.")
    heuristic = Toolkit.of(match.game).heuristic
    if bot is None:
        bot = HeuristicBot() if heuristic else RandomBot()
    elif type(check_bots([bot])[0]) is HeuristicBot:
        required(heuristic, "heuristic", match.game, "HeuristicBot")
    reading, positions = Reading(seen, names, language), Positions(match, seen.seat)
    with _ticks(progress, budget) as tick:
        sampler = Sampler(match.game, bot, number, tick)
        own, share = own_steps(match, seen.seat), int(budget * _FOR_DECISIONS)
        moves, examined = choices.decisions(reading, positions, sampler, share, own)
        share = int((budget - sampler.spent) * _FOR_WHAT_IFS)
        what_ifs = tuple(choices.what_ifs(reading, positions, sampler, share))
        chances, turns = Course(reading, positions, sampler).measure(budget - sampler.spent)
    found = Estimates(
        seat=seen.seat,
        bot=type(bot).__name__,
        seed=number,
        playouts=sampler.spent,
        chances=chances,
        turning_points=turns,
        what_ifs=what_ifs,
        examined=examined,
        moves=moves,
    )
    views = {each.step: match.at(each.step - 1).view(seen.seat) for each in moves}
    seen = evolve(seen, review=found, decided_from=views)
    return Review(
        **asdict(found, recurse=False), reading=Reading(seen, reading.given_names, language)
    )


def with_review(seen: Witnessed, given: object) -> Witnessed:
    """What a debrief is made from, with a review that its reader may see, or `SetupError`."""
    if not isinstance(given, Review):
        raise SetupError(f"Give what `analysis.review` returns, not {quoted(given)}.")
    if given.seat not in (None, seen.seat):
        raise SetupError(
            f"This review is for seat {given.seat} alone. Give it to that seat's debrief, or "
            "review the match as a spectator."
        )
    reviewed = given._reading.seen
    if not reviewed.is_of_same_game(seen):
        raise SetupError("This review is of another match.")
    return evolve(seen, review=reviewed.review, decided_from=reviewed.decided_from)


@contextmanager
def _ticks(progress: object, total: int) -> Iterator[Callable[[], object]]:
    if callable(progress):
        done = count(1)
        yield lambda: progress(next(done), total)
    else:
        with progress_bar(total, 0, bool(progress), "play-out") as tick:
            yield tick
