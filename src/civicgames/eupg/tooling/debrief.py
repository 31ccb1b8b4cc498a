"""The debrief of EUPG: which amendments found a majority, and whose voices were not heard."""

from collections.abc import Iterator

from civicgames.core.base.phrases import Phrasebook, joined
from civicgames.core.pictures.parts import Grid, Line, Panel
from civicgames.core.toolkit.minutes import VoteRecord, recounted
from civicgames.core.toolkit.story import Background, Contender, Debriefing, Story
from civicgames.core.votes import Choice
from civicgames.eupg import derived
from civicgames.eupg.events import AmendmentProposed, OpinionPlaced
from civicgames.eupg.placements import Placements, Standing
from civicgames.eupg.stances import Side

say = Phrasebook("debrief")


def _parties(story: Story) -> list[Contender]:
    parties = story.end.parties
    return [
        Contender(
            tuple(seat for seat, its in enumerate(parties) if its == party), _name(story, party)
        )
        for party in dict.fromkeys(parties)
    ]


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


def _turning_points(story: Story) -> Iterator[tuple[int, str]]:
    for step, placed in story.events(OpinionPlaced):
        before = next(
            it for it in story.views[step - 1].standings if it.amendment == placed.amendment
        )
        if before.missing and not placed.missing:
            yield step, say("This gives {card} its majority.", card=_title(story, placed.amendment))


def _questions(story: Story) -> Iterator[str]:
    standings: tuple[Standing, ...] = story.end.standings
    if all(each.missing for each in standings):
        yield say("No amendment passed. Who gains when a parliament cannot agree?")
    placed = {each.opinion for it in standings for each in it.support + it.opposition}
    opinions = (card for card in story.pack.opinions if card.party in story.end.parties)
    for card in [card for card in opinions if card.id not in placed and card.speaker][:1]:
        yield say(
            "{party} never played the opinion of {speaker}. What does a party owe such a voter?",
            party=_name(story, card.party),
            speaker=card.speaker,
        )
    for each in [it for it in standings if it.opposition and not it.missing][:1]:
        yield say(
            "{card} passed over the opposition of {parties}. What was the use of opposing it?",
            card=_title(story, each.amendment),
            parties=_placers(story, each.opposition),
        )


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
    return [
        Panel(say("The parties"), [Grid(("", say("Players")), members)]),
        Panel(say("The count"), [Grid(headers, count)]),
    ]


DEBRIEF = Debriefing(
    contenders=_parties,
    background=_background,
    recount=_recount,
    turning_points=_turning_points,
    questions=_questions,
    details=_standings,
    panels=_panels,
)
