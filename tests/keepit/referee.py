"""A naive referee: the whole game, with every shipped law, told as one plain story.

It shares no rule with the engine, and takes only the moves from it. `play` is a generator that
yields the moves it would accept and is sent the one that was made. To teach it a rule, tell that
rule at its place in the story, and note it in `seen`, so that a test can require games to reach it.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count
from typing import NamedTuple

from civicgames.keepit import (
    Accuse,
    Bar,
    CallVote,
    Discard,
    Elect,
    EndTerm,
    Flip,
    HandIn,
    NameSuccessor,
    Offer,
    Pass,
    PlayPoint,
    Present,
    Redraw,
    UsePower,
    Vote,
)


class Grant(NamedTuple):
    holder: str
    cost: int
    needs: str | None = None
    repeatable: bool = False


NOBODY_BARRED = {"picks": False, "bar-leader": False, "bar-president": False, "bar-lawless": False}
TABLE_LAW = {"table-law": True}
SAYS = {
    "supermajority": {"needs": "2/3"},
    "unanimous-consent": {"needs": "1"},
    "benefit-of-the-doubt": {"needs": "1/2"},
    "present-and-voting": {"needs": "cast"},
    "filibuster": {"needs": "3/5"},
    "minority-rule": {"needs": "1/3"},
    "majority-rule": {"needs": "majority"},
    "handpicked-voters": {"picks": True},
    "right-to-vote": {"picks": False},
    "ostracism": {"bar-leader": True},
    "impartial-chair": {"bar-president": True},
    "property-qualification": {"bar-lawless": True},
    "universal-suffrage": NOBODY_BARRED,
    "weight-of-office": {"president-weight": 2},
    "small-states": {"last-weight": 2},
    "one-person-one-vote": {"president-weight": 1, "last-weight": 1, "vote-twice": None},
    "strongman": {"president-weight": 3, "entrenched": True},
    "secret-ballot": {"ballot": "secret"},
    "roll-call": {"ballot": "aloud"},
    "compulsory-voting": {"must-vote": True},
    "open-government": [{"ballot": "aloud", "must-vote": True}, {"open-hands": True}],
    "presidential-veto": {"veto": Grant("president", 0), "override": "2/3"},
    "tribune-of-the-people": {"veto": Grant("last", 1)},
    "upper-house": {"veto": Grant("leader", 0)},
    "the-last-word": {"override": "majority"},
    "impeachment": {"impeach": Grant("opposition", 1, "2/3")},
    "no-confidence": {"impeach": Grant("neighbours", 0, "majority")},
    "executive-decree": {"decree": Grant("president", 2)},
    "emergency-powers": [
        {"actions": 3, "repeats": True},
        {"decree": Grant("president", 1)},
        {"picks": True},
    ],
    "private-law": {"decree": Grant("anyone", 2)},
    "separation-of-powers": {"decree": None, "entrenched": True},
    "limited-government": {"actions": 1},
    "hundred-days": {"actions": 3},
    "fast-track": {"repeats": True},
    "swing-of-the-pendulum": {"succession": "counter-clockwise"},
    "rotation-in-office": {"succession": "clockwise"},
    "chosen-heir": {"succession": "named"},
    "free-elections": {"succession": "elected", "election": "majority"},
    "conclave": {"succession": "elected", "election": "2/3"},
    "mandate": {"another-term": True},
    "term-limits": {"two-terms": True},
    "no-re-election": {"never-twice-running": True},
    "civil-service": {"draw": 1},
    "austerity": {"redraw": 2},
    "think-tank": {"redraw": 5},
    "freedom-of-information": {"open-hands": True},
    "right-to-privacy": {"open-hands": False},
    "consent-of-parliament": {"flip-vote": "majority"},
    "conflict-of-interest": {"not-own": True},
    "eternity-clause": {"all-entrenched": True},
    "bill-of-rights": {**NOBODY_BARRED, "open-hands": False, "entrenched": True},
    "repeal": {"repeal": Grant("president", 1)},
    "judicial-review": {"repeal": Grant("opposition", 2)},
    "eminent-domain": {"seize": Grant("president", 2)},
    "land-reform": {"seize": Grant("last", 1)},
    "property-rights": {"seize": None},
    "obstruction": {"block": Grant("anyone", 1)},
    "money-talks": {"vote-twice": Grant("anyone", 1)},
    "dead-letters": {"only-faceup-scores": True},
    "early-dissolution": {"extra-laws": -2},
    "long-parliament": {"extra-laws": 2},
    "address-the-chair": TABLE_LAW,
    "parliamentary-language": TABLE_LAW,
    "give-your-reasons": TABLE_LAW,
    "gag-rule": TABLE_LAW,
    "freedom-of-speech": TABLE_LAW,
    "dignity-of-the-office": TABLE_LAW,
    "no-backroom-deals": TABLE_LAW,
    "equal-time": TABLE_LAW,
    "oath-of-office": TABLE_LAW,
    "keep-your-word": [TABLE_LAW, TABLE_LAW],
    "question-time": TABLE_LAW,
}
"""What the referee takes each card to say, or a list of its readings.

A deck has copies, called `<card>-1` and so on.
"""

NAMED_RIVALS = [
    {"impartial-chair", "weight-of-office"},
    {"impartial-chair", "strongman"},
    {"mandate", "no-re-election"},
    {"freedom-of-speech", "gag-rule"},
    {"freedom-of-speech", "dignity-of-the-office"},
]
ANY_TIME = ["decree", "repeal", "seize", "impeach"]


class GameOver(Exception):
    pass


class Impeached(Exception):
    pass


class Blocked(Exception):
    pass


def kind(card):
    return card.rpartition("-")[0]


@cache
def readings(card, repeatable):
    """With `repeatable`, the pack says so of every power that costs a card."""
    says = SAYS[kind(card)]
    return [
        {
            key: value._replace(repeatable=repeatable and value.cost > 0)
            if isinstance(value, Grant)
            else value
            for key, value in reading.items()
        }
        for reading in (says if isinstance(says, list) else [says])
    ]


def carries(needs, yes, no, entitled):
    if needs == "majority":
        return 2 * yes > entitled
    if needs == "cast":
        return yes > no
    return yes > 0 and yes >= Fraction(needs) * entitled


class Referee:
    def __init__(self, players, deck, first, rules, repeatable=False):
        self.repeatable = repeatable
        self.seats, self.rules, self.president = range(players), rules, first
        self.deck = list(deck)
        self.hands = [[self.deck.pop(0) for _ in range(3)] for _ in self.seats]
        self.owners, self.reading, self.faceup = {}, {}, []
        self.points, self.passed = [0] * players, 0
        self.presidents = []  # Of every term so far.
        self.sentences = []  # Each is a seat, its punishment, and the terms that it covers.
        self.counts = []  # Of every vote: yes, no, abstain, needed, and whether it was secret.
        self.reason, self.seen = None, Counter()

    # The table as it stands

    def says(self, card):
        return readings(card, self.repeatable)[self.reading[card]]

    def rule(self, key, base=None):
        return next((self.says(card)[key] for card in self.faceup if key in self.says(card)), base)

    def contradict(self, one, other):
        ours, theirs = self.says(one), self.says(other)
        differ = any(key in theirs and theirs[key] != ours[key] for key in ours)
        return differ or {kind(one), kind(other)} in NAMED_RIVALS

    def entrenched(self, card):
        guarded = self.rule("all-entrenched") or "entrenched" in self.says(card)
        return guarded and card in self.faceup

    def scores(self):
        scoring = self.faceup if self.rule("only-faceup-scores") else self.owners
        owners = [self.owners[card] for card in scoring]
        return [self.points[seat] + owners.count(seat) for seat in self.seats]

    def round(self):
        return [(self.president + step) % len(self.seats) for step in self.seats]

    def who(self, role):
        if role in ("leader", "last"):
            scores = self.scores()
            extreme = max(scores) if role == "leader" else min(scores)
            return [seat for seat in self.seats if scores[seat] == extreme and len(set(scores)) > 1]
        president, *others = self.round()
        return {
            "president": [president],
            "opposition": others,
            "neighbours": [others[0], others[-1]],
            "anyone": self.seats,
        }[role]

    def punished(self, punishment, terms_ahead=0):
        term = len(self.presidents) + terms_ahead
        return {
            seat for seat, what, terms in self.sentences if what == punishment and term in terms
        }

    # The game and a term

    def play(self):
        quiet = 0
        try:
            while True:
                yield from self.term()
                quiet = 0 if self.stirred else quiet + 1
                if quiet == 3 * len(self.seats):
                    raise GameOver("stalemate")
                yield from self.accusations(self.punish)
                self.president = yield from self.succession()
        except GameOver as over:
            self.reason = str(over)
        yield []

    def end_if_due(self):
        if self.rules.variant:
            if max(self.scores()) >= 3:
                raise GameOver("three-points")
        elif self.passed >= min(2 * len(self.seats) + 1, 13) + self.rule("extra-laws", 0):
            raise GameOver("final-law")

    def draw(self, seat, cards):
        for _ in range(cards):
            self.stirred = True
            self.hands[seat].append(self.deck.pop(0))
            if not self.deck:
                raise GameOver("deck-empty")

    def term(self):
        self.presidents.append(self.president)
        self.stirred = self.succeeded = self.removed = False
        self.used, self.handed = set(), {}
        if self.president in self.punished("no-actions"):
            self.seen["term skipped"] += 1
            self.removed = True
            return
        for seat in self.round() if self.rules.refill else []:
            self.draw(seat, 3 - len(self.hands[seat]))
        self.draw(self.president, self.rule("draw", 0))
        if self.rules.variant:
            yield from self.hand_in()
        try:
            yield from self.window(self.round()[1:], ANY_TIME)
            yield from self.govern()
        except Impeached:
            self.seen["impeached"] += 1
            self.removed = True

    def hand_in(self):
        givers = [seat for seat in self.who("opposition") if self.hands[seat]]
        while givers:
            move = yield [HandIn(seat, card) for seat in givers for card in self.hands[seat]]
            givers.remove(move.seat)
            self.handed[move.card] = move.seat
        for card, giver in self.handed.items():
            self.hands[giver].remove(card)

    def govern(self):
        seat, done = self.president, []
        while True:
            actions = self.actions(done)
            moves = actions + self.power_moves(seat, ANY_TIME)
            if not moves:
                return
            must_act = self.rules.must_act and actions and len(done) < 2
            move = yield moves if must_act else [*moves, EndTerm(seat)]
            if isinstance(move, EndTerm):
                return
            if isinstance(move, UsePower):
                yield from self.use(move)
                continue
            done.append(type(move))
            if isinstance(move, Redraw):
                self.hands[seat] = []
                self.draw(seat, self.rule("redraw", 3))
            elif isinstance(move, Flip):
                yield from self.flip(move.card)
            else:
                yield from self.present(move.card)
            if self.rules.powers_any_time and isinstance(move, Flip | Redraw):
                used = yield from self.window(self.who("opposition"), ANY_TIME)
                self.seen[f"power after a {type(move).__name__.lower()}"] += used

    def actions(self, done):
        if len(done) >= self.rule("actions", 2):
            return []
        seat = self.president
        cards = self.handed if self.rules.variant else self.hands[seat]
        moves = [Present(seat, card) for card in cards]
        moves += [Flip(seat, card) for card in self.owners if self.may_flip(card)]
        moves += [Redraw(seat)]
        return [move for move in moves if self.rule("repeats") or type(move) not in done]

    def may_flip(self, card):
        if self.rule("not-own") and self.owners[card] == self.president:
            return False
        if card in self.faceup:
            return not self.entrenched(card)
        return not any(self.contradict(card, other) for other in self.faceup)

    def flip(self, card):
        needs = self.rule("flip-vote")
        if needs and not (yield from self.plain_vote(self.seats, needs)):
            self.seen["flip refused"] += 1
            return
        if card in self.faceup:
            self.faceup.remove(card)
        else:
            self.faceup.append(card)
        self.end_if_due()

    # From a card to a law

    def present(self, card):
        self.stirred = True
        if not self.rules.variant:
            self.hands[self.president].remove(card)
        owner = self.handed.pop(card, self.president)
        try:
            yield from self.debate()
        except Blocked:
            return
        if not (yield from self.decide()):
            return
        self.succeeded = True
        yield from self.enact(card, owner)
        if self.rules.variant and (hand := self.hands[self.president]):
            move = yield [PlayPoint(self.president, each) for each in hand]
            hand.remove(move.card)
            self.points[self.president] += 1
        self.end_if_due()

    def debate(self):
        self.barred, self.doubled, self.picked = set(), set(), False
        self.guilty = set()
        if self.rules.accuse_in_debate:
            yield from self.accusations(lambda seat, law: self.guilty.add(seat))
            self.seen["guilty in a debate"] += len(self.guilty)
        yield from self.pick_voters()
        yield from self.window(self.round(), [*ANY_TIME, "block", "vote-twice"])
        yield from self.pick_voters()

    def pick_voters(self):
        while self.rule("picks") and not self.picked:
            bars = [Bar(self.president, seat) for seat in self.voters()]
            move = yield [CallVote(self.president), *bars]
            if isinstance(move, CallVote):
                self.picked = True
            else:
                self.barred.add(move.voter)

    def voters(self):
        """Who may vote on the presented card."""
        out = self.punished("no-vote") | self.guilty
        if self.rule("picks"):
            out |= self.barred
        if self.rule("bar-leader"):
            out |= set(self.who("leader"))
        if self.rule("bar-president"):
            out.add(self.president)
        if self.rule("bar-lawless"):
            out |= set(self.seats) - set(self.owners.values())
        return [seat for seat in self.round() if seat not in out]

    def weight(self, seat):
        weight = 2 if self.rule("vote-twice") and seat in self.doubled else 1
        if seat == self.president:
            weight *= self.rule("president-weight", 1)
        if seat in self.who("last"):
            weight *= self.rule("last-weight", 1)
        return weight

    def decide(self):
        """Whether the presented card gets through its vote and any veto."""
        self.seen["vote lost as a punishment"] += len(self.punished("no-vote"))
        if not (yield from self.card_vote(self.rule("needs", "majority"))):
            return False
        for seat in self.round():
            if (yield from self.window([seat], ["veto"])):
                override = self.rule("override")
                return override and (yield from self.card_vote(override))
        return True

    def enact(self, card, owner):
        self.reading[card] = yield from self.interpret(card)
        self.faceup = [up for up in self.faceup if not self.contradict(card, up)] + [card]
        self.owners[card] = owner
        self.passed += 1

    def interpret(self, card):
        choices = len(readings(card, self.repeatable))
        if choices == 1:
            return 0
        offer = yield [Offer(self.president, reading) for reading in range(choices)]
        for step in range(choices):
            if (yield from self.plain_vote(self.seats)):
                self.seen["later reading agreed" if step else "offered reading agreed"] += 1
                return (offer.reading + step) % choices
        self.seen["no reading agreed"] += 1
        return 0

    # Votes

    def card_vote(self, needs):
        weights = {seat: self.weight(seat) for seat in self.voters()}
        return self.vote(weights, needs, self.rule("ballot"), self.rule("must-vote"))

    def plain_vote(self, voters, needs="majority"):
        return self.vote(dict.fromkeys(voters, 1), needs)

    def vote(self, weights, needs, ballot=None, must_vote=False):
        totals, waiting = {"yes": 0, "no": 0, "abstain": 0}, list(weights)
        choices = ["yes", "no"] if must_vote else list(totals)
        while waiting:
            asked = waiting[:1] if ballot == "aloud" else waiting
            move = yield [Vote(seat, choice) for seat in asked for choice in choices]
            waiting.remove(move.seat)
            totals[move.choice] += weights[move.seat]
        yes, no, abstain = totals.values()
        needed = next(n for n in count() if carries(needs, n, yes + no - n, yes + no + abstain))
        self.counts.append((yes, no, abstain, needed, ballot == "secret"))
        return yes >= needed

    # Powers

    def window(self, seats, powers):
        """Each seat that can use one of these powers does so or passes. Gives whether any did."""
        used = False
        for seat in seats:
            if moves := self.power_moves(seat, powers):
                move = yield [Pass(seat), *moves]
                if isinstance(move, UsePower):
                    used = True
                    yield from self.use(move)
        return used

    def power_moves(self, seat, powers):
        return [
            UsePower(seat, power, card)
            for power in powers
            if self.may_use(seat, power)
            for card in self.targets(seat, power)
        ]

    def may_use(self, seat, power):
        grant = self.rule(power)
        if not grant or seat not in self.who(grant.holder):
            return False
        if (seat, power) in self.used and not grant.repeatable:
            return False
        if seat in self.punished("no-actions"):
            return False
        if power == "vote-twice" and seat not in self.voters():
            return False
        return len(self.hands[seat]) >= (grant.cost + 1 if power == "decree" else grant.cost)

    def targets(self, seat, power):
        if power == "decree":
            return self.hands[seat]
        if power == "repeal":
            return [card for card in self.owners if not self.entrenched(card)]
        if power == "seize":
            return [card for card, owner in self.owners.items() if owner != seat]
        return [None]

    def use(self, move):
        seat, power, card = move.seat, str(move.power), move.card
        grant, hand = self.rule(power), self.hands[seat]
        self.seen["power repeated"] += (seat, power) in self.used
        self.used.add((seat, power))
        self.seen[power] += 1
        if power == "decree":
            hand.remove(card)
        for _ in range(grant.cost):
            paid = yield [Discard(seat, each) for each in hand]
            hand.remove(paid.card)
        if power == "decree":
            self.stirred = True
            self.succeeded |= seat == self.president
            yield from self.enact(card, seat)
        elif power == "repeal":
            del self.owners[card]
            self.faceup = [up for up in self.faceup if up != card]
        elif power == "seize":
            self.owners[card] = seat
        elif power == "vote-twice":
            self.doubled.add(seat)
        elif power == "block":
            raise Blocked
        elif power == "impeach" and (yield from self.plain_vote(self.seats, grant.needs)):
            raise Impeached
        self.end_if_due()

    # Accusations

    def accusations(self, punish):
        laws = [card for card in self.faceup if "table-law" in self.says(card)]
        for seat in self.round() if laws else []:
            others = [other for other in self.seats if other != seat]
            charges = [Accuse(seat, other, law) for other in others for law in laws]
            move = yield [Pass(seat), *charges]
            if isinstance(move, Accuse) and (yield from self.trial(move)):
                punish(move.accused, move.card)

    def trial(self, charge):
        jury = [seat for seat in self.seats if seat not in (charge.seat, charge.accused)]
        guilty = yield from self.plain_vote(jury or [charge.accused])
        if jury:
            self.seen["found guilty" if guilty else "acquitted"] += 1
        else:
            self.seen["admitted" if guilty else "denied"] += 1
        return guilty

    def punish(self, seat, law):
        penalties = {penalty.law: penalty.punishment for penalty in self.rules.penalties}
        punishment = str(penalties.get(law, self.rules.punishment))
        self.seen["own penalty" if law in penalties else punishment] += 1
        start = len(self.presidents) + 1
        self.sentences.append((seat, punishment, range(start, start + len(self.seats))))

    # Succession

    def ineligible(self):
        barred = self.punished("no-presidency", terms_ahead=1)
        if self.rule("two-terms"):
            barred |= {seat for seat in self.seats if self.presidents.count(seat) >= 2}
        if self.rule("never-twice-running"):
            barred.add(self.president)
        if len(barred) == len(self.seats):
            self.seen["everyone barred"] += 1
            return set()
        return barred

    def succession(self):
        barred, method = self.ineligible(), self.rule("succession")
        earned = self.rule("another-term") and self.succeeded
        if earned and self.removed:
            self.seen["another term forfeited"] += 1
        elif earned and self.president not in barred:
            self.seen["another term"] += 1
            return self.president
        chosen = None
        if method == "elected":
            chosen = yield from self.election()
        elif method == "named" and not self.removed:
            move = yield [NameSuccessor(self.president, seat) for seat in self.who("opposition")]
            chosen = move.successor
        if chosen in barred:
            self.seen[f"{method} but barred"] += 1
        elif chosen is not None:
            self.seen[method] += 1
            return chosen
        others = self.who("opposition")
        if method == "counter-clockwise":
            others.reverse()
        return next(seat for seat in [*others, self.president] if seat not in barred)

    def election(self):
        waiting, ballots = list(self.seats), []
        while waiting:
            move = yield [Elect(seat, each) for seat in waiting for each in [*self.seats, None]]
            waiting.remove(move.seat)
            ballots.append(move.candidate)
        for seat in self.seats:
            votes = ballots.count(seat)
            if carries(self.rule("election"), votes, len(ballots) - votes, len(ballots)):
                return seat
        self.seen["nobody elected"] += 1
        return None
