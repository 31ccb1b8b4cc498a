"""The languages on offer: the shipped ones, and any catalogues that the host adds."""

import json
from collections.abc import Iterable
from pathlib import Path

from messages import Refused

from civicgames import LANGUAGES, load_catalogue
from civicgames.core import Language


class Languages:
    """Each language by its code. `words` holds the pages' own words in each."""

    def __init__(self, catalogues: Iterable[str] = ()) -> None:
        """Take each catalogue as `mine.mo`, or as `mine.mo,de` to lie over a shipped language."""
        shipped = json.loads((Path(__file__).parent / "static" / "words.json").read_bytes())
        self.words: dict[str, dict[str, str]] = dict(shipped)
        self._by_code: dict[str, Language] = {code: code for code in LANGUAGES}
        for choice in catalogues:
            path, _, over = choice.partition(".mo,")
            catalogue = load_catalogue(f"{path}.mo", over=over) if over else load_catalogue(path)
            code, words = catalogue.language, dict(shipped[catalogue.over])
            if code != catalogue.over:
                words["language"] = code  # Its name in the menu, unless the catalogue has one.
            for key, english in shipped["en"].items():
                if (text := catalogue.pgettext(f"classroom: {key}", english)) != english:
                    words[key] = text
            self._by_code[code], self.words[code] = catalogue, words

    def named(self, code: str) -> Language:
        """The language that a client asks for."""
        if code not in self._by_code:
            raise Refused("bad-message", f"The languages are {', '.join(self._by_code)}.")
        return self._by_code[code]
