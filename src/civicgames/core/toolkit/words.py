"""How a game explains itself, and the plain words for one that does not."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs
from attrs import frozen

from civicgames.core.base.errors import SetupError
from civicgames.core.base.phrases import Phrasebook, all_of
from civicgames.core.base.text import quoted
from civicgames.core.base.values import FrozenMap
from civicgames.core.toolkit.minutes import Minutes
from civicgames.core.words.forms import Form

say = Phrasebook("core")


@frozen
class Detail:
    """A line of history that matters little. A prompt that is short of room leaves it out first."""

    text: str

    def __str__(self) -> str:
        return self.text


@frozen(kw_only=True)
class Words:
    """How a game explains itself. `Narrator` has a plain fallback for whatever is left out.

    Each function works from a view alone. The sequence of text is the players' names.

    Attributes:
        title: The game's name for people.
        how_to_play: The aim, a turn, scoring and the end, under the view's rules.
        prompt: What the view's seat is asked, or whom it waits for, while the game goes on.
        label: A few words for a button, which name what the move decides.
        explain: What one of the seat's legal moves would do.
        importance: How much an event matters. The last of the highest is a move's headline.
        headline: Given several events that matter most, and the pack, one sentence for them all.
            If it is empty, the last one's sentence is used.
        news: Given the minutes and the pack, a text on each thing that mattered in the last move,
            with its reason. Without it, every event's sentence is news.
        history: What a recall view's seat saw earlier, as sentences, oldest first. Wrap those
            that matter little in `Detail`.
        form: The seat's next several moves as one form, or `None` if it has none to fill in.
        form_actions: The moves for that form's values, which are by field id and known to fit.
        own_cards: Given a pack, lines on what its new or changed cards do in play, for
            `civicgames pack check`.
        captions: Short texts by key. `reason.CODE` and `tie-break.CODE` are sentences for a
            verdict, and `points.CODE` heads a line of a score. For a lobby, `summary` says what
            the game is about, `option.FIELD` names one of the `Rules`, `option.FIELD.help`
            explains it, and `option.FIELD.VALUE` names one of its choices. `pledges` tells a
            language model what counts as a vote, in a game where that is not plain.
    """

    title: str = ""
    how_to_play: Callable[[Any], str] | None = None
    prompt: Callable[[Any, Sequence[str]], str] | None = None
    label: Callable[[Any, Any, Sequence[str]], str] | None = None
    explain: Callable[[Any, Any, Sequence[str]], str] | None = None
    importance: Callable[[Any], int] | None = None
    headline: Callable[[Sequence[Any], Any, Sequence[str]], str] | None = None
    news: Callable[[Minutes, Any, Sequence[str]], Iterable[str]] | None = None
    history: Callable[[Any, Sequence[str]], Iterable[str | Detail]] | None = None
    form: Callable[[Any], Form | None] | None = None
    form_actions: Callable[[Any, Mapping[str, Any]], Sequence[Any]] | None = None
    own_cards: Callable[[Any], Iterable[str]] | None = None
    captions: Mapping[str, str] = FrozenMap()

    def __attrs_post_init__(self) -> None:
        if (self.form is None) != (self.form_actions is None):
            raise SetupError("Words needs both `form` and `form_actions`, or neither.")
        for name, given in attrs.asdict(self, recurse=False).items():
            if name not in ("title", "captions") and not (given is None or callable(given)):
                raise SetupError(f"In Words, `{name}` is a function, not {quoted(given)}.")


def how_to_play(words: Words, view: Any) -> str:
    """A game's help, or a line for one that has none."""
    if words.how_to_play is None:
        return say("When it is your turn, choose one of the moves on offer.")
    return words.how_to_play(view)


def waiting_for(seats: Iterable[int], names: Sequence[str]) -> str:
    """The prompt of a seat that has no move."""
    return say("Waiting for {players}.", players=all_of(names[seat] for seat in seats))


def plain_label(action: Any, pack: Any, names: Sequence[str]) -> str:
    """The label of a move in a game that has no `label`: its class and its fields."""
    return _spell(action, names, omit="seat")


def plain_sentence(event: Any, pack: Any, names: Sequence[str]) -> str:
    """The sentence for an event in a game that has no `sentence`: its class and its fields."""
    return f"{_spell(event, names)}."


def _spell(value: Any, names: Sequence[str], omit: str | None = None) -> str:
    title = re.sub(r"(?<!^)(?=[A-Z])", " ", type(value).__name__).capitalize()
    fields = attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {}
    details = [
        names[item] if name == "seat" else f"{name.replace('_', ' ')} {item}"
        for name, item in fields.items()
        if name != omit
    ]
    return f"{title}: {', '.join(details)}" if details else title
