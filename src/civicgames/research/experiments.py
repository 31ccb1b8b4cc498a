"""`simulate`, `tournament`, `league` and `compare`."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from operator import is_
from typing import Any, Final, TypeAlias, TypeVar

from attrs import evolve

from civicgames.bots import Bot
from civicgames.bots.seating import check_bots
from civicgames.bots.speaking import TALK_ROUNDS, check_rounds
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted
from civicgames.core.base.values import as_int
from civicgames.core.deal import Deal, check_seed
from civicgames.core.game import Game, P, R
from civicgames.matches.match import Match
from civicgames.research.checkpoints import checkpointed
from civicgames.research.conditions import Arm, baseline_of, variants_of
from civicgames.research.designs import (
    Columns,
    Design,
    Job,
    balanced_lineups,
    bot_names,
    with_packs_paired,
)
from civicgames.research.fingerprints import revision
from civicgames.research.parties import parties_in
from civicgames.research.played import Games, check_column_function
from civicgames.research.playing import SimulationError
from civicgames.research.results import Comparison, Results, comparison_of
from civicgames.research.running import run
from civicgames.storage.files import FilePath

T = TypeVar("T")

_Variant: TypeAlias = Game | R | P | Deal | Match[Any, Any, Any] | Sequence[Bot]

_CONCURRENCY: Final = 8
_GIVE_UP_AFTER: Final = 10


def simulate(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    start: Match[Any, Any, Any] | None = None,
    reshuffle: bool = False,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    give_up_after: int | None = _GIVE_UP_AFTER,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Results:
    """Play `count` games, each on a deal of its own.

    An interrupt (Ctrl-C) stops the run and returns the games that were finished.

    Args:
        game: Any `Game`.
        bots: One for each seat, in seat order.
        count: How many games.
        seed: The results depend on this alone, if the bots take their luck from `rng` and those
            that remember have `for_game`.
        rules: The rulebook's by default.
        pack: The shipped one by default.
        deal: What is the same in every game, such as who leads. The seed deals the rest.
        start: A position that every game goes on from, in place of a new deal. Every card lies as
            it does there, hidden ones too, so the games differ only by the bots' luck.
        reshuffle: Whether each deal shuffles again what no seat has seen at the `start`.
        talk_rounds: How many turns each bot with `speak` gets when cards come under debate.
        columns: Given a finished `Match`, more columns for its rows. A list with a value for each
            seat is spread over the seats' rows.
        workers: How many processes play.
        executor: A `concurrent.futures.Executor` or a Dask client, in place of `workers`.
        concurrency: How many games may wait for async bots at once, in each worker.
        give_up_after: The run stops if so many of a bot's first turns to move all fall back. With
            `None`, it goes on.
        checkpoint: A file that keeps games as they are played. The same call goes on from it.
        progress: Whether a run of over two seconds shows a progress bar.

    Raises:
        SimulationError: If a bot raises, moves illegally or only falls back, or workers are lost.
        RecordError: If the checkpoint is of another experiment, or cannot be read.
    """
    arm = Arm(baseline_of(game, rules, pack, deal, start, reshuffle), check_bots(bots))
    job = _job([arm], seed, talk_rounds, columns, concurrency, give_up_after)
    return _experiment(job, count, workers, executor, checkpoint, progress, Results)


def tournament(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    start: Match[Any, Any, Any] | None = None,
    reshuffle: bool = False,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    give_up_after: int | None = _GIVE_UP_AFTER,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Results:
    """Play each of `count` deals once for each bot, moving the bots one seat on each time.

    So every bot holds every seat's cards. The other arguments are those of `simulate`.
    """
    arm = Arm(baseline_of(game, rules, pack, deal, start, reshuffle), check_bots(bots))
    job = _job([arm], seed, talk_rounds, columns, concurrency, give_up_after)
    job = evolve(job, design=evolve(job.design, rotated=True))
    return _experiment(job, count, workers, executor, checkpoint, progress, Results)


def league(
    game: Game[Any, Any, Any, R, P],
    bots: Sequence[Bot],
    count: int,
    *,
    players: int,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    start: Match[Any, Any, Any] | None = None,
    reshuffle: bool = False,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    give_up_after: int | None = _GIVE_UP_AFTER,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Results:
    """Play `count` deals among any number of bots, at tables of `players`, for their `ratings()`.

    Each deal is given to a lineup of the bots, who play it once from each seat. All bots get as
    many deals, give or take one, and each pair meets about as often. With fewer bots than seats,
    a bot takes several. The other arguments are those of `simulate`.
    """
    arm = Arm(baseline_of(game, rules, pack, deal, start, reshuffle), check_bots(bots))
    players = _positive("players", players)
    job = _job([arm], seed, talk_rounds, columns, concurrency, give_up_after, players)
    if len(set(job.design.names)) < 2:
        raise SetupError("A league needs at least two bots that differ.")
    lineups = balanced_lineups(len(job.bots), players, _positive("count", count), check_seed(seed))
    job = evolve(job, design=evolve(job.design, rotated=True), lineups=lineups)
    return _experiment(job, count, workers, executor, checkpoint, progress, Results)


def compare(
    game: Game[Any, Any, Any, R, P],
    variant: _Variant[R, P] | Mapping[str, _Variant[R, P]] | Sequence[_Variant[R, P]],
    bots: Sequence[Bot],
    count: int,
    *,
    seed: int = 0,
    rules: R | None = None,
    pack: P | None = None,
    deal: Deal | None = None,
    start: Match[Any, Any, Any] | None = None,
    reshuffle: bool = False,
    talk_rounds: int = TALK_ROUNDS,
    columns: Columns | None = None,
    workers: int = 1,
    executor: Any = None,
    concurrency: int = _CONCURRENCY,
    give_up_after: int | None = _GIVE_UP_AFTER,
    checkpoint: FilePath | None = None,
    progress: bool = True,
) -> Comparison:
    """Play each of `count` deals as given, and again with the `variant`.

    A variant is another game, other `Rules`, another pack, another `Deal`, another list of bots or
    a match in place of `start`, and replaces just that. For several, give a dict of them by name,
    or a list. Each arm plays the games that `simulate` would with the same seed, except that a
    pack with other cards deals those that the baseline's has too in the baseline's order. The
    other arguments are those of `simulate`.
    """
    baseline = Arm(baseline_of(game, rules, pack, deal, start, reshuffle), check_bots(bots))
    arms = {"baseline": baseline, **variants_of(baseline, variant)}
    job = _job([*arms.values()], seed, talk_rounds, columns, concurrency, give_up_after)
    job = evolve(job, design=with_packs_paired(evolve(job.design, arms=tuple(arms))))
    return _experiment(job, count, workers, executor, checkpoint, progress, comparison_of)


def _job(
    arms: Sequence[Arm],
    seed: int,
    talk_rounds: int,
    columns: Columns | None,
    concurrency: int,
    give_up_after: int | None,
    players: int | None = None,
) -> Job:
    """A job with the bots in the order given. What is wrong fails here, and not in a worker."""
    bots, lineups = arms[0].bots, []
    for arm in arms:
        first = 0 if all(map(is_, arm.bots, arms[0].bots)) else len(bots)
        bots += arm.bots if first else ()
        lineups.append(tuple(range(first, first + len(arm.bots))))
    design = Design(
        conditions=tuple(arm.condition for arm in arms),
        players=players or len(arms[0].bots),
        seed=check_seed(seed),
        names=bot_names(bots),
        revisions=tuple(map(revision, bots)),
        talk_rounds=check_rounds(talk_rounds),
    )
    for condition in design.conditions:
        game, start = condition.game, condition.start
        if start and (seats := start.state.setup.players) != design.players:
            raise SetupError(f"The start has {seats} seats to fill, not {design.players}.")
        if players is None and design.players not in game.PLAYERS:
            span = f"{game.PLAYERS[0]} to {game.PLAYERS[-1]}"
            raise SetupError(f"Give one bot a seat: {span} for {game.NAME}, not {design.players}.")
    starts = [*map(design.start, range(len(arms)))]
    return Job(
        design,
        bots,
        tuple(lineups),
        check_column_function(columns),
        _positive("concurrency", concurrency),
        None if give_up_after is None else _positive("give_up_after", give_up_after),
        has_parties=any(parties_in(each.game, each.state) for each in starts),
    )


def _positive(name: str, given: object) -> int:
    number = as_int(given)
    if number is None or number < 1:
        raise SetupError(f"{name} must be a whole number, 1 or more, not {quoted(given)}.")
    return number


def _experiment(
    job: Job,
    count: int,
    workers: int,
    executor: Any,
    checkpoint: FilePath | None,
    progress: bool,
    package: Callable[[Design, Games, bool], T],
) -> T:
    deals, workers = _positive("count", count), _positive("workers", workers)
    if executor is not None and workers != 1:
        raise SetupError("Give workers or an executor, not both.")
    if executor is not None and not hasattr(executor, "submit"):
        raise SetupError(f"Give an Executor or a Dask client, not {quoted(executor)}.")
    total, done = deals * job.design.games_per_deal, Games()
    changed: dict[str, str] = {}
    unrecorded = nullcontext((job, lambda index, played: None))
    try:
        with (
            unrecorded if checkpoint is None else checkpointed(checkpoint, job, deals, done) as (
                journaled,
                record,
            )
        ):
            run(
                journaled,
                total,
                done,
                workers=workers,
                executor=executor,
                progress=progress,
                record=record,
                notice=changed.update,
            )
    except KeyboardInterrupt:
        warnings.warn(f"Interrupted: kept {len(done)} of {total} games.", stacklevel=3)
    except SimulationError as error:
        error.results = package(job.design, done, True)
        raise
    for name, attribute in changed.items():
        warnings.warn(
            f"The bot {quoted(name)} changed its {quoted(attribute)} as it played, so the results "
            "may depend on more than the seed. Give it `for_game(seat)`, returning a fresh bot.",
            stacklevel=3,
        )
    return package(job.design, done, len(done) < total)
