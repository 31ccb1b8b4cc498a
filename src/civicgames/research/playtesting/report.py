"""`playtest`, and the report that it gives."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any

import attrs
from attrs import field, frozen

from civicgames.analysis.page import STYLE
from civicgames.bots.simple import Bot, HeuristicBot, RandomBot
from civicgames.catalog.lookup import portable
from civicgames.core.base.annotations import HostOnly
from civicgames.core.base.errors import SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.phrases import Phrasebook, Voice
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.cards import BasePack, own_ids
from civicgames.core.game import Game, P, R, check_is_game
from civicgames.core.pictures.parts import Panel
from civicgames.core.pictures.spoken import spoken
from civicgames.core.pictures.views import Report
from civicgames.core.toolkit.kit import Toolkit, required
from civicgames.core.words.cards import translated
from civicgames.core.words.languages import Language, voice_for
from civicgames.research.experiments import simulate
from civicgames.research.playtesting import page
from civicgames.research.playtesting.measures import Measures
from civicgames.research.playtesting.measuring import measure
from civicgames.research.playtesting.observing import Observed, columns, observed
from civicgames.research.playtesting.telling import Teller
from civicgames.research.results import Results

say = Phrasebook("playtest")

_FEWEST_GAMES = 20


@frozen(eq=False)
class _Subject:
    """What was tested, and the language in which it is told by default."""

    game: Game
    pack: Any
    language: Language

    def teller(self, measures: Measures, voice: Voice) -> Teller:
        toolkit, pack = Toolkit.of(self.game), self.pack
        own = own_ids(pack, toolkit.shipped_packs()) if isinstance(pack, BasePack) else {}
        return Teller(measures, toolkit, translated(pack, voice), own)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Subject, (portable(self.game), self.pack, self.language)


@frozen(kw_only=True, repr=False)
class Playtest(Measures, Report):
    """Whether a pack is fair and every card matters. `to_html`, `to_text` and `to_data` take it.

    Attributes:
        heading: The title of its page.
        findings: What it found, in plain sentences. The last says that they speak of bots.
    """

    heading: str
    findings: tuple[str, ...]
    _subject: Annotated[_Subject, HostOnly()] = field(eq=False)

    _STYLE = STYLE

    def _panels(self, names: Iterable[str] | None, language: Language | None) -> Sequence[Panel]:
        voice = voice_for(self._subject.language if language is None else language)
        teller = self._subject.teller(self, voice)
        return spoken(page.panels(teller, _heading(teller)), voice)

    def __repr__(self) -> str:
        return f"<Playtest of {self.games} games: {len(self.findings)} findings>"


def playtest(
    game: Game[Any, Any, Any, R, P],
    pack: P | None = None,
    *,
    players: int | None = None,
    count: int = 2400,
    seed: int = 0,
    rules: R | None = None,
    bot: Bot | None = None,
    language: Language = "en",
    workers: int = 1,
    executor: Any = None,
    progress: bool = True,
) -> Playtest:
    """Have bots play a pack many times, and report on its fairness and its cards.

    Args:
        game: Any `Game`.
        pack: The shipped one by default.
        players: The size of the table: four, or the nearest that the game allows.
        count: How many games equal bots play. In a quarter as many more, one moves at random.
        seed: As for `simulate`, like `rules`, `workers`, `executor` and `progress`.
        bot: The one that plays every seat; `HeuristicBot` by default.
        language: That of the findings.
    """
    check_is_game(game)
    with needs_extra("research"):
        import scipy  # noqa: F401  The intervals need it, so say so before the games are played.
    voice, games = voice_for(language), as_int(count)
    if games is None or games < _FEWEST_GAMES:
        raise SetupError(f"A playtest needs {_FEWEST_GAMES} games or more, not {quoted(count)}.")
    if bot is None:
        required(Toolkit.of(game).heuristic, "heuristic", game, "A playtest with no `bot`")
    if players is None:
        players = min(game.PLAYERS, key=lambda size: abs(size - 4))
    first: Any = game.new_game(players, seed=0, rules=rules, pack=pack)
    bots, cards = [bot or HeuristicBot()] * first.setup.players, first.setup.pack
    play = partial(
        simulate,
        game,
        seed=seed,
        rules=rules,
        pack=cards,
        columns=columns,
        workers=workers,
        executor=executor,
        progress=progress,
    )
    equal = _finished(play(bots, games))
    careless = _finished(play([RandomBot(), *bots[1:]], games // 4))
    measures = measure(equal, careless, Toolkit.of(game).playtest, cards)
    subject = _Subject(game, cards, language)
    teller = subject.teller(measures, voice)
    return Playtest(
        **attrs.asdict(measures, recurse=False),
        heading=voice(_heading(teller)),
        findings=tuple(map(voice, [*teller.findings(), teller.caveat()])),
        subject=subject,
    )


def _finished(results: Results) -> list[Observed]:
    if results.interrupted:
        raise KeyboardInterrupt
    return observed(results.rows())


def _heading(teller: Teller) -> str:
    name = getattr(teller.pack, "name", "") or teller.toolkit.words.title
    return say("Playtest: {pack}", pack=name) if name else say("Playtest")
