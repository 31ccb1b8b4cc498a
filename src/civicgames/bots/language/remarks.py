"""Reading remarks from a model's reply: one on each line that starts with a keyword."""

import re
from collections.abc import Sequence
from typing import Any, Final, Literal, TypeVar

from attrs import evolve

from civicgames.bots.language.quoting import CLOSE, OPEN, quote
from civicgames.bots.language.replies import answer_in
from civicgames.bots.seating import check_conversation
from civicgames.core.base.errors import IllegalAction, Refusal
from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.game import AnyGame
from civicgames.talk import Accept, Conversation, Decline, Message, Pact, Pledge, Remark, debated
from civicgames.talk.rehearsal import Rehearsal

say = Phrasebook("prompts")

T = TypeVar("T")

MOST_REMARKS: Final = 8

_BULLET = rf"(?:(?!{OPEN})[\W\d_]){{0,12}}"
"""What may stand before a keyword. A line that repeats a quotation is not the model's own."""
_LINE = re.compile(
    _BULLET
    + r"""(?:
        (?P<speech>say|whisper|offer)\b(?P<to>[^:]{0,80}):[*_`]{0,3}(?P<rest>.*)
      | (?P<answer>accept|decline)\b\W{0,4}(?:pa[ck]to?\W{0,4})?(?P<pact>\d{0,6})[\W_]{0,12}
      | pass\b(?:[^\w(]{0,4}\(.*|[\W_]{0,12})
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_KEYWORD = re.compile(rf"{_BULLET}(?:SAY|WHISPER|OFFER|ACCEPT|DECLINE)\b")
_LISTENERS = re.compile(r"(?:[\W_]|\b(?:to|and)\b|p?\d{1,6}\b)*+", re.IGNORECASE)
_PLEDGE = re.compile(
    r"[\W_]{0,8}p(\d{1,6}) +(?:votes? +)?(?:(yes|ja|s[ií]|tak)|no|nein|nie) +(?:on +)?"
    r"([cp])(\d{1,6})[\W_]{0,8}",
    re.IGNORECASE,
)
_AROUND_WORDS = f' \t*`"“”„«»{OPEN}{CLOSE}'


def read_remarks(
    reply: str, game: AnyGame, view: Any, conversation: Conversation
) -> tuple[Remark, ...]:
    """The remarks in a reply to `Prompter.for_talk`, which the match will take in this order.

    Lines without a keyword are left unsaid. The view is the seat's recall view.

    Raises:
        IllegalAction: With the code `unclear-reply`, or the one that the match would give.
    """
    heard = check_conversation(view, conversation)
    lines = dict.fromkeys(map(str.strip, answer_in(reply).splitlines()))
    meant = [line for line in lines if _LINE.fullmatch(line) or _KEYWORD.match(line)]
    if not meant:
        raise _unclear(say("No line starts with SAY, WHISPER, OFFER, ACCEPT, DECLINE or PASS."))
    if len(meant) > MOST_REMARKS:
        raise _unclear(say("It has too many lines. The most is {count}.", count=MOST_REMARKS))
    rehearsal, cards = Rehearsal(game, view, heard), debated(game, view)
    remarks = []
    for line in meant:
        try:
            if (remark := _remark(line, view.seat, cards, heard)) is None:
                continue
            if refusal := rehearsal.say(remark):
                raise IllegalAction(refusal)
        except IllegalAction as error:
            message = joined("\n", [quote(line, 80), error.refusal.message])
            raise IllegalAction(evolve(error.refusal, message=message)) from None
        remarks.append(remark)
    return tuple(remarks)


def _remark(line: str, seat: int, cards: Sequence[str], heard: Conversation) -> Remark | None:
    parts = _LINE.fullmatch(line)
    if parts is None:
        raise _unclear(say("This line is in none of the forms."))
    if parts["answer"]:
        only = "1" if len(heard.open_pacts) == 1 else "0"
        missing = say("No open pact has that number.")
        pact = _numbered(heard.open_pacts, parts["pact"] or only, missing).id
        return Accept(seat, pact) if parts["answer"].lower() == "accept" else Decline(seat, pact)
    if not parts["speech"]:
        return None
    keyword = parts["speech"].lower()
    to = tuple(sorted({int(number) for number in re.findall(r"\d+", parts["to"])})) or None
    # What is meant for one player must never reach the whole table by a slip.
    may_be_public = keyword in ("say", "offer") and "#" not in parts["to"]
    if not _LISTENERS.fullmatch(parts["to"]) or not (to or may_be_public):
        raise _unclear(say("Before the colon, name who hears it by number, such as P1."))
    if keyword != "offer":
        words = parts["rest"].strip(_AROUND_WORDS)
        if words.startswith(("…", "...")):  # The prompt's own form, copied.
            raise _unclear(say("Write your own words after the colon."))
        return Message(seat, words, to)
    terms = re.split(r"[,;]|\band\b", parts["rest"])
    pledges = dict.fromkeys(_pledge(term, cards) for term in terms if term.strip())
    return Pact(seat, tuple(pledges), to)


def _pledge(term: str, cards: Sequence[str]) -> Pledge:
    parts = _PLEDGE.fullmatch(term)
    if parts is None:
        raise _unclear(say("Write each pledge like P0 YES C1, with commas between them."))
    voter, yes, kind, number = parts.groups()
    choice: Literal["yes", "no"] = "yes" if yes else "no"
    if kind.lower() == "p":
        return Pledge(int(voter), choice, proposer=int(number))
    card = _numbered(cards, number, say("No card before the table has that number."))
    return Pledge(int(voter), choice, card=card)


def _numbered(items: Sequence[T], number: str, missing: str) -> T:
    if not 1 <= int(number) <= len(items):
        raise _unclear(missing)
    return items[int(number) - 1]


def _unclear(message: str) -> IllegalAction:
    return IllegalAction(Refusal("unclear-reply", message))
