"""Taking out of a match's talk whatever players typed, and whatever names them."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from civicgames.talk import Accept, Decline, Pact, Remark, Said
from civicgames.talk.hearing import Handover
from civicgames.talk.history import Talk


def anonymous_talk(
    said: Iterable[Said | Handover], players: int
) -> Iterator[tuple[int, Remark | Handover]]:
    """The pacts, answers and hand-overs with their steps, but with no words or names.

    A pact's id is a digest of its words too, so each pact gets a new one, and so do its answers.
    """
    offers, new_ids = Talk.silence(players), {}
    for entry in said:
        match entry:
            case Handover():
                yield entry.step, evolve(entry, former="")
            case Said(remark=Pact() as pact, pact=proposed) if proposed:
                wordless = evolve(pact, text="")
                offers, again = offers._moved_to(entry.step)._proposed(wordless)
                new_ids[proposed.id] = again.id
                yield entry.step, wordless
            case Said(remark=Accept() | Decline() as answer):
                yield entry.step, evolve(answer, pact=new_ids[answer.pact])
