"""The command line: a thin layer, and the only code that prints."""

import sys
from collections.abc import Sequence

from civicgames.cli.arguments import parser
from civicgames.cli.language import chosen_language
from civicgames.cli.streams import complain, prepare_streams, release_streams
from civicgames.core.base.errors import CivicGamesError
from civicgames.core.base.text import printable

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        prepare_streams()
        _run(argv)
    except BrokenPipeError as error:  # The reader, such as `head`, has seen enough.
        if notes := _notes(error):
            complain(notes.lstrip())
    except CivicGamesError as error:
        complain(f"{error}{_notes(error)}")
        return 1
    except OSError as error:
        cause = str(error) if error.filename else f"Input or output failed: {error.strerror}."
        complain(printable(cause) + _notes(error))
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        release_streams()
    return 0


def _run(argv: Sequence[str] | None) -> None:
    try:
        arguments = parser().parse_args(argv)
    except SystemExit:
        sys.stdout.flush()  # The help may not have been written.
        raise
    if "language" in arguments:
        arguments.language = chosen_language(arguments.language)
    arguments.run(arguments)
    sys.stdout.flush()


def _notes(error: Exception) -> str:
    return "".join(f" {printable(note)}" for note in getattr(error, "__notes__", ()))
