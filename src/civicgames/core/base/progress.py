"""A progress bar for long work, if tqdm is installed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY = 2.0
"""Work that takes fewer seconds than this shows no bar."""


@contextmanager
def progress_bar(total: int, done: int, wanted: bool, unit: str) -> Iterator[Callable[[], object]]:
    """A function to call each time that one more unit is done."""
    try:
        from tqdm import tqdm
    except ImportError:  # The work goes on without a bar.
        yield lambda: None
        return
    # tqdm's monitor is a thread, and a process that has threads cannot safely fork workers.
    unmonitored = type("Bar", (tqdm,), {"monitor_interval": 0})
    with unmonitored(
        total=total, initial=done, unit=unit, miniters=1, delay=DELAY, disable=not wanted
    ) as bar:
        yield bar.update
