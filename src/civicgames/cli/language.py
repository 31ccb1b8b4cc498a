"""What `--language` takes: a code, or a compiled catalogue with any code to lie over."""

import re

from civicgames.core.words.catalogues import Catalogue, load_catalogue
from civicgames.core.words.languages import Language


def chosen_language(choice: str) -> Language:
    """The language for `de`, `mine.mo` or `mine.mo,de`."""
    found = re.fullmatch(r"(?is)(.*\.(?:mo|pot?)|.*[/\\].*?)(?:,([\w-]+))?", choice)
    return load_catalogue(found[1], over=found[2]) if found else choice


def language_flag(language: Language) -> list[str]:
    """The words of a command line that choose this language again."""
    if isinstance(language, Catalogue):
        return ["--language", f"{language.path},{language.over}"]
    return [] if language == "en" else ["--language", str(language)]
