"""Talk in the terminal: the pacts to answer, and the remark that a typed line makes."""

from unicodedata import normalize

from civicgames.cli.printer import Printer
from civicgames.core.base.phrases import Phrasebook, one_of
from civicgames.hosting import Screen
from civicgames.hosting.screens import PactLine
from civicgames.talk import Accept, Decline, Message, Remark

say = Phrasebook("terminal")

VERBS = ("say", "whisper", "accept", "decline")


def to_answer(screen: Screen) -> dict[str, PactLine]:
    """The pacts that are waiting for a screen's seat, under the numbers that the player types."""
    waiting = (each for each in screen.pacts if each.can_accept)
    return {str(number): pact for number, pact in enumerate(waiting, 1)}


def show_pacts(printer: Printer, screen: Screen) -> None:
    """List the pacts that a screen's seat can answer."""
    for number, pact in to_answer(screen).items():
        printer.paragraphs(pact.text)
        printer.put(
            say("To answer it, type: accept {number}, or: decline {number}.", number=number)
        )


def typed_remark(verb: str, rest: str, seat: int, screen: Screen) -> Remark | str:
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
    pacts = {number: line.pact for number, line in to_answer(screen).items()}
    if not pacts:
        return say("No pact is waiting for your answer.")
    if (pact := pacts.get("1" if len(pacts) == 1 and not rest else rest)) is None:
        return say("Which pact? Type its number too: {numbers}.", numbers=one_of(pacts))
    return Accept(seat, pact.id) if verb == "accept" else Decline(seat, pact.id)
