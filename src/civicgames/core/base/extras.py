"""Optional dependencies, imported only when they are used."""

from collections.abc import Iterator
from contextlib import contextmanager

from civicgames.core.base.errors import MissingExtra


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into advice on what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs {error.name}, from the {extra!r} extra. In a checkout of civicgames, "
            f'run: pip install ".[{extra}]" (as a requirement it is civicgames[{extra}]).',
            name=error.name,
        ) from error
