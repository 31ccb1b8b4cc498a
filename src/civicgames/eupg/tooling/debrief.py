"""The debrief of EUPG: which amendments found a majority, and whose voices were not heard."""

from collections.abc import Iterator
from itertools import islice

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.pictures.parts import Grid, Line, Panel
from civicgames.core.toolkit.minutes import VoteRecord, recounted
from civicgames.core.toolkit.story import Background, Contender, Debriefing, Fact, Story
from civicgames.core.votes import Choice
from civicgames.eupg import derived
from civicgames.eupg.cards import Opinion
from civicgames.eupg.events import AmendmentProposed, OpinionPlaced, PartyPassed, SelectionSealed
from civicgames.eupg.placements import Placements, Standing
from civicgames.eupg.scoring import awards
from civicgames.eupg.stances import Side
from civicgames.eupg.tooling import facts

say = Phrasebook("debrief")


def _parties(story: Story) -> list[Contender]:
    parties = dict.fromkeys(story.end.parties)
    return [Contender(_seats(story, party), _name(story, party)) for party in parties]


def _seats(story: Story, *parties: str) -> tuple[int, ...]:
    return tuple(seat for seat, party in enumerate(story.end.parties) if party in parties)


def _name(story: Story, party: str) -> str:
    return str(story.pack.title("parties", party))


def _title(story: Story, amendment: str) -> str:
    return str(story.pack.title("amendments", amendment))


def _background(story: Story, card: str) -> Background:
    return Background(card, _title(story, card), story.pack.amendment(card).text)


def _recount(story: Story, vote: VoteRecord, voter: int, choice: Choice) -> bool | None:
    """A proposer cannot take its support back, and to give support takes a fitting opinion."""
    if vote.voters[voter] == vote.proposers:
        return None
    party = story.end.parties[vote.voters[voter][0]]
    if choice is Choice.YES and not _could_support(story, party, vote.card or ""):
        return None
    return recounted(vote, voter, choice).passed


def _could_support(story: Story, party: str, amendment: str) -> bool:
    selected = {each.opinion for _, each in story.events(AmendmentProposed)}
    fitting = derived.fitting(story.end.pack, party, amendment)
    return any(each.side is Side.SUPPORT and each.opinion not in selected for each in fitting)


def _cast_at(story: Story, vote: VoteRecord, voter: int) -> int | None:
    """When a party placed its opinion. A proposer chose when it sealed its selection."""
    party = story.end.parties[vote.voters[voter][0]]
    if vote.voters[voter] == vote.proposers:
        return next(step for step, it in story.events(SelectionSealed) if it.party == party)
    placed = story.events(OpinionPlaced)
    return next((at for at, it in placed if (it.party, it.amendment) == (party, vote.card)), None)


def _turning_points(story: Story) -> Iterator[Fact]:
    """The placements that gave an amendment its majority."""
    for step, placed in story.events(OpinionPlaced):
        if _standing(story, step - 1, placed.amendment).missing and not placed.missing:
            final = _standing(story, -1, placed.amendment)
            yield facts.MajorityFound(
                step=step,
                seats=_seats(story, placed.party),
                amendment=placed.amendment,
                proposer=_seats(story, final.proposer),
                points=sum(line.points for party, line in awards(final) if party == final.proposer),
            )


def _standing(story: Story, step: int, amendment: str) -> Standing:
    standings: tuple[Standing, ...] = story.views[step].standings
    return next(each for each in standings if each.amendment == amendment)


def _questions(story: Story) -> Iterator[Fact]:
    standings, end = _standings(story), len(story.views) - 1
    if not story.stopped:
        if all(each.missing for each in standings):
            yield facts.Deadlock(step=end)
        for card in islice(_unheard(story), 1):
            yield facts.UnheardVoter(step=end, seats=_seats(story, card.party), opinion=card.id)
    opposed = [it for _, it in story.deeds(OpinionPlaced) if it.side is Side.OPPOSITION]
    for each in standings:
        opponents = _seats(story, *(it.party for it in opposed if it.amendment == each.amendment))
        if opponents and not each.missing:
            yield facts.Outvoted(step=end, seats=opponents, amendment=each.amendment)
            break


def _unheard(story: Story) -> Iterator[Opinion]:
    """The opinions of speakers whom their party never played, though it took all its turns."""
    turns: list[tuple[int, OpinionPlaced | PartyPassed]]
    turns = [*story.events(OpinionPlaced), *story.events(PartyPassed)]
    present = {*story.end.parties} - {it.party for step, it in turns if step in story.stand_ins}
    placed = {each.opinion for it in _standings(story) for each in it.support + it.opposition}
    voices = [card for card in story.end.pack.opinions if card.party in present]
    heard = {(card.party, card.speaker) for card in voices if card.id in placed}
    return (it for it in voices if it.speaker and (it.party, it.speaker) not in heard)


def _placers(story: Story, placements: Placements) -> str:
    return joined(", ", (_name(story, each.party) for each in placements))


def _standings(story: Story) -> tuple[Standing, ...]:
    return tuple(story.end.standings)


def _panels(story: Story, standings: tuple[Standing, ...]) -> list[Panel]:
    count = [
        (
            Line(_title(story, each.amendment), strong=not each.missing),
            _placers(story, each.support),
            _placers(story, each.opposition),
            say("lost") if each.missing else say("carried"),
        )
        for each in standings
    ]
    members = [
        (party.name, joined(", ", (story.names[seat] for seat in party.seats)))
        for party in _parties(story)
    ]
    headers = (say("Amendment"), say("For"), say("Against"), say("Vote"))
    parties = Panel(say("The parties"), [Grid(("", say("Players")), members)])
    return [parties, Panel(say("The count"), [Grid(headers, count)])] if count else [parties]


DEBRIEF = Debriefing(
    contenders=_parties,
    background=_background,
    recount=_recount,
    cast_at=_cast_at,
    turning_points=_turning_points,
    questions=_questions,
    facts=facts.FACTS,
    details=_standings,
    details_type=tuple[Standing, ...],
    panels=_panels,
)
