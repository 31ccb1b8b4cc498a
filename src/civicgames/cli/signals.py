"""Being told to stop: Ctrl-C, `kill`, or a terminal that closes."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final, Self

_NAMES: Final = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


class Interruptions:
    """Within this block such a signal does nothing, except where it is `allowed`.

    A closing terminal can send several, and a later one must not cut a save short. A signal that
    was being ignored, as under `nohup`, stays ignored.
    """

    def __init__(self) -> None:
        self._armed = False
        self._earlier: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    self._earlier[number] = signal.signal(number, self._interrupt)
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._earlier.items():
            signal.signal(number, handler)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """Within this block the first signal is a `KeyboardInterrupt`."""
        self._armed = True
        try:
            yield
        finally:
            self._armed = False

    def _interrupt(self, number: int, frame: object) -> None:
        if self._armed:
            self._armed = False
            raise KeyboardInterrupt
