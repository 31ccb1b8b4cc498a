"""Marking the text in a prompt that other people wrote: their words, names and cards."""

import re
from collections.abc import Iterable
from typing import Any, Final

from attrs import evolve

from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.text import printable
from civicgames.core.cards import BasePack
from civicgames.core.game import Game
from civicgames.core.toolkit.kit import Toolkit
from civicgames.core.words.cards import reworded
from civicgames.talk import Message, Pact, ProposedPact, Said

OPEN: Final = "⟦"
CLOSE: Final = "⟧"
QUOTATION_MARKS: Final = f'"“”„«»{OPEN}{CLOSE}'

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
    edition = _quoted_edition(view.pack, _shipped_texts(Toolkit.of(game).shipped_packs()))
    return view if edition is None else evolve(view, pack=edition)


@cached_per_owner(size=4)
def _quoted_edition(pack: BasePack, ours: frozenset[str]) -> BasePack | None:
    edition = reworded(pack, lambda text: text if text in ours else quote(text))
    return None if edition is pack else edition


def _shipped_texts(packs: Iterable[BasePack]) -> frozenset[str]:
    return frozenset[str]().union(*map(_texts, packs))


@cached_per_owner
def _texts(pack: BasePack) -> frozenset[str]:
    found = set()

    def note(text: str) -> str:
        found.add(text)
        return text

    reworded(pack, note)
    return frozenset(found)
