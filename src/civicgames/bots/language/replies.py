"""Reading a move from a model's reply.

Each label in the reply is first replaced by `§` and its number. Then the ways of naming a move are
tried, the plainest first. The first that finds anything decides, and it must find only one move.
Every pattern skips a bounded stretch, so the time is linear in the reply.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from civicgames.bots.language.quoting import CLOSE, OPEN
from civicgames.core.base.errors import IllegalAction, Refusal, SetupError
from civicgames.core.base.phrases import Phrasebook
from civicgames.core.base.text import quoted

say = Phrasebook("prompts")

_THOUGHT = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>", re.IGNORECASE)
_QUOTED_WORDS = re.compile(rf"{OPEN}[^{OPEN}{CLOSE}a-z]*+[a-z][^{OPEN}{CLOSE}]*+{CLOSE}")
"""What a model repeats of another player's words is not its own answer."""

_GAP = r"[^\w\n§-]{0,12}"
"""Spaces, punctuation and markdown."""
_NOUN = (
    r"\b(?:move|option|action|choice|answer|number|zug|antwort|wahl|nummer"
    r"|jugada|movimiento|respuesta|opción|número|ruch|odpowiedź|wybór|opcja|numer)"
)
_ONE = rf"(?:{_NOUN}{_GAP}){{0,2}}§?-?\d++\b"
_MOVES = rf"({_ONE}(?:[^\w\n§]{{0,12}}(?:(?:or|and|oder|und|o|y|lub|albo|i)\b{_GAP})?{_ONE})*+)"
"""A move, with any others that are named in the same breath: "2 or 3"."""
_SENTENCE = rf"(?:^|[.!:]|\b(?:so|therefore|also|así que|więc)\b)(?:{_GAP}-)?{_GAP}"
_I_WILL = r"i(?:['\u2019]ll| will| would|['\u2019]d)?"
_I_CHOOSE = (
    rf"(?:{_I_WILL} (?:choose|pick|select|play|go with)(?: to)?"
    r"|ich (?:wähle|nehme|spiele)|(?:elijo|escojo|juego)(?: la| el)?|wybieram|gram)"
)


def _patterns(*sources: str) -> list[re.Pattern[str]]:
    return [re.compile(source, re.MULTILINE) for source in sources]


_FINAL = _patterns(
    rf"\b(?:final|endgültige|ostateczna) {_NOUN}(?: is)?{_GAP}{_MOVES}",
    rf"{_NOUN} final{_GAP}{_MOVES}",
    rf"(?:\\boxed|<answer>|<move>)\s{{0,12}}{_GAP}{_MOVES}",
)
_STATED = _patterns(
    rf"{_NOUN}[\"'*` ]{{0,4}}[:=]{_GAP}{_MOVES}",
    rf"\b(?:(?:my|the best|the) {_NOUN}|answer) is(?: to)?{_GAP}{_MOVES}",
    rf"(?:{_SENTENCE}|, |\bbut ){_I_CHOOSE}{_GAP}{_MOVES}",
    rf"^{_GAP}(-?\d++){_GAP}$",
)
_WHOLE_LINE = re.compile(rf"^{_GAP}{_ONE}{_GAP}$", re.MULTILINE)
_OFFERED = _patterns(
    rf"{_NOUN}{_GAP}{_MOVES}",
    rf"^{_GAP}(\d++[.):](?!\d))",
    rf"{_SENTENCE}(?:{_I_WILL}{_GAP})?(?=§){_MOVES}",
)
_RIVALS = _patterns(r"§(\d+)", r"\b(\d++)\W{0,12}\Z")
_DOUBT = re.compile(
    r"\?|n['\u2019]t\b|\b(?:not|no|never|cannot|avoid|bad|worse|worst|if"
    r"|nicht|kein\w?\w?|schlecht|wenn|nunca|mal[ao]|si|nie|zły|jeśli)\b"
)


def read_move(reply: str, labels: Sequence[str]) -> int:
    """The index of the move that a reply names, by its label or by its number counted from 1.

    Raises:
        IllegalAction: With the code `unclear-reply`, `ambiguous-reply` or `no-such-move`.
    """
    is_list = isinstance(labels, Sequence) and not isinstance(labels, str)
    if not is_list or not all(isinstance(label, str) for label in labels):
        raise SetupError(f"Give the moves' labels, as from Prompter.labels, not {quoted(labels)}.")
    numbers = _named(_QUOTED_WORDS.sub("words", _with_numbers(answer_in(reply), labels)))
    if not numbers:
        raise IllegalAction(Refusal("unclear-reply", say("It does not name a move.")))
    if len(numbers) > 1:
        raise IllegalAction(Refusal("ambiguous-reply", say("It names more than one move.")))
    (number,) = numbers
    if not 1 <= number <= len(labels):
        message = say("The moves are numbered from 1 to {count}.", count=len(labels))
        raise IllegalAction(Refusal("no-such-move", message))
    return number - 1


def answer_in(reply: object) -> str:
    """A reply without the model's thoughts. Some servers leave out the first `<think>`."""
    if not isinstance(reply, str):
        raise SetupError(f"A model's reply must be text, not {quoted(reply)}.")
    kept: list[str] = []
    start, thinking = 0, False
    for tag in _THOUGHT.finditer(reply):
        closes = bool(tag[1])
        if not thinking:
            kept = [] if closes else kept
            kept.append("" if closes else reply[start : tag.start()])
        start, thinking = tag.end(), not closes
    return "\n".join(kept if thinking else [*kept, reply[start:]])


def _named(text: str) -> set[int]:
    """The numbers of the moves that a reply might mean."""
    if stated := _numbers(_found(_FINAL, text)) or _numbers(_found(_STATED, text)):
        return stated
    if _WHOLE_LINE.match(text.rpartition("\n")[2]):
        return _numbers(_WHOLE_LINE.findall(text))
    offered = _numbers(_found(_OFFERED, text))
    if len(offered) == 1 and _DOUBT.search(text):
        return set()
    return offered and offered | _numbers(_found(_RIVALS, text))


def _with_numbers(reply: str, labels: Sequence[str]) -> str:
    """The reply in lower case, with `§3` for the third label. Two that read alike get both."""
    numbers: dict[tuple[str, ...], str] = {}
    for number, label in enumerate(labels, 1):
        words = tuple(re.findall(r"\w+", _folded(label)))
        if not all(map(str.isdecimal, words)):
            numbers[words] = f"{numbers.get(words, '')}§{number} "
    text = _folded(reply).strip("`\n\r\t ")
    if not numbers:
        return text
    longest_first = sorted(numbers, key=len, reverse=True)
    spellings = "|".join(r"[^\w\n]{1,12}".join(words) for words in longest_first)
    return re.sub(
        rf"\b(?:{spellings})\b", lambda it: numbers[tuple(re.findall(r"\w+", it[0]))], text
    )


def _folded(text: str) -> str:
    return text.lower().replace("_", " ").replace("§", " ")


def _found(patterns: Iterable[re.Pattern[str]], text: str) -> Iterator[str]:
    return (found for pattern in patterns for found in pattern.findall(text))


def _numbers(texts: Iterable[str]) -> set[int]:
    """Nine characters of a number are enough to know that no move has it."""
    return {int(digits[:9]) for text in texts for digits in re.findall(r"-?\d+", text)}
