"""Marking the text in a prompt that other people wrote: their words, names and cards."""

import re
from typing import Any, Final

from attrs import evolve

from civicgames.core.game import Game
from civicgames.core.optional import shipped_packs
from civicgames.core.packs.base import BasePack
from civicgames.core.speed import PerPack
from civicgames.core.text import printable
from civicgames.core.words.cards import reworded
from civicgames.talk import Message, Pact, ProposedPact, Said

OPEN: Final = "⟦"
CLOSE: Final = "⟧"

# Our marks and their lookalikes, and the angle brackets of models' control tokens.
_DEFUSED = str.maketrans("⟦〚⟧〛<>", "[[]]()")


def quote(text: str, most: int | None = None) -> str:
    """Text on one line between our marks, holding neither a mark nor a heading's `##`."""
    line = re.sub("#+", "#", printable(" ".join(text.split())).translate(_DEFUSED))
    if most is not None and len(line) > most:
        line = f"{line[: most - 1]}…"
    return f"{OPEN}{line}{CLOSE}"


def with_quoted_text(spoken: Any) -> Any:
    """A `Said` or an open pact, with its free text quoted. Anything else is left as it is."""
    if isinstance(spoken, Said):
        return evolve(spoken, remark=with_quoted_text(spoken.remark))
    if isinstance(spoken, Message | Pact | ProposedPact) and spoken.text.strip():
        return evolve(spoken, text=quote(spoken.text))
    return spoken


def with_quoted_cards(game: Game, view: Any) -> Any:
    """The view with every text of its pack quoted, but for those that come with the game."""
    if not isinstance(view.pack, BasePack):
        return view
    kept = _Quoted.of(view.pack)
    if kept.edition is None:
        ours = frozenset[str]().union(*map(_texts, shipped_packs(game)))
        kept.edition = reworded(view.pack, lambda text: text if text in ours else quote(text))
    return view if kept.edition is view.pack else evolve(view, pack=kept.edition)


class _Quoted(PerPack[BasePack]):
    __slots__ = ("edition",)

    def __init__(self, pack: BasePack) -> None:
        super().__init__(pack)
        self.edition: BasePack | None = None


def _texts(pack: BasePack) -> set[str]:
    found = set()

    def note(text: str) -> str:
        found.add(text)
        return text

    reworded(pack, note)
    return found
