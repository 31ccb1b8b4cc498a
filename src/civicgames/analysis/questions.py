"""Questions for the group that any game can raise. Each comes from something that happened."""

from collections.abc import Iterator, Sequence

from civicgames.analysis.findings import Agreement, CloseVote, Influence
from civicgames.analysis.moments import lasting_lead
from civicgames.analysis.reading import Reading
from civicgames.core.base.phrases import Phrasebook, joined, sentences
from civicgames.talk import PromiseStatus

say = Phrasebook("debrief")


def on_promises(reading: Reading) -> Iterator[str]:
    broken = [each for each in reading.seen.promises if each.status is PromiseStatus.BROKEN]
    kept = sum(each.status is PromiseStatus.KEPT for each in reading.seen.promises)
    if broken:
        question = say("What did breaking it gain, and what did it cost?")
        yield sentences(reading.narrator.sentence(broken[-1]), question)
    elif kept:
        yield say("No promise was seen to be broken, though no rule forbids it. Why not?")


def on_power(reading: Reading, influences: Sequence[Influence]) -> Iterator[str]:
    shares = [each.power for each in influences if each.power is not None]
    if not shares or shares.count(max(shares)) > 1:
        return
    strongest = shares.index(max(shares))
    name = reading.named([strongest])
    if strongest in reading.contenders_of(reading.seen.outcome.winners):
        yield say(
            "{player} had the most voting power, and won. Did the power bring the win?", player=name
        )
    else:
        yield say(
            "{player} had the most voting power, and did not win. What mattered more?", player=name
        )


def on_a_close_vote(reading: Reading, close: Sequence[CloseVote]) -> Iterator[str]:
    for each in closest(close)[:1]:
        deciders = joined(", ", (reading.named([number]) for number in each.deciders))
        if each.vote.passed:
            yield say(
                "{card} won its vote, but a single voter could have stopped it ({players}). "
                "What would have changed their mind?",
                card=each.title,
                players=deciders,
            )
        else:
            yield say(
                "{card} lost its vote, but a single voter could have saved it ({players}). "
                "What would have changed their mind?",
                card=each.title,
                players=deciders,
            )


def on_allies(reading: Reading, agreements: Sequence[Agreement]) -> Iterator[str]:
    close = [each for each in agreements if each.votes >= 3 and 2 * each.alike > each.votes]
    if close:
        allies = max(close, key=lambda each: (each.alike / each.votes, each.votes))
        yield say(
            "{players} took the same side {alike} times out of {votes}. "
            "Was that chance, a shared interest or a deal?",
            players=reading.named(allies.contenders),
            alike=allies.alike,
            votes=allies.votes,
        )


def on_the_lead(reading: Reading) -> Iterator[str]:
    lasting = lasting_lead(reading)
    if lasting and lasting[0] == reading.last_step:
        yield say(
            "{player} took the lead only at the very end. Who could have stopped that, and how?",
            player=reading.named([lasting[1]]),
        )
    elif lasting:
        yield say(
            "{when}: {player} took the lead for good. Who noticed, and what could they have done?",
            when=reading.when(lasting[0]),
            player=reading.named([lasting[1]]),
        )
    elif reading.seen.outcome.tie_break is None:
        yield say("The game ended with the top score shared. What could have broken the tie?")


def closest(close: Sequence[CloseVote]) -> list[CloseVote]:
    """First the votes that hung on the fewest voters, then those that passed, then the latest."""
    return sorted(close, key=lambda it: (len(it.deciders), not it.vote.passed, -it.vote.step))
