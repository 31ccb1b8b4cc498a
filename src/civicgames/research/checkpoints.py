"""Checkpoints: saving each game as it finishes, and resuming an experiment from them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from attrs import evolve

from civicgames.catalog.games import GAMES
from civicgames.core.base.errors import RecordError, SetupError
from civicgames.core.base.strict import structure
from civicgames.core.base.text import printable, quoted
from civicgames.research import files
from civicgames.research.designs import Job
from civicgames.research.entries import DESIGN_FIELDS, Count, design_data, game_data, read_design
from civicgames.research.fallbacks import is_simple
from civicgames.research.fingerprints import settings, unidentified_part
from civicgames.research.journals import journals_of
from civicgames.research.locks import locked
from civicgames.research.played import Games, PlayedGame, check_columns, rebuild
from civicgames.research.running import stopped
from civicgames.storage.files import FilePath, file_errors


@contextmanager
def checkpointed(
    given: FilePath, job: Job, deals: int, done: Games
) -> Iterator[tuple[Job, Callable[[int, PlayedGame], None]]]:
    """Put a checkpoint's games into `done`.

    Give the job with its journals, and a function that adds a finished game to the file.
    """
    path = files.check_path(given)
    _check_identifiable(job)
    fields = design_data(job.design)
    fields |= {"count": deals, "settings": list(map(settings, job.bots)), "rota": True}
    with ExitStack() as stack:
        with file_errors("write", path):
            stack.enter_context(locked(path))
            begun = path.exists() and path.stat().st_size
        games, count = _resume(path, job, fields) if begun else (Games(), 0)
        if not all(map(is_simple, job.bots)):
            journals = journals_of(path, lambda index: bool(begun) and index not in games)
            job = evolve(job, journals=stack.enter_context(journals))
        # Written afresh, it loses any half-written last line.
        files.write(path, "checkpoint", fields | {"count": max(count, deals)}, games)
        done.update((index, games[index]) for index in games if job.design.deal(index) < deals)
        with file_errors("write", path):
            file = stack.enter_context(path.open("ab", buffering=0))

        def record(index: int, played: PlayedGame) -> None:
            rest = files.line(game_data(index, played))
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                if job.journals:
                    job.journals.remove(index)
            except OSError as error:
                cause = f"Cannot write {printable(str(path))}: {error.strerror}."
                raise stopped(job, index, cause) from error

        yield job, record


def _check_identifiable(job: Job) -> None:
    for bot in job.bots:
        if not hasattr(bot, "name") and (part := unidentified_part(bot)):
            raise SetupError(
                f"A checkpoint cannot tell this {type(bot).__name__} from another, because it "
                f"cannot compare its {quoted(part)}. Give the bot a `name`, such as its model's."
            )


def _resume(path: Path, job: Job, wanted: Mapping[str, Any]) -> tuple[Games, int]:
    """The games of a checkpoint and its count of deals, if it is of this experiment."""
    with files.reading(path) as (kind, found, file):
        difference = (
            _other_fields(found, wanted, job) if kind == "checkpoint" else "it is saved results"
        )
        if difference is None:
            count = structure(found["count"], Count, "count")
            games = files.read_games(file, job.design, kind)
            if not structure(found["rota"], bool, "rota") and job.has_parties:
                difference = "the members of its parties did not take turns to move"
    difference = difference or _other_games(job, games)
    if difference:
        raise RecordError(
            f"{printable(str(path))} is not a checkpoint of this experiment: {difference}. "
            "It is left as it is. Give another path, or delete it to start again."
        )
    return games, count


def _other_fields(found: Mapping[str, Any], wanted: Mapping[str, Any], job: Job) -> str | None:
    if found["rotated"] != wanted["rotated"] or found["arms"] != wanted["arms"]:
        return "it is of another kind, or has other variants"
    for field in DESIGN_FIELDS:
        if field not in ("tables", "revisions") and found[field] != wanted[field]:
            return f"it differs in its {field}"
    conditions = structure(found["tables"], tuple[Mapping[str, Any], ...], "tables")
    bots = structure(found["settings"], tuple[Mapping[str, str], ...], "settings")
    games = [condition.game for condition in job.design.conditions]
    if [condition.get("game") for condition in conditions] != [game.NAME for game in games]:
        return "it differs in its game"
    if len(bots) != len(job.bots):
        return "it differs in its bots"
    saved = read_design(found, games)
    for bot, then, now in zip(saved.names, saved.revisions, job.design.revisions, strict=True):
        if then != now:
            return (
                f"its games, which `load` still opens, were played by revision {then} of the bot "
                f"{quoted(bot)}, and that is now at revision {now}"
            )
    # Read and written again, they have the options that were added since, at their defaults.
    for old, new in zip(design_data(saved)["tables"], wanted["tables"], strict=True):
        if name := _first_difference(old, new):
            return _other_condition(name, old[name], new[name])
    for bot, old, new in zip(wanted["bots"], bots, wanted["settings"], strict=True):
        if name := _first_difference(old, new):
            return (
                f"the bot {quoted(bot)} differs in {quoted(name)} (what is no setting of a bot "
                "belongs in an attribute that starts with an underscore)"
            )
    return None


def _other_condition(field: str, old: Any, new: Any) -> str:
    if field == "rules" and (option := _first_difference(old, new)):
        return f"it differs in its rules, which have {option}={quoted(old.get(option))}"
    if field == "reshuffled":
        return f"it was played with reshuffle={old}"
    if field == "paired_with":
        return "it did not deal the cards that its packs share in one order"
    return f"it differs in its {'deal' if field == 'shuffled' else field}"


def _first_difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> str | None:
    return next((name for name in {**new, **old} if old.get(name) != new.get(name)), None)


def _other_games(job: Job, games: Games) -> str | None:
    """How the saved games differ from what this job would play, if they do.

    Code cannot be compared, so every game is replayed with the user's own game and columns.
    """
    is_ours = all(
        condition.game is GAMES.get(condition.game.NAME) for condition in job.design.conditions
    )
    for place, index in enumerate(sorted(games)):
        played = games[index]
        if played.seating != job.seating(index):
            return "its bots are seated otherwise"
        if is_ours and place >= files.REPLAYED and not (job.columns or played.column_names):
            continue
        try:
            match = rebuild(job.design, index, played)
        except RecordError:
            return f"the moves of its game {index} do not lead to its result under these rules"
        columns = check_columns(job.columns(match) if job.columns else {}, job.design.players)
        if repr(columns) != repr((played.column_names, played.column_values)):  # NaN != NaN.
            return f"it differs in its columns, in game {index}"
    return None
