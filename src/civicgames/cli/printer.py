"""What the terminal shows of a match, in the reader's language."""

import re
from collections.abc import Iterable
from typing import Any

from civicgames.analysis import debrief
from civicgames.cli.streams import put
from civicgames.cli.table import names_of
from civicgames.core.base.text import printable
from civicgames.core.pictures.columns import wrap
from civicgames.core.pictures.plain import WIDTH
from civicgames.core.pictures.views import to_text
from civicgames.core.words.languages import Language, voice_for
from civicgames.hosting import Screen
from civicgames.hosting.screens import News, RemarkLine
from civicgames.matches.match import AnyMatch
from civicgames.matches.reading import heard_by
from civicgames.matches.succession import Succession, chronicle
from civicgames.narrator import Narrator


class Printer:
    """Prints for one table. Its words about the game all come from the `narrator`."""

    def __init__(self, match: AnyMatch, language: Language) -> None:
        self.language = language
        self.voice = voice_for(language, names_of(match), match.state.setup.players)
        self.names = self.voice.names
        self.narrator = Narrator(match.game, match.view(None), self.names, language=language)

    def put(self, text: str) -> None:
        """Print one line."""
        put(self.voice(text))

    def paragraphs(self, text: str, indent: int = 0) -> None:
        """Print text in lines that fit."""
        margin = " " * indent
        for line in self.voice(text).split("\n"):
            lines = wrap(printable(line), WIDTH, initial_indent=margin, subsequent_indent=margin)
            print("\n".join(lines))

    def table(self, match: AnyMatch, seat: int | None) -> None:
        """Print a view with its first panels last, where they do not scroll away."""
        text = to_text(match.view(seat), self.names, language=self.language)
        print("", *reversed(re.split(r"\n(?=\S)", text)), sep="\n")

    def debrief(self, match: AnyMatch, seat: int | None) -> None:
        """Print what decided a finished game, as far as a seat may know."""
        told = debrief(match, seat, names=names_of(match), language=self.language)
        print("", to_text(told), "", sep="\n")

    def tell(self, happenings: Iterable[Any]) -> None:
        """Print a sentence for each event, remark or promise."""
        for each in happenings:
            put(self.narrator.sentence(each))

    def talk(self, screen: Screen) -> None:
        """Print a screen's remarks, and what became of pacts and promises.

        The game's own news is left out. The table is not drawn again after a move, so the terminal
        tells every event instead.
        """
        lines: list[News | RemarkLine] = [each for each in screen.news if each.kind != "game"]
        for line in sorted([*lines, *screen.remarks], key=lambda each: each.step):
            put(line.text)

    def story(self, match: AnyMatch, seat: int | None) -> None:
        """Print everything that a seat saw and heard, in order."""
        views, language = match.views(seat), self.language
        succession = Succession(match.handovers, names_of(match), language, len(self.names))
        notices = heard_by(match, seat).notices
        for entry in chronicle(match.game, views, notices, succession, language):
            for sentence in entry.events + entry.heard:
                put(sentence)
