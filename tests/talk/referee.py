"""A naive referee of talk, which shares no code with the library.

It keeps only what was said and what a spectator saw after each move. To judge a pledge it reads
the whole game again. A verdict is a status and the clause of the rules that gave it.
"""

from functools import cache

from attrs import define

from civicgames import eupg, keepit, ontheboard, talk

OPEN = ("open", "")


class Views(list):
    """A spectator's view after each step. It remembers what `of_kind` has found in it."""

    def __init__(self, views):
        super().__init__(views)
        self.of_kind = cache(lambda kind: of_kind(kind, views))


def of_kind(kind, views):
    if isinstance(views, Views):
        return views.of_kind(kind)
    return [event for view in views for event in view.events if isinstance(event, kind)]


def by_vote(pledge, choice):
    if choice == "abstain":
        return "broken", "abstained"
    return ("kept" if choice == pledge.choice else "broken"), "voted"


class Eupg:
    """Each game's judge takes `views`, a spectator's after each step, and the step `said`."""

    def cards(self, pack):
        return [card.id for card in pack.amendments]

    def tabled(self, seat, views):
        proposed = of_kind(eupg.AmendmentProposed, views)
        return next((event.amendment for event in proposed if seat in event.seats), None)

    def objections(self, pledge, views):
        proposed = [event.amendment for event in of_kind(eupg.AmendmentProposed, views)]
        possible = [
            card
            for card in self.meant(pledge, views[0])
            if card.party in views[0].parties and (not proposed or card.id in proposed)
        ]
        if not possible:
            yield "card-decided"
        elif any(self.placed(pledge, card, views) for card in possible):
            yield "already-voted"
        elif not any(self.fitting(pledge, card, views) for card in possible):
            yield "cannot-vote"

    def verdict(self, pledge, said, views):
        proposed = [event.amendment for event in of_kind(eupg.AmendmentProposed, views)]
        if not proposed:
            return OPEN
        cards = [card for card in self.meant(pledge, views[0]) if card.id in proposed]
        if not cards:
            return "void", "dropped"
        for event in self.placed(pledge, cards[0], views):
            if isinstance(event, eupg.AmendmentProposed):
                return by_vote(pledge, "yes")[0], "proposed"
            status, _ = by_vote(pledge, "yes" if event.side == "support" else "no")
            return status, "placed by a team" if len(event.seats) > 1 else "placed"
        if not self.fitting(pledge, cards[0], views):
            return "broken", "spent elsewhere"
        return ("broken", "debate ended") if views[-1].outcome else OPEN

    def meant(self, pledge, view):
        if pledge.card is not None:
            return [view.pack.amendment(pledge.card)]
        party = view.parties[pledge.proposer]
        return [card for card in view.pack.amendments if card.party == party]

    def spent(self, pledge, views):
        events = of_kind(eupg.AmendmentProposed | eupg.OpinionPlaced, views)
        return [event for event in events if pledge.seat in event.seats]

    def placed(self, pledge, card, views):
        return [event for event in self.spent(pledge, views) if event.amendment == card.id]

    def fitting(self, pledge, card, views):
        if pledge.choice == "no" and card.party == views[0].parties[pledge.seat]:
            return []  # A party's one opinion on its own amendment is the one that backs it.
        spent = [event.opinion for event in self.spent(pledge, views)]
        return [
            opinion
            for opinion in views[0].pack.opinions
            if opinion.party == views[0].parties[pledge.seat] and opinion.id not in spent
            for stance in opinion.stances
            if stance.plan == card.stance.plan
            and (stance.direction == card.stance.direction) == (pledge.choice == "yes")
        ]


class KeepIt:
    def tabled(self, seat, views):
        bill = views[-1].bill
        return bill.card if bill and bill.owner == seat else None

    def cards(self, pack):
        return [card.id for card in pack.laws]

    def objections(self, pledge, views):
        card = self.meant(pledge, len(views) - 1, views)
        debate = self.debate(card, views)
        if self.decreed(card, views) or (debate and self.is_over(card, debate)):
            yield "card-decided"
        if of_kind(keepit.VoteCalled, debate) and self.has_voted(pledge.seat, debate):
            yield "already-voted"
        if self.count(debate):
            yield "card-decided"

    def verdict(self, pledge, said, views):
        card = self.meant(pledge, said, views)
        debate = self.debate(card, views)
        if self.decreed(card, views):
            return "void", "decreed"
        if not debate or not self.is_over(card, debate):
            return ("void", "game ended") if views[-1].outcome else OPEN
        for used in of_kind(keepit.PowerUsed, debate):
            is_own = used.seat == pledge.seat
            if is_own and pledge.choice == "yes" and used.power in ("block", "veto"):
                return "broken", used.power.value
        count = self.count(debate)
        if count is None:
            blocks = [used for used in of_kind(keepit.PowerUsed, debate) if used.power == "block"]
            return "void", "blocked" if blocks else "lapsed"
        if not count.motion.weights[pledge.seat]:
            return "void", "disqualified" if self.guilty(pledge.seat, debate) else "no vote"
        if count.votes is None:
            return "unknown", "secret ballot"
        status, clause = by_vote(pledge, count.votes[pledge.seat])
        if any(used.power == "veto" for used in of_kind(keepit.PowerUsed, debate)):
            return status, "vetoed by another"
        return status, "roll call" if count.motion.ballot == "roll-call" else clause

    def meant(self, pledge, said, views):
        if pledge.card is not None:
            return pledge.card
        if views[said].bill and views[said].bill.owner == pledge.proposer:
            return views[said].bill.card
        later = of_kind(keepit.CardPresented, views[said + 1 :])
        return next((event.card for event in later if event.owner == pledge.proposer), None)

    def decreed(self, card, views):
        used = of_kind(keepit.PowerUsed, views)
        return any(event.power == "decree" and event.card == card for event in used)

    def debate(self, card, views):
        """The steps from its presentation until it is blocked, vetoed or off the table."""
        steps = []
        if card not in [event.card for event in of_kind(keepit.CardPresented, views)]:
            return steps
        for view in views:
            if steps or card in [event.card for event in of_kind(keepit.CardPresented, [view])]:
                steps.append(view)
                if self.is_over(card, steps):
                    break
        return steps

    def is_over(self, card, debate):
        stopped = any(e.power in ("block", "veto") for e in of_kind(keepit.PowerUsed, debate[-1:]))
        return stopped or not debate[-1].bill or debate[-1].bill.card != card

    def count(self, debate):
        counts = of_kind(keepit.VoteCounted, debate)
        return next((count for count in counts if count.motion.question == "card"), None)

    def has_voted(self, seat, debate):
        question = None
        for event in of_kind(keepit.VoteCalled | keepit.VoteCast, debate):
            if isinstance(event, keepit.VoteCalled):
                question = event.motion.question
            elif (event.seat, question) == (seat, "card"):
                return True
        return False

    def guilty(self, seat, debate):
        return seat in [event.seat for event in of_kind(keepit.Disqualified, debate)]


class OnTheBoard:
    DECIDED = ontheboard.LawEnacted | ontheboard.LawDefeated

    def tabled(self, seat, views):
        return self.meant(talk.Pledge(seat, "yes", proposer=seat), len(views) - 1, views)

    def cards(self, pack):
        return [card.id for card in pack.laws]

    def objections(self, pledge, views):
        law = self.meant(pledge, len(views) - 1, views)
        if self.about(law, self.DECIDED, views):
            yield "card-decided"
        submitted = None
        for event in of_kind(ontheboard.LawSubmitted | ontheboard.VoteCast, views):
            if isinstance(event, ontheboard.LawSubmitted):
                submitted = event.law
            elif (event.seat, submitted) == (pledge.seat, law):
                yield "already-voted"

    def verdict(self, pledge, said, views):
        law = self.meant(pledge, said, views)
        for event in self.about(law, ontheboard.CouncilVoted, views):
            return by_vote(pledge, event.votes[pledge.seat])
        for event in self.about(law, ontheboard.LawTrashed, views):
            if event.seat == pledge.seat:
                return by_vote(pledge, "no")[0], "trashed it"
            return "void", "trashed by another"
        if self.about(law, ontheboard.CouncilSupported, views):
            return "void", "red box"
        if self.about(law, self.DECIDED, views):
            return "void", "fell in Parliament"
        return ("void", "game ended") if views[-1].outcome else OPEN

    def meant(self, pledge, said, views):
        if pledge.card is not None:
            return pledge.card
        decided = [event.law for event in of_kind(self.DECIDED, views[: said + 1])]
        for event in of_kind(ontheboard.LawSubmitted, views):
            if event.seat == pledge.proposer and event.law not in decided:
                return event.law
        return None

    def about(self, law, kind, views):
        return [event for event in of_kind(kind, views) if event.law == law]


JUDGES = {"eupg": Eupg(), "keepit": KeepIt(), "ontheboard": OnTheBoard()}


@define
class Offer:
    """A pact that was proposed, and what has become of it."""

    id: str
    step: int
    pact: talk.Pact
    waiting: set
    closed: str = ""
    promised: list | None = None
    verdicts: list | None = None


def hears(seat, remark):
    return remark.to is None or seat == remark.seat or seat in remark.to


class Referee:
    """Tell it of each move and each remark. `seen` collects the clauses that it has applied."""

    def __init__(self, match):
        self.judge = JUDGES[match.game.NAME]
        self.views = Views([match.view(None)])
        self.said = []
        self.offers = {}
        self.seen = set()

    def objections(self, remark):
        """Every code that could refuse the remark."""
        if isinstance(remark, talk.Message):
            return set()
        if self.views[-1].outcome:
            return {"game-over"}
        if isinstance(remark, talk.Pact):
            return {code for each in remark.pledges for code in self._against(each, remark)}
        offer = self.offers.get(remark.pact)
        if offer is None or offer.closed or not hears(remark.seat, offer.pact):
            return {"unknown-pact"}
        if remark.seat in offer.waiting:
            return set()
        if remark.seat not in [offer.pact.seat, *(pledge.seat for pledge in offer.pact.pledges)]:
            return {"not-pledged"}
        return {"already-accepted"} if isinstance(remark, talk.Accept) else set()

    def _against(self, pledge, pact):
        if not hears(pledge.seat, pact):
            yield "not-addressed"
        if pledge.card is not None and pledge.card not in self.judge.cards(self.views[0].pack):
            yield "unknown-card"
        else:
            yield from self.judge.objections(pledge, self.views)
        vote = self._vote(pledge)
        if any(self._vote(it) == vote and it.choice != pledge.choice for it in pact.pledges):
            yield "contradictory-pact"
        if any(self._vote(it) == vote and it.choice == pledge.choice for it in self._held(pact)):
            yield "already-promised"

    def _vote(self, pledge):
        """Who votes, and on which card; or on whose, if that is not known yet."""
        card = pledge.card or self.judge.tabled(pledge.proposer, self.views)
        return pledge.seat, card or pledge.proposer

    def _held(self, pact):
        """The open promises of the pacts that all of this one's hearers heard."""
        hearers = [seat for seat in [None, *range(self.views[0].players)] if hears(seat, pact)]
        return [
            pledge
            for offer in self.offers.values()
            if offer.verdicts and all(hears(seat, offer.pact) for seat in hearers)
            for pledge, verdict in zip(offer.promised, offer.verdicts, strict=True)
            if verdict == OPEN
        ]

    def say(self, remark, pact_id):
        """Take a remark that is allowed. A new pact goes by the id that the library gave it."""
        step = len(self.views) - 1
        if isinstance(remark, talk.Message):
            self.said.append((step, remark, remark))
            return
        if isinstance(remark, talk.Pact):
            assert pact_id not in self.offers
            waiting = {pledge.seat for pledge in remark.pledges}
            self.offers[pact_id] = Offer(pact_id, step, remark, waiting)
        offer = self.offers[pact_id]
        self.said.append((step, remark, offer.pact))
        offer.waiting.discard(remark.seat)
        if isinstance(remark, talk.Decline):
            self._close(offer, "withdrawn" if remark.seat == offer.pact.seat else "declined")
        elif not offer.waiting:
            self._close(offer, "made at once" if remark is offer.pact else "made")
            offer.promised = [it for it in offer.pact.pledges if it not in self._held(offer.pact)]
            offer.verdicts = [OPEN for _ in offer.promised]

    def move(self, match):
        self.views = Views([*self.views, match.view(None)])
        for offer in self.offers.values():
            for pledge in offer.pact.pledges:
                if not offer.closed and self._verdict(pledge, offer) != OPEN:
                    self._close(offer, "lapsed")
            for place, pledge in enumerate(offer.promised or ()):
                if offer.verdicts[place] == OPEN:
                    offer.verdicts[place] = self._verdict(pledge, offer)
                    self.seen.add(offer.verdicts[place])

    def _verdict(self, pledge, offer):
        return self.judge.verdict(pledge, offer.step, self.views)

    def _close(self, offer, how):
        offer.closed = how
        self.seen.add(how)

    def conversation(self, seat):
        """The remarks with their steps, who each open pact waits for, and each pact's promises."""
        offers = [offer for offer in self.offers.values() if hears(seat, offer.pact)]
        return (
            [(step, remark) for step, remark, opening in self.said if hears(seat, opening)],
            {offer.id: offer.waiting for offer in offers if not offer.closed},
            {
                offer.id: [
                    (pledge, status)
                    for pledge, (status, _) in zip(offer.promised, offer.verdicts, strict=True)
                ]
                for offer in offers
                if offer.verdicts
            },
        )
