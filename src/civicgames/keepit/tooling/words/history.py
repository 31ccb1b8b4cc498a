"""A seat's recall in sentences."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.words.votes import count_of
from civicgames.keepit import actions, events
from civicgames.keepit.laws.wording import title
from civicgames.keepit.recall import CardUnseen, HandSeen, Memory, Purpose, TotalsSeen
from civicgames.keepit.tooling.words.labels import label
from civicgames.keepit.tooling.words.sentences import sentence
from civicgames.keepit.view import View

say = Phrasebook("prompts")

_FACEDOWN: dict[Purpose, type[events.CostPaid | events.CardHandedIn | events.PointPlayed]] = {
    Purpose.COST: events.CostPaid,
    Purpose.HAND_IN: events.CardHandedIn,
    Purpose.POINT: events.PointPlayed,
}


def history(view: View, names: Sequence[str]) -> Iterator[str]:
    """Every move that the seat saw, and how cards came and went."""
    assert view.recall is not None
    yield say("{player} is the first President.", player=names[view.recall.first])
    for memory in view.recall.memories:
        if not isinstance(memory, actions.Present):  # The `CardPresented` after it says more.
            yield _told(memory, view, names)


def _told(memory: Memory, view: View, names: Sequence[str]) -> str:
    pack = view.pack
    match memory:
        case events.CardPresented() | events.HandDiscarded() | events.CardsDrawn():
            return sentence(memory, pack, names)
        case actions.Vote(seat=seat, choice=choice):
            return sentence(events.VoteCast(seat=seat, choice=choice), pack, names)
        case CardUnseen(seat=seat, purpose=purpose):
            return sentence(_FACEDOWN[purpose](seat=seat), pack, names)
        case HandSeen(seat=seat, cards=()):
            return say("{player} holds no cards.", player=names[seat])
        case HandSeen(seat=seat, cards=cards):
            held = all_of(title(card, pack) for card in cards)
            return say("{player} holds: {cards}.", player=names[seat], cards=held)
        case TotalsSeen(tally=tally, own=own):
            counted = sentences(say("A secret ballot is counted."), count_of(tally))
            if own is None or view.seat is None:
                return counted
            return sentences(_told(actions.Vote(view.seat, own), view, names), counted)
        case _:
            move = label(memory, pack, names)
            return say("{player} chooses: {move}.", player=names[memory.seat], move=move)
