"""Talk in the terminal: what a player has yet to hear, and the remark that a typed line makes."""

from unicodedata import normalize

from civicgames.cli.screen import Screen
from civicgames.core.base.phrases import Phrasebook, one_of
from civicgames.talk import (
    Accept,
    Conversation,
    Decline,
    Message,
    Promise,
    ProposedPact,
    Remark,
    Said,
)

say = Phrasebook("terminal")

VERBS = ("say", "whisper", "accept", "decline")


def news(before: Conversation, now: Conversation) -> list[Promise | Said]:
    """The promises that have settled since, and then the new remarks."""
    known = {(each.pact, each.pledge) for each in before.promises if each.settled is not None}
    settled = (each for each in now.promises if each.settled is not None)
    fresh = [each for each in settled if (each.pact, each.pledge) not in known]
    return [*fresh, *now.remarks[len(before.remarks) :]]


def to_answer(heard: Conversation) -> list[ProposedPact]:
    """The open pacts that are waiting for the listener."""
    return [pact for pact in heard.open_pacts if heard.seat in pact.waiting]


def show_pacts(screen: Screen, heard: Conversation) -> None:
    """List the pacts that the listener can answer."""
    for number, pact in enumerate(to_answer(heard), 1):
        screen.paragraphs(screen.narrator.sentence(pact))
        screen.put(say("To answer it, type: accept {number}, or: decline {number}.", number=number))


def typed_remark(
    verb: str, rest: str, seat: int, heard: Conversation, screen: Screen
) -> Remark | str:
    """The remark that a line makes, or a sentence on why it makes none."""
    if verb == "say":
        return Message(seat, rest)
    if verb == "whisper":
        rest, names = normalize("NFC", rest), [normalize("NFC", name) for name in screen.names]
        for name in sorted(names, key=len, reverse=True):
            called, text = rest[: len(name)], rest[len(name) :]
            if called.casefold() == name.casefold() and text[:1] in (" ", ":", ","):
                return Message(seat, text[1:].strip(), to=(names.index(name),))
        return say(
            "After whisper, type a name and then your words: {names}.", names=one_of(screen.names)
        )
    pacts = {str(number): pact for number, pact in enumerate(to_answer(heard), 1)}
    if not pacts:
        return say("No pact is waiting for your answer.")
    if (pact := pacts.get("1" if len(pacts) == 1 and not rest else rest)) is None:
        return say("Which pact? Type its number too: {numbers}.", numbers=one_of(pacts))
    return Accept(seat, pact.id) if verb == "accept" else Decline(seat, pact.id)
