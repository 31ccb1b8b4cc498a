"""What the debrief of any game can claim, each kind with its sentences."""

from typing import Final, Literal

from attrs import frozen

from civicgames.analysis.estimates import ESTIMATES
from civicgames.core.base.phrases import Phrasebook, all_of, joined, one_of, sentences
from civicgames.core.toolkit.story import Fact, Teller

say = Phrasebook("debrief")


@frozen(kw_only=True)
class LastingLead(Fact):
    """The winner went ahead alone, and stayed so. It may have been `with_the_last_move`.

    If the game was `stopped`, nobody knows whether the lead would have held.
    """

    with_the_last_move: bool
    stopped: bool

    def reason(self, teller: Teller) -> str:
        leader = teller.who(self.seats)
        if self.stopped:
            return say("From here, {player} leads until the game is stopped.", player=leader)
        if self.with_the_last_move:
            return say("{player} takes the lead at the very end.", player=leader)
        return say("From here, {player} leads to the end.", player=leader)

    def question(self, teller: Teller) -> str:
        if self.stopped:
            return say(
                "{when}: {player} took the lead, which lasted until the game was stopped. "
                "Would it have held?",
                when=teller.when(self.step),
                player=teller.who(self.seats),
            )
        if self.with_the_last_move:
            return say(
                "{player} took the lead only at the very end. "
                "Who could have stopped that, and how?",
                player=teller.who(self.seats),
            )
        return say(
            "{when}: {player} took the lead for good. Who noticed, and what could they have done?",
            when=teller.when(self.step),
            player=teller.who(self.seats),
        )


@frozen(kw_only=True)
class PassingLead(Fact):
    """A contender went ahead alone, where another had been the last to, but did not stay so."""

    def reason(self, teller: Teller) -> str:
        return say("{player} takes the lead, for now.", player=teller.who(self.seats))


@frozen(kw_only=True)
class LargestSwing(Fact):
    """A move changed the contenders' scores by more `points` in all than any other did."""

    points: int

    def reason(self, teller: Teller) -> str:
        return say.plural(
            "The scores change by {count} point in all, more than with any other move.",
            "The scores change by {count} points in all, more than with any other move.",
            self.points,
        )


@frozen(kw_only=True)
class LastMove(Fact):
    """The move that ended the game. It is told if no other stood out, or nothing else is asked."""

    def reason(self, teller: Teller) -> str:
        return say("It ended the game.")

    def question(self, teller: Teller) -> str:
        return say("What decided this game, and what would you do differently next time?")


@frozen(kw_only=True)
class EarlyStop(Fact):
    """The host stopped the game at this step, before its rules had ended it."""

    def question(self, teller: Teller) -> str:
        return say("The game was stopped before its end. What would you have done next?")


@frozen(kw_only=True)
class StandIn(Fact):
    """An open move was made for a player or a team, as by a time-out."""

    def reason(self, teller: Teller) -> str:
        return say("A stand-in made this move.")


@frozen(kw_only=True)
class BrokenPromise(Fact):
    """A player, or a team, did not vote as it had pledged.

    Attributes:
        choice: The vote that it had pledged.
        card: The card concerned; `None` for a proposer's next card that came to no vote.
        proposer: The seat whose next card the pledge was for, if it named no card.
        whispered: Whether the promise was made in a whisper.
        decisive: Whether the vote on the card would have gone the other way, had it been kept.
    """

    choice: Literal["yes", "no"]
    card: str | None
    proposer: int | None
    whispered: bool
    decisive: bool

    def reason(self, teller: Teller) -> str:
        return sentences(
            self._deed(teller),
            say("That decides the vote on it.") if self.decisive else "",
            say("The promise was whispered.") if self.whispered else "",
        )

    def question(self, teller: Teller) -> str:
        dated = joined(": ", [teller.when(self.step), self.reason(teller)])
        return sentences(dated, say("What did breaking it gain, and what did it cost?"))

    def _deed(self, teller: Teller) -> str:
        who = teller.who(self.seats)
        if self.card is not None:
            card = teller.title(self.card)
            if self.choice == "yes":
                return say("{player} breaks a promise to vote for {card}.", player=who, card=card)
            return say("{player} breaks a promise to vote against {card}.", player=who, card=card)
        assert self.proposer is not None
        names = {"player": who, "other": teller.who([self.proposer])}
        if self.choice == "yes":
            return say("{player} breaks a promise to vote for a card from {other}.", **names)
        return say("{player} breaks a promise to vote against a card from {other}.", **names)


@frozen(kw_only=True)
class PromisesHeld(Fact):
    """Some promise was kept, and none was seen to be broken."""

    def question(self, teller: Teller) -> str:
        return say("No promise was seen to be broken, though no rule forbids it. Why not?")


@frozen(kw_only=True)
class NarrowVote(Fact):
    """Each of some `contenders` could have turned the vote on a `card`, which `passed` or not."""

    contenders: tuple[int, ...]
    card: str | None
    passed: bool

    def question(self, teller: Teller) -> str:
        card = teller.title(self.card) if self.card else teller.when(self.step)
        voters = one_of(map(teller.name, self.contenders))
        if self.passed:
            return say(
                "{card} won its vote, but a single voter could have stopped it ({players}). "
                "What would have changed their mind?",
                card=card,
                players=voters,
            )
        return say(
            "{card} lost its vote, but a single voter could have turned it ({players}). "
            "What would have changed their mind?",
            card=card,
            players=voters,
        )


@frozen(kw_only=True)
class MostPower(Fact):
    """One contender had the highest mean voting power, and `won` or did not."""

    won: bool

    def question(self, teller: Teller) -> str:
        name = teller.who(self.seats)
        if self.won:
            return say(
                "{player} had the most voting power, and won. Did the power bring the win?",
                player=name,
            )
        return say(
            "{player} had the most voting power, and did not win. What mattered more?", player=name
        )


@frozen(kw_only=True)
class Allies(Fact):
    """Two `contenders` both said yes or no in so many open `votes`, and in `alike` the same."""

    contenders: tuple[int, ...]
    alike: int
    votes: int

    def question(self, teller: Teller) -> str:
        return say(
            "{players} took the same side {alike} times out of {votes}, in the open votes where "
            "both said yes or no. Was that chance, a shared interest or a deal?",
            players=all_of(map(teller.name, self.contenders)),
            alike=self.alike,
            votes=self.votes,
        )


@frozen(kw_only=True)
class SharedWin(Fact):
    """Rivals shared the win. From this move on, they and no others had the top score."""

    def reason(self, teller: Teller) -> str:
        leaders = teller.who(self.seats)
        return say("From here, {players} share the lead to the end.", players=leaders)

    def question(self, teller: Teller) -> str:
        return say("The game ended with the top score shared. What could have broken the tie?")


@frozen(kw_only=True)
class OwnSentence(Fact):
    """The `text` of a turning point or a question that a game gave only in words."""

    text: str

    def reason(self, teller: Teller) -> str:
        return self.text

    def question(self, teller: Teller) -> str:
        return self.text


FACTS: Final = (
    LastingLead,
    PassingLead,
    LargestSwing,
    LastMove,
    EarlyStop,
    StandIn,
    BrokenPromise,
    PromisesHeld,
    NarrowVote,
    MostPower,
    Allies,
    SharedWin,
    OwnSentence,
    *ESTIMATES,
)
