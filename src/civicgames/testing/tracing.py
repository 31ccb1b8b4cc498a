"""Keeps Hypothesis from tracing the games that the kit plays.

Once a test has failed, Hypothesis traces every line that runs, to explain the failure. On Python
3.11 that makes play several times slower, and the games that a search tries explain nothing.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def untraced() -> Iterator[None]:
    """Pause Hypothesis's tracer. Any other, such as a debugger's, goes on."""
    tracer = sys.gettrace()
    if not str(getattr(tracer, "__module__", "")).startswith("hypothesis."):
        yield
        return
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(tracer)
