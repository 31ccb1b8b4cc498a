"""The kinds of file that users store, and how to tell one from its text."""

import re
from typing import Final

OPENED_BY: Final = {
    "record": "Match.from_json",
    "campaign": "deckmocracy.Campaign.from_json",
    "draft": "deckmocracy.Draft.from_json",
    "series": "eupg.Series.from_json",
    "results": "research.Results.load or Comparison.load",
    "checkpoint": "research.Results.load or Comparison.load",
    "pack": "load_pack",
}
"""Each kind of file, and the function that opens it."""

_SAVED: Final = re.compile(r'\s*\{.*?"kind"\s*:\s*"civicgames-(\w{1,20})"', re.DOTALL)
_PACK: Final = re.compile(r"(?im)^[^\w\n]{0,20}game\W{0,20}=|\A\s*\{(?s:.*?)\Wgame[^\w\s]\s*:")


def saved_kind(text: str) -> str | None:
    """The kind of the saved document that begins with this text, even if it is damaged."""
    found = _SAVED.match(text.removeprefix("\ufeff"))
    return found[1] if found else None


def kind_of(text: str) -> str | None:
    """Like `saved_kind`, but text that is meant as a pack gives `"pack"`."""
    if kind := saved_kind(text):
        return kind
    return "pack" if not text.lstrip().startswith("<") and _PACK.search(text) else None


def what_it_is(kind: str) -> str:
    """A sentence for someone who gave a file of this kind to the wrong reader."""
    name = "the results of an experiment" if kind == "results" else f"a {kind}"
    return f"it is {name}. Open it with {OPENED_BY[kind]}."
