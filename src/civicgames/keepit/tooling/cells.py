"""Effects in the cells of a workbook, as the sentences that a printed card has after its §."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import product
from typing import Any, Final

from attrs import evolve

from civicgames.core.base.annotations import Between, Field, bare, fields_of, mark, members
from civicgames.core.base.cache import cached
from civicgames.core.base.errors import SetupError
from civicgames.core.base.text import quoted, slug
from civicgames.core.packs.names import keyword, squeeze
from civicgames.core.packs.places import Fault
from civicgames.core.packs.workbooks.cells import NameOf, Phrasing
from civicgames.core.packs.workbooks.layout import WORDS
from civicgames.core.votes import MAJORITY, Threshold
from civicgames.keepit.effects import MOST_COST, Effect
from civicgames.keepit.laws import thresholds
from civicgames.keepit.laws.wording import CLAUSES, removal_needs, share_of_votes
from civicgames.keepit.tooling.sheet import rules_set

_MOST_SENTENCES: Final = 4
"""No effect takes more."""

_ANY: Final = thresholds.parse("1/997")
"""Stands for every threshold, so that the effects can be listed."""

_KEYWORDS: Final = {squeeze(keyword(kind)) for kind in members(Effect)}


def _sentences(effect: Effect) -> str:
    return " ".join(rules_set(effect.settings()))


def _write(effect: Effect, name_of: NameOf) -> str | None:
    """Two effects can have one meaning. Only the simpler is written as a sentence."""
    line = _sentences(effect)
    return line if _read(line) == [effect] else None


def _read(line: str) -> list[Any]:
    if squeeze(line) in _KEYWORDS:
        return [line]
    with suppress(ValueError):  # A threshold alone, such as 2/3, is what a card needs.
        return [_effect([CLAUSES["threshold"](thresholds.parse(line))])]
    sentences = [each for each in re.split(r"(?<=\.)\s+|§", line) if each.strip()]
    effects: list[Any] = []
    while sentences:
        for count in range(min(len(sentences), _MOST_SENTENCES), 0, -1):
            said = sentences[:count]
            if effect := _effect(said) or _effect([*said, removal_needs(MAJORITY)]):
                effects.append(effect)
                del sentences[:count]
                break
        else:
            return [_unknown(sentences[0].strip())]
    return effects


def _unknown(sentence: str) -> Fault:
    if slug(sentence).startswith("that-cost"):
        return Fault(f"a cost is from 1 to {MOST_COST} cards, and follows its power on one line.")
    message = f'{quoted(sentence)} is not one of the effects, which the sheet "{WORDS}" lists.'
    if meant := _likeliest(sentence):
        return Fault(f'{message} Did you mean "{meant}"?')
    return Fault(message, sentence, _choices())


def _likeliest(sentence: str) -> str | None:
    """The effect that shares most of a sentence's words. Rare ones, such as "veto", count more."""
    said = {"may" if word == "can" else word for word in _words(sentence).split("-")}
    scores: defaultdict[str, float] = defaultdict(float)
    holders = [_choices_by_word().get(word, []) for word in sorted(said)]
    for choices in holders:
        for choice in choices:
            scores[choice] += 1 / len(choices)
    best = max(scores, key=lambda choice: (scores[choice], -len(choice)), default=None)
    return best if sum(best in choices for choices in holders) > len(said) / 2 else None


@cached
def _choices_by_word() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for choice in _choices():
        for word in set(_words(choice).split("-")):
            found.setdefault(word, []).append(choice)
    return found


def _effect(sentences: Sequence[str]) -> Any:
    """The one effect that some sentences describe, with its threshold in any spelling."""
    text = " ".join(" ".join(f"{each.rstrip('. ')}." for each in sentences).split())
    if votes := re.search(r"(?i)\bneeds (.+?)\.?(?=\. |$)", text):
        before, after = text[: votes.start(1)], text[votes.end(1) :]
        with suppress(ValueError):
            needs = thresholds.parse(votes[1])
            exact, other = (
                _by_words().get(_words(f"{before}{share_of_votes(each)}{after}"))
                for each in (needs, _ANY)
            )
            return exact or (other and evolve(other, needs=needs))
    return _by_words().get(_words(text))


def _words(text: str) -> str:
    """What is left of a text when case, punctuation and plurals do not count."""
    return re.sub(r"s\b", "", slug(text))


@cached
def _by_words() -> dict[str, Any]:
    found: dict[str, Any] = {}
    for kind in sorted(members(Effect), key=lambda kind: len(fields_of(kind))):
        for effect in _effects(kind, [_values(field) for field in fields_of(kind)]):
            found.setdefault(_words(_sentences(effect)), effect)
    return found


@cached
def _choices() -> tuple[str, ...]:
    """Each kind of effect as it usually is."""
    lines: list[str] = []
    for kind in members(Effect):
        values = [_examples(field) for field in fields_of(kind)]
        lines += map(_sentences, _effects(kind, values))
    return tuple(lines)


def _effects(kind: type, values: Sequence[Sequence[Any]]) -> Iterator[Any]:
    names = [field.name for field in fields_of(kind)]
    for chosen in product(*values):
        with suppress(SetupError):
            yield kind(**dict(zip(names, chosen, strict=True)))


def _values(field: Field) -> Sequence[Any]:
    if bounds := mark(field.type, Between):
        return range(bounds.low, bounds.high + 1)
    if issubclass(kind := bare(field.type), Enum):
        return list(kind)
    return [_ANY] if kind is Threshold else [False, True]


def _examples(field: Field) -> Sequence[Any]:
    if not field.required:
        return [field.default]
    if bare(field.type) is Threshold:
        return [thresholds.parse("3/5")]
    return [3] if mark(field.type, Between) else _values(field)


PHRASINGS: Final = {
    "effects": Phrasing(
        help=(
            "One effect on each line. Choose it from the list, and then change any number, or who "
            "holds a power: The President, Any player, Any player but the President, A player next "
            "to the President, A player in the lead, or A player in last place."
        ),
        choices=_choices(),
        write=_write,
        read=_read,
    )
}
