"""A seat's recall in sentences.

A seat recalls moves, and not what came of them. So a game that fits its recall is played again,
and that game's events, which are public, tell the rest.
"""

from collections.abc import Iterator, Sequence
from random import Random

from civicgames.core.base.cache import cached_per_owner
from civicgames.core.base.phrases import Phrasebook, all_of, sentences
from civicgames.core.toolkit.words import Detail
from civicgames.keepit import actions, events
from civicgames.keepit.business import Question
from civicgames.keepit.cards import Pack
from civicgames.keepit.knowledge.sampling import replay
from civicgames.keepit.laws.wording import title
from civicgames.keepit.recall import HandSeen, Memory, TotalsSeen
from civicgames.keepit.state import State
from civicgames.keepit.tooling.words.labels import label
from civicgames.keepit.tooling.words.sentences import sentence
from civicgames.keepit.view import View

say = Phrasebook("prompts")

_UNTOLD = (events.Declined, events.VoteCast, events.VotersPicked)
_DETAILS = (
    events.ActionAllowed,
    events.CardHandedIn,
    events.CardsDrawn,
    events.ConstitutionChanged,
    events.CostPaid,
    events.ElectionCalled,
    events.HandDiscarded,
    events.HandInsDiscarded,
    events.PassedOver,
    events.PunishmentEnded,
    events.TermEnded,
    events.VoteCalled,
)


def history(view: View, names: Sequence[str]) -> Iterator[str | Detail]:
    """Each term, with its cards, votes and results, and the cards that the seat saw."""
    for item in replay(view, Random(0)):
        if isinstance(item, State):
            for event in filter(_is_told, item.events):
                text = _sentence(view.pack, event, tuple(names))
                yield Detail(text) if isinstance(event, _DETAILS) else text
        elif text := _beyond_events(item, view, names):
            yield text if isinstance(item, actions.Elect) else Detail(text)


@cached_per_owner(size=4096)
def _sentence(pack: Pack, event: events.Event, names: tuple[str, ...]) -> str:
    """Each prompt tells the whole game again."""
    return sentence(event, pack, names)


def _is_told(event: events.Event) -> bool:
    """Passes are left out, and so is whatever the next line implies."""
    if isinstance(event, events.VoteCalled):
        return event.motion.question is not Question.CARD
    if isinstance(event, events.TermEnded):
        return event.law is not None
    return not isinstance(event, _UNTOLD)


def _beyond_events(memory: Memory, view: View, names: Sequence[str]) -> str:
    """What the seat saw that no event's sentence tells; empty if there is nothing."""
    pack = view.pack
    match memory:
        case HandSeen(seat=seat, cards=()):
            return say("{player} holds no cards.", player=names[seat])
        case HandSeen(seat=seat, cards=cards):
            held = all_of(title(card, pack) for card in cards)
            return say("{player} holds: {cards}.", player=names[seat], cards=held)
        case TotalsSeen(own=own) if own is not None and view.seat is not None:
            vote = sentence(events.VoteCast(seat=view.seat, choice=own), pack, names)
            return sentences(say("A secret ballot is counted."), vote)
        case actions.Discard() | actions.Elect() | actions.HandIn() | actions.PlayPoint():
            move = label(memory, pack, names)
            return say("{player} chooses: {move}.", player=names[memory.seat], move=move)
    return ""
