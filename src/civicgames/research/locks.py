"""Keeping a second run from a checkpoint that is in use."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from civicgames.core.base.errors import SetupError
from civicgames.core.base.extras import needs_extra
from civicgames.core.base.text import printable

_LOCK_SECONDS = 2.0
"""The workers of a run that was killed may hold its lock for a moment longer."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the system's lock on a checkpoint. Where there is none, a file marks it as in use."""
    with needs_extra("research"):
        import filelock
    path.parent.mkdir(parents=True, exist_ok=True)
    lock: filelock.BaseFileLock
    if _can_lock(path.parent):
        lock = filelock.FileLock(f"{path}.lock")
        refusal = f"Another run is using the checkpoint {path}."
    else:
        lock = filelock.SoftFileLock(f"{path}.busy")
        refusal = (
            f"Another run is using the checkpoint {path}, or was killed while it did. "
            f"If none is running, delete {path}.busy."
        )
    try:
        held = lock.acquire(timeout=_LOCK_SECONDS)
    except filelock.Timeout:
        raise SetupError(printable(refusal)) from None
    with held:
        yield


def _can_lock(folder: Path) -> bool:
    """Whether files can be locked here. On many network drives they cannot."""
    if sys.platform == "win32":
        return True
    with TemporaryFile(dir=folder) as probe:
        try:
            import fcntl

            fcntl.flock(probe, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (ImportError, AttributeError, OSError):
            return False
    return True
