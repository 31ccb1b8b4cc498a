"""One seat's words for a table."""

from collections.abc import Sequence
from typing import Any

from civicgames.core.words.languages import Language, voice_for
from civicgames.matches.match import Match
from civicgames.narrator import Narrator


class Reader:
    """A seat or a spectator with its view, its language and its names for the players."""

    def __init__(
        self,
        match: Match[Any, Any, Any],
        seat: int | None,
        names: Sequence[str],
        language: Language,
    ) -> None:
        self.match, self.seat, self.language = match, seat, language
        self.given_names = tuple(names)
        self.view = match.view(seat)
        self.voice = voice_for(language, names, len(names))
        self.narrator = Narrator(match.game, self.view, self.voice.names, language=language)

    def before_handover(self, seat: int, former: str) -> "Reader":
        """The same reader, for the time when a seat had its former player."""
        names = [former if each == seat else name for each, name in enumerate(self.given_names)]
        return Reader(self.match, self.seat, names, self.language) if former else self
