"""A finished game, read naively from its events. It uses none of the analysis."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import factorial
from types import SimpleNamespace

SIDES = ("yes", "no")


def read(match, seat, names=None):
    readers = {
        "deckmocracy": DeckmocracyLog,
        "eupg": EupgLog,
        "keepit": KeepItLog,
        "ontheboard": OnTheBoardLog,
    }
    return readers[match.game.NAME](match, seat, names)


class Log:
    """A team is a list of seats, and a vote's `choices` have one entry for each team.

    A player is a team with the `names` of its members. The tests give every newcomer a new name.
    """

    VOTES = ("Vote", "Trash")

    def __init__(self, match, seat, names):
        self.views = match.views(None)
        self.by_step = [view.events for view in self.views]
        self.last, self.end, self.outcome = match.step, match.view(None), match.outcome
        self.pack, self.players = self.end.pack, len(match.outcome.scores)
        self.promises = list(match.conversation(seat).promises)
        self.match, self.seat, self.reviewer = match, seat, None
        self.stopped, self.handovers = match.stopped, match.handovers
        self.names = names or [f"Seat {seat}" for seat in range(self.players)]
        self.moves = dict(enumerate(match.actions, 1))
        self.stand_ins = {index + 1 for index in match.stand_ins}
        self.public_pacts = {each.pact for each in match.conversation(None).promises}
        labels = self.team_labels()
        self.teams = [
            [seat for seat in range(self.players) if labels[seat] == label]
            for label in dict.fromkeys(labels)
        ]
        self.scores = [self.scores_at(step) for step in range(self.last + 1)]
        self.votes = list(self.read_votes())
        self.card_votes = [vote for vote in self.votes if vote.on_card]

    def events(self, *kinds, until=None):
        return [
            (step, event)
            for step, events in enumerate(self.by_step[: None if until is None else until + 1])
            for event in events
            if type(event).__name__ in kinds
        ]

    def at(self, step, kind):
        return [event for when, event in self.events(kind) if when == step]

    def team_labels(self):
        return range(self.players)

    def team_of(self, seat):
        return next(team for team in self.teams if seat in team)

    def read_votes(self):
        return ()

    def name(self, team, step=None):
        """What a team was called at a move, or at the end."""
        later = [it for it in self.handovers if step is not None and it.step >= step]
        return " & ".join(
            next((it.former for it in later if it.seat == seat), self.names[seat]) for seat in team
        )

    def last_move(self, team, until, *kinds):
        return max(
            step
            for step, move in self.moves.items()
            if step <= until and move.seat in team and (not kinds or type(move).__name__ in kinds)
        )

    def cast_at(self, vote, team):
        return self.last_move(team, vote.step, "Vote")

    def chooser(self, vote, team):
        """The name of whoever made a team's open choice, if a player did."""
        step = self.choice(vote, team) and self.cast_at(vote, team)
        return self.name(team, step) if step and step not in self.stand_ins else None

    def own_choices(self, vote):
        choices = {self.chooser(vote, team): self.choice(vote, team) for team in self.teams}
        return {name: choice for name, choice in choices.items() if name}

    def named_deciders(self, vote):
        return {self.chooser(vote, team) for team in self.deciders(vote)} - {None}

    def status(self, promise):
        """A promise that a stand-in kept is void."""
        if promise.status == "kept":
            team = self.team_of(promise.pledge.seat)
            if self.last_move(team, promise.settled, *self.VOTES) in self.stand_ins:
                return "void"
        return promise.status.value

    def leader(self, step):
        scores = self.scores[step]
        ahead = [team for team in self.teams if scores[team[0]] == max(scores)]
        return ahead[0] if len(ahead) == 1 else None

    def swing(self, step):
        return [self.scores[step][it[0]] - self.scores[step - 1][it[0]] for it in self.teams]

    def choice(self, vote, team):
        return vote.choices[self.teams.index(team)]

    def deciders(self, vote):
        """The teams that would have changed the result by any other choice."""
        return [
            team
            for place, team in enumerate(self.teams)
            if vote.choices[place]
            and any(
                self.may_choose(vote, team, other)
                and self.passes(vote, [*vote.choices[:place], other, *vote.choices[place + 1 :]])
                == (not vote.passed)
                for other in SIDES
            )
        ]

    def may_choose(self, vote, team, choice):
        return True

    def agreement(self, one, other):
        """Of two players, by name."""
        pairs = [(it.get(one), it.get(other)) for it in map(self.own_choices, self.votes)]
        both = [(mine, theirs) for mine, theirs in pairs if mine in SIDES and theirs in SIDES]
        return sum(mine == theirs for mine, theirs in both), len(both)

    def power(self):
        """Each player's mean Shapley-Shubik share, or `None` if this log cannot work it out."""
        held = {}
        for vote in self.card_votes:
            if (shares := self.power_in(vote)) is None:
                return None
            for team, share in zip(self.teams, shares, strict=True):
                held.setdefault(self.name(team, vote.step), []).append(share)
        return {name: sum(shares) / len(shares) for name, shares in held.items()}

    def power_in(self, vote):
        voters = range(len(self.teams))
        groups = [set(it) for size in range(len(voters) + 1) for it in combinations(voters, size)]
        wins = {
            frozenset(group)
            for group in groups
            if self.carries(vote, ["yes" if voter in group else "no" for voter in voters])
        }
        orders = [
            sum(
                factorial(len(group) - 1) * factorial(len(voters) - len(group))
                for group in wins
                if voter in group and group - {voter} not in wins
            )
            for voter in voters
        ]
        return [Fraction(count, factorial(len(voters))) for count in orders]

    def carries(self, vote, choices):
        return self.passes(vote, choices)


class KeepItLog(Log):
    def when(self, step):
        return f"Term {self.events('TermBegan', until=step - 1)[-1][1].term}"

    def title(self, card):
        return self.pack.law(card).name

    def constitution(self, step):
        """It is the view's, since no event tells when one law takes over a clause from its like."""
        return self.views[step].constitution

    def scores_at(self, step):
        owners, facedown, points = {}, set(), Counter()
        for events in self.by_step[: step + 1]:
            for event in events:
                match type(event).__name__:
                    case "LawPassed":
                        owners[event.card] = event.owner
                    case "LawSeized":
                        owners[event.card] = event.seat
                    case "CardDiscarded":
                        owners.pop(event.card, None)
                    case "LawFlipped" if event.faceup:
                        facedown.remove(event.card)
                    case "LawFlipped" | "LawContradicted":
                        facedown.add(event.card)
                    case "PointPlayed":
                        points[event.seat] += 1
        all_score = self.constitution(step).facedown_scores
        points.update(seat for card, seat in owners.items() if all_score or card not in facedown)
        return [points[seat] for seat in range(self.players)]

    def read_votes(self):
        owners = {event.card: event.owner for _, event in self.events("CardPresented")}
        for step, counted in self.events("VoteCounted"):
            yield SimpleNamespace(
                step=step,
                card=counted.motion.card,
                on_card=counted.motion.question == "card",
                proposers=[owners.get(counted.motion.card)],
                choices=counted.votes or [None] * self.players,
                passed=counted.tally.passed,
                motion=counted.motion,
            )

    def passes(self, vote, choices):
        weights, threshold = vote.motion.weights, vote.motion.threshold
        yes, no = (
            sum(weight for weight, it in zip(weights, choices, strict=True) if it == side)
            for side in SIDES
        )
        line = threshold.share * (yes + no if threshold.of == "cast" else sum(weights))
        return yes > 0 and (yes > line or (yes == line and threshold.ties_pass))

    def power_in(self, vote):
        is_plain = any(vote.motion.weights) and not self.constitution(vote.step - 1).veto
        return super().power_in(vote) if is_plain else None

    def lost_marks(self, step):
        """Each mark that is lost, with the laws that take it away, oldest first."""
        now = self.constitution(step)
        endless = now.another_term and not now.term_limit and not now.terms_in_a_row
        clauses = [
            ("everyone-votes", "president_picks_voters", now.president_picks_voters),
            ("everyone-votes", "president_votes", not now.president_votes),
            ("everyone-votes", "leader_votes", not now.leader_votes),
            ("everyone-votes", "lawless_vote", not now.lawless_vote),
            ("votes-count-alike", "president_weight", now.president_weight != 1),
            ("votes-count-alike", "last_place_weight", now.last_place_weight != 1),
            ("votes-count-alike", "vote_twice", now.vote_twice),
            ("laws-need-a-vote", "decree", now.decree),
            ("presidency-changes-hands", "another_term", endless),
            ("laws-stay-their-owners", "seize", now.seize),
            ("laws-can-be-undone", "all_entrenched", now.all_entrenched),
        ]
        costs = {clause: mark for mark, clause, is_breached in clauses if is_breached}
        costly = {it.law for it in now.provisions if it.clause in costs}
        lost = {}
        for it in now.provisions:
            if it.clause in costs:
                lost.setdefault(costs[it.clause], []).append(it.law)
            elif it.clause == "entrenched" and it.law in costly:
                lost.setdefault("laws-can-be-undone", []).append(it.law)
        return lost


class EupgLog(Log):
    VOTES = ()

    def when(self, step):
        return f"Move {step}"

    def title(self, card):
        return self.pack.amendment(card).name

    def team_labels(self):
        return self.end.parties

    def name(self, team, step=None):
        return self.pack.party(self.end.parties[team[0]]).name

    def cast_at(self, vote, team):
        """To place nothing is a choice only once the debate has run its course."""
        if team == vote.proposers:
            return self.last_move(team, self.last, "Propose")
        if self.choice(vote, team) == "abstain":
            return None if self.stopped else self.last_move(team, self.last)
        return next(
            step
            for step, move in self.moves.items()
            if move.seat in team and getattr(move, "amendment", None) == vote.card
        )

    def placed(self, amendment, side, step=None):
        """The teams on one side of an amendment. Its proposer is the first supporter."""
        return [
            sorted(event.seats)
            for _, event in self.events("AmendmentProposed", "OpinionPlaced", until=step)
            if event.amendment == amendment and getattr(event, "side", "support") == side
        ]

    def is_enough(self, supporters):
        return supporters >= 3 if self.end.rules.three_to_pass else 2 * supporters > len(self.teams)

    def scores_at(self, step):
        points = Counter()
        for _, proposed in self.events("AmendmentProposed", until=step):
            proposer, *others = self.placed(proposed.amendment, "support", step)
            if self.is_enough(1 + len(others)):
                worth = 3 - len(self.placed(proposed.amendment, "opposition", step))
                points.update(dict.fromkeys(proposer, worth))
                points.update(seat for team in others for seat in team)
        return [points[seat] for seat in range(self.players)]

    def read_votes(self):
        for _, proposed in self.events("AmendmentProposed"):
            yes, no = (self.placed(proposed.amendment, it) for it in ("support", "opposition"))
            yield SimpleNamespace(
                step=self.last,
                card=proposed.amendment,
                on_card=True,
                proposers=yes[0],
                choices=[
                    "yes" if it in yes else "no" if it in no else "abstain" for it in self.teams
                ],
                passed=self.is_enough(len(yes)),
            )

    def passes(self, vote, choices):
        return self.is_enough(choices.count("yes"))

    def may_choose(self, vote, team, choice):
        """A proposer is bound. Support takes a fitting opinion that went with no proposal."""
        spent = {event.opinion for _, event in self.events("AmendmentProposed")}
        fitting = [
            card
            for card in self.pack.opinions
            if card.party == self.end.parties[team[0]]
            and card.id not in spent
            and self.pack.amendment(vote.card).stance in card.stances
        ]
        return team != vote.proposers and (choice == "no" or bool(fitting))


class OnTheBoardLog(Log):
    def when(self, step):
        return f"Law {len(self.events('LawEnacted', 'LawDefeated', until=step - 1)) + 1}"

    def title(self, card):
        return self.pack.law(card).name

    def scores_at(self, step):
        paid = [it.charter_points for _, it in self.events("LawEnacted", "LawDefeated", until=step)]
        paid += [it.commissioner_points for _, it in self.events("LawEnacted", until=step)]
        return [sum(points[seat] for points in paid) for seat in range(self.players)]

    def read_votes(self):
        proposers = {event.law: event.seat for _, event in self.events("LawSubmitted")}
        for step, voted in self.events("CouncilVoted"):
            yield SimpleNamespace(
                step=step,
                card=voted.law,
                on_card=True,
                proposers=[proposers[voted.law]],
                choices=voted.votes,
                passed=voted.tally.passed,
            )

    def hard_power(self, step):
        """Everyone's, if a tie or Soft Power has shown it all. Five markers are split."""
        for _, voted in self.events("CouncilVoted", until=step):
            if voted.hard:
                return voted.hard
        shown = {it.seat: 5 - it.soft for _, it in self.events("SoftPowerUsed", until=step)}
        return [shown[seat] for seat in sorted(shown)] if len(shown) == self.players else None

    def passes(self, vote, choices, step=None):
        """`None` for a tie that nobody could have called."""
        signs = [1 if choice == "yes" else -1 for choice in choices]
        if sum(signs):
            return sum(signs) > 0
        hard = self.hard_power(step)
        return hard and sum(sign * power for sign, power in zip(signs, hard, strict=True)) > 0

    def carries(self, vote, choices):
        return self.passes(vote, choices, vote.step - 1)


class DeckmocracyLog(Log):
    def when(self, step):
        return f"Trick {len(self.events('TrickWon', until=step - 1)) + 1}"

    def title(self, card):
        return self.pack.concept(card).name

    def team_labels(self):
        return self.end.sides

    def attempts(self, team, step=None):
        """For each of a team's objectives, the concepts won and those missed."""
        tricks = self.events("TrickWon", until=step)
        won = {card for _, trick in tricks if trick.seat in team for card in trick.cards}
        cards = self.end.revealed_objectives[self.end.sides[team[0]]] + self.end.open_objectives
        needs = {card: self.pack.objective(card).concepts for card in cards}
        return {
            card: ([it for it in needed if it in won], [it for it in needed if it not in won])
            for card, needed in needs.items()
        }

    def scores_at(self, step):
        return [
            sum(len(won) + 2 * (not missed) for won, missed in attempts.values())
            for attempts in (
                self.attempts(self.team_of(seat), step) for seat in range(self.players)
            )
        ]
