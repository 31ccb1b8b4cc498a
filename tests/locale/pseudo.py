"""A language with no Latin letters, so that any English that is left stands out."""

import re
from functools import cache
from gettext import NullTranslations
from html import unescape

from tests.locale.catalogues import files_by_area, template

NAMES = [f"Ж{seat}" for seat in range(16)]
_CYRILLIC = {ord("A") + n: 0x430 + n for n in range(26)} | {
    ord("a") + n: 0x430 + n for n in range(26)
}


class Pseudo(NullTranslations):
    """It translates only what is in the template, as a user's catalogue would."""

    def __init__(self):
        super().__init__()
        self.known = template(*files_by_area())

    def pgettext(self, context, message):
        return self.npgettext(context, message, message, 1)

    def npgettext(self, context, one, many, count):
        text = one if count == 1 else many
        if self.known.get(one, context) is None:
            return text
        return re.sub(r"({.*?})|\w", lambda found: found[1] or found[0].translate(_CYRILLIC), text)


@cache
def pseudo():
    return Pseudo()


def english_in(text):
    """The words in Latin letters."""
    return re.findall("[A-Za-z]+", text)


def visible(html):
    """What a reader of some HTML sees or hears."""
    labels = re.findall(r'(?:aria-label|title|alt)="([^"]*)"', html)
    return unescape(" ".join([re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", html), *labels]))
