"""Tests each claim in a debrief's JSON against the game's log. It uses none of the analysis.

To teach it a new kind of fact, add a function to `RULES` that says whether one is true.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

from tests.analysis.log import SIDES

RULES = {}
PARTS = """seat title heading verdict outcome contenders scores moments open_votes close_votes
agreements influences promises whispered promise_counts broken_promises backgrounds questions
asked_about details"""


class FalseClaimError(AssertionError):
    pass


class UnknownClaimError(AssertionError):
    pass


def expect(is_true, claim):
    if not is_true:
        raise FalseClaimError(claim)


def check(told, log):
    """Raise an error for the first claim that is false, or that no rule here can test."""
    if unknown := set(told) - set(PARTS.split()):
        raise UnknownClaimError(unknown)
    expect(sorted(it["seats"] for it in told["contenders"]) == sorted(log.teams), "the teams")
    for fact in facts_in(told):
        check_fact(fact, log)
    _check_scores(told, log)
    _check_votes(told, log)
    _check_influences(told, log)
    _check_promises(told, log)
    _check_details(told["details"], log)
    _check_sentences(told, log)


def facts_in(told):
    in_moments = [fact for moment in told["moments"] for fact in moment["facts"]]
    return in_moments + told["asked_about"] + told["broken_promises"]


def check_fact(fact, log):
    if fact["type"] not in RULES:
        raise UnknownClaimError(fact["type"])
    earliest = 0 if fact["type"] == "SharedWin" else 1  # All may be level from the start.
    is_dated = earliest <= fact["step"] <= log.last
    expect(is_dated and RULES[fact["type"]](SimpleNamespace(**fact), log), fact)


def _seats(told, contenders):
    return [told["contenders"][number]["seats"] for number in contenders]


def _all_seats(teams):
    return sorted(seat for team in teams for seat in team)


def _check_scores(told, log):
    changes = [
        {"step": step, "scores": scores}
        for step, scores in enumerate(log.scores)
        if step == 0 or scores != log.scores[step - 1]
    ]
    expect(told["scores"] == changes, "the scores")
    expect(told["outcome"]["scores"] == log.scores[-1], "the final scores")


def _check_votes(told, log):
    expect(told["open_votes"] == sum(any(it.choices) for it in log.card_votes), "the open votes")
    close = [
        (vote.step, vote.card, vote.passed, deciders, log.when(vote.step), log.title(vote.card))
        for vote in log.card_votes
        if (deciders := log.deciders(vote))
    ]
    claimed = [
        (
            *(it["vote"][key] for key in ("step", "card", "passed")),
            _seats(told, it["deciders"]),
            it["when"],
            it["title"],
        )
        for it in told["close_votes"]
    ]
    expect(sorted(claimed) == sorted(close), f"the close votes {claimed}, for {close}")
    pairs = [([*pair], log.agreement(*pair)) for pair in combinations(log.teams, 2)]
    claimed = [
        (_seats(told, it["contenders"]), (it["alike"], it["votes"])) for it in told["agreements"]
    ]
    expect(claimed == [it for it in pairs if it[1][1]], "who voted together")


def _check_influences(told, log):
    expect(len(told["influences"]) == len(log.teams) * bool(log.card_votes), "the influences")
    power = log.power()
    for each in told["influences"]:
        (team,) = _seats(told, [each["contender"]])
        cast = [vote for vote in log.card_votes if log.choice(vote, team) in SIDES]
        counted = {
            "votes": len(cast),
            "prevailed": sum((log.choice(vote, team) == "yes") == vote.passed for vote in cast),
            "decided": sum(team in log.deciders(vote) for vote in log.card_votes),
            "score": log.scores[-1][team[0]],
        }
        expect(counted.items() <= each.items(), each)
        expect(not power or Fraction(each["power"]) == power[log.teams.index(team)], each)


def _check_promises(told, log):
    whispered = {it.pact for it in log.promises} - log.public_pacts
    expect(set(told["whispered"]) == whispered, "what was whispered")
    expect(len(told["promise_counts"]) == len(log.teams) * bool(log.promises), "the promises")
    for row in told["promise_counts"]:
        (team,) = _seats(told, [row["contender"]])
        made = [it for it in log.promises if it.pledge.seat in team]
        ended = Counter(it.status.value for it in made)
        columns = ("kept", "broken", "void", "unknown")
        expect(all(row[column] == ended[column] for column in columns), row)
        expect(row["made"] == len(made) == sum(row[column] for column in columns), row)
        expect(row["whispered"] == sum(it.pact in whispered for it in made), row)
    breaches = _breaches(log)
    expect(
        all({"type": "BrokenPromise", **it} in told["broken_promises"] for it in breaches), "all"
    )


def _check_details(details, log):
    match type(log).__name__:
        case "KeepItLog":
            steps = [step for era in details for step in range(era["first"], era["last"] + 1)]
            expect(steps == [*range(log.last + 1)], "the eras")
            for era in details:
                lost = {it["mark"]: it["law"] for it in era["republic"]["lost"]}
                expect(len({*lost, *era["republic"]["kept"]}) == 6, era)
                expect(lost.keys().isdisjoint(era["republic"]["kept"]), era)
                for step in range(era["first"], era["last"] + 1):
                    expect(lost == {mark: it[0] for mark, it in log.lost_marks(step).items()}, era)
        case "EupgLog":
            expect(len(details) == len(log.votes), "the amendments")
            for each in details:
                for side in ("support", "opposition"):
                    parties = [log.end.parties[it[0]] for it in log.placed(each["amendment"], side)]
                    expect([it["party"] for it in each[side]] == parties, each)
                passed = log.is_enough(len(each["support"]))
                expect(passed == (not each["missing"]), each)
        case "OnTheBoardLog":
            enacted = [it.law for _, it in log.events("LawEnacted")]
            defeated = [(it.law, it.stage) for _, it in log.events("LawDefeated")]
            expect(sorted(details["enacted"]) == sorted(enacted), "the enacted laws")
            expect([(it["law"], it["stage"]) for it in details["defeated"]] == defeated, "defeats")
        case "DeckmocracyLog":
            for team in log.teams:
                own = [it for it in details["attempts"] if it["side"] == log.end.sides[team[0]]]
                claimed = {it["objective"]: (it["won"], it["missed"]) for it in own}
                expect(claimed == log.attempts(team), own)


def _check_sentences(told, log):
    """English text names the players, cards and numbers that its data has, and is dated truly."""
    texts = list(zip(told["asked_about"], told["questions"], strict=True))
    for moment in told["moments"]:
        expect(moment["when"] == log.when(moment["step"]), moment)
        expect({fact["step"] for fact in moment["facts"]} == {moment["step"]}, moment)
        texts += [(fact, moment["why"]) for fact in moment["facts"]]
    for fact, text in texts:
        words = [str(fact[key]) for key in ("alike", "votes", "points") if key in fact]
        if fact["type"] != "FirstTie":
            words += [log.title(fact[key]) for key in ("card", "law", "amendment") if fact.get(key)]
        if fact["type"] not in ("LargestSwing", "SharedWin", "BestAttempt", "MajorityFound"):
            words += [it["name"] for it in told["contenders"] if it["seats"][0] in fact["seats"]]
        expect(all(word in text for word in words), (fact, text))
        expect(not fact.get("whispered") or "whispered" in text, (fact, text))


def rule(kind, *, whole_game=False, nobodys=False):
    """Register a rule. A fact about the whole game has the last step, and nobody's has no seats."""

    def register(is_true):
        RULES[kind] = lambda fact, log: (
            (fact.step == log.last or not whole_game)
            and (not fact.seats) == nobodys
            and is_true(fact, log)
        )

    return register


# Any game


def _takes_the_lead(fact, log):
    return log.leader(fact.step) == fact.seats != log.leader(fact.step - 1)


def _stays_ahead(fact, log):
    return all(log.leader(step) == fact.seats for step in range(fact.step, log.last + 1))


@rule("LastingLead")
def _(fact, log):
    return (
        _takes_the_lead(fact, log)
        and _stays_ahead(fact, log)
        and fact.seats == list(log.outcome.winners)
        and fact.with_the_last_move == (fact.step == log.last)
    )


@rule("PassingLead")
def _(fact, log):
    earlier = [team for step in range(fact.step) if (team := log.leader(step))]
    mattered = earlier and earlier[-1] != fact.seats
    return mattered and _takes_the_lead(fact, log) and not _stays_ahead(fact, log)


@rule("LargestSwing")
def _(fact, log):
    sizes = {step: sum(map(abs, log.swing(step))) for step in range(1, log.last + 1)}
    changed = [team for team, it in zip(log.teams, log.swing(fact.step), strict=True) if it]
    return (
        sizes.pop(fact.step) == fact.points > max(sizes.values())
        and _all_seats(changed) == fact.seats
    )


@rule("LastMove", whole_game=True, nobodys=True)
def _(fact, log):
    return True


def _breaches(log):
    """What each broken promise amounts to."""
    found = []
    for promise in log.promises:
        if promise.status != "broken":
            continue
        pledge, team = promise.pledge, log.team_of(promise.pledge.seat)
        votes = [
            vote
            for vote in log.card_votes
            if vote.step > promise.step
            and (vote.card == pledge.card or pledge.proposer in vote.proposers)
            and (vote.step <= promise.settled or type(log).__name__ == "EupgLog")
        ]
        vote, decisive = votes[0] if votes else None, False
        if vote and log.choice(vote, team) and log.may_choose(vote, team, pledge.choice):
            kept = [pledge.choice if it == team else log.choice(vote, it) for it in log.teams]
            decisive = log.passes(vote, kept) == (not vote.passed)
        found.append(
            {
                "step": min(vote.step, promise.settled) if decisive else promise.settled,
                "seats": team,
                "choice": pledge.choice,
                "card": vote.card if vote else pledge.card,
                "proposer": pledge.proposer,
                "whispered": promise.pact not in log.public_pacts,
                "decisive": decisive,
            }
        )
    return found


@rule("BrokenPromise")
def _(fact, log):
    votes = [vote for vote in log.card_votes if vote.card == fact.card]
    voted_so = fact.seats in log.teams and any(
        log.choice(vote, fact.seats) == fact.choice for vote in votes
    )
    vetoed = any(
        it.power == "veto" and [it.seat] == fact.seats for it in log.at(fact.step, "PowerUsed")
    )
    claimed = {key: value for key, value in vars(fact).items() if key != "type"}
    return claimed in _breaches(log) and (vetoed or not voted_so)


@rule("PromisesHeld", whole_game=True, nobodys=True)
def _(fact, log):
    ended = {it.status.value for it in log.promises}
    return "kept" in ended and "broken" not in ended


@rule("NarrowVote")
def _(fact, log):
    return any(
        (vote.step, vote.card, vote.passed) == (fact.step, fact.card, fact.passed)
        and _all_seats(log.deciders(vote)) == fact.seats
        for vote in log.card_votes
    )


@rule("MostPower", whole_game=True)
def _(fact, log):
    if power := log.power():
        best = [team for team, share in zip(log.teams, power, strict=True) if share == max(power)]
        if best != [fact.seats]:
            return False
    return fact.seats in log.teams and fact.won == (fact.seats[0] in log.outcome.winners)


@rule("Allies", whole_game=True)
def _(fact, log):
    return any(
        _all_seats(pair) == fact.seats and log.agreement(*pair) == (fact.alike, fact.votes)
        for pair in combinations(log.teams, 2)
    )


@rule("SharedWin")
def _(fact, log):
    tops = [[seat for seat, it in enumerate(each) if it == max(each)] for each in log.scores]
    return (
        fact.seats == list(log.outcome.winners)
        and fact.seats not in log.teams
        and all(top == fact.seats for top in tops[fact.step :])
        and (fact.step == 0 or tops[fact.step - 1] != fact.seats)
    )


# If You Can Keep It


def _lost_by(step, log):
    changes = log.events("ConstitutionChanged", until=step)
    return {mark for when, _ in changes for mark in log.lost_marks(when)}


@rule("FirstLoss", nobodys=True)
def _(fact, log):
    before, now = _lost_by(fact.step - 1, log), log.lost_marks(fact.step)
    new = {mark: laws[0] for mark, laws in now.items() if mark not in before}
    return {it["mark"]: it["law"] for it in fact.lost} == new != {}


@rule("MarksLeft", whole_game=True, nobodys=True)
def _(fact, log):
    kept = 6 - len(log.lost_marks(log.last))
    return (fact.kept, fact.ever_lost) == (kept, bool(_lost_by(log.last, log)))


@rule("VoteDenied")
def _(fact, log):
    won_a_vote = any(vote.card == fact.law and vote.passed for vote in log.card_votes)
    return fact.voted_in == won_a_vote and any(
        ([it.seat], it.law, it.punished) == (fact.seats, fact.law, False)
        and it.times == called.motion.weights[it.seat] == 0
        for called in log.at(fact.step, "VoteCalled")
        for it in called.motion.influences
    )


@rule("DecreeMade")
def _(fact, log):
    used = [(it.power, [it.seat], it.card) for _, it in log.events("PowerUsed", until=fact.step)]
    return (
        ("decree", fact.seats, fact.law) in used
        and fact.law in [it.card for it in log.at(fact.step, "LawPassed")]
        and fact.law not in [vote.card for vote in log.card_votes]
    )


@rule("Seizure")
def _(fact, log):
    taken = [([it.seat], it.card, it.owner) for it in log.at(fact.step, "LawSeized")]
    return (fact.seats, fact.law, fact.owner) in taken and fact.owner not in fact.seats


# EUPG


@rule("MajorityFound")
def _(fact, log):
    before, after = (log.placed(fact.amendment, "support", it) for it in (fact.step - 1, fact.step))
    return (
        log.is_enough(len(after))
        and not log.is_enough(len(before))
        and (after[0], after[-1]) == (fact.proposer, fact.seats)
        and fact.points == 3 - len(log.placed(fact.amendment, "opposition"))
    )


@rule("Deadlock", whole_game=True, nobodys=True)
def _(fact, log):
    return not any(vote.passed for vote in log.votes)


@rule("UnheardVoter", whole_game=True)
def _(fact, log):
    card = log.pack.opinion(fact.opinion)
    played = log.events("AmendmentProposed", "OpinionPlaced")
    heard = [log.pack.opinion(it.opinion).speaker for _, it in played if it.party == card.party]
    members = [seat for seat, party in enumerate(log.end.parties) if party == card.party]
    return members == fact.seats and card.speaker not in heard


@rule("Outvoted", whole_game=True)
def _(fact, log):
    passed = any(vote.card == fact.amendment and vote.passed for vote in log.votes)
    return passed and _all_seats(log.placed(fact.amendment, "opposition")) == fact.seats


# On The Board


@rule("FirstTie", nobodys=True)
def _(fact, log):
    ties = [it for it in log.votes if 2 * it.choices.count("yes") == log.players]
    return [(it.step, it.card) for it in ties[:1]] == [(fact.step, fact.law)]


@rule("Gatekeeping")
def _(fact, log):
    return (fact.seats, fact.law) in [([it.seat], it.law) for it in log.at(fact.step, "LawTrashed")]


@rule("FellInCouncil", nobodys=True)
def _(fact, log):
    counts = log.events("ParliamentVoted", "SoftPowerUsed")
    got_through = any(it.law == fact.law and it.tally.passed for _, it in counts)
    fell = (fact.step, fact.law, False) in [(it.step, it.card, it.passed) for it in log.votes]
    return got_through and fell


@rule("SavedBySoftPower")
def _(fact, log):
    at_first = [it.tally.passed for _, it in log.events("ParliamentVoted") if it.law == fact.law]
    used = [([it.seat], it.law, it.tally.passed) for it in log.at(fact.step, "SoftPowerUsed")]
    return at_first == [False] and (fact.seats, fact.law, True) in used


# Deckmocracy


def _fewest_missed(log):
    """For each objective in the game, how many concepts its best attempt lacked."""
    fewest = {}
    for team in log.teams:
        for card, (_, missed) in log.attempts(team).items():
            fewest[card] = min(len(missed), fewest.get(card, len(missed)))
    return fewest


@rule("LastTrick", whole_game=True, nobodys=True)
def _(fact, log):
    return fact.concepts == [it.card for _, it in log.events("CardPlayed")][-log.players :]


@rule("NearMiss", whole_game=True)
def _(fact, log):
    attempts = log.attempts(fact.seats) if fact.seats in log.teams else {}
    return fact.objective in attempts and attempts[fact.objective][1] == fact.missed != []


@rule("SharedConcept", whole_game=True, nobodys=True)
def _(fact, log):
    return fact.first != fact.second and all(
        card in _fewest_missed(log) and fact.concept in log.pack.objective(card).concepts
        for card in (fact.first, fact.second)
    )


@rule("BestAttempt", whole_game=True)
def _(fact, log):
    most = max(len(won) for team in log.teams for won, _ in log.attempts(team).values())
    attempts = log.attempts(fact.seats) if fact.seats in log.teams else {}
    return fact.objective in attempts and len(attempts[fact.objective][0]) == most


@rule("FarMiss", whole_game=True, nobodys=True)
def _(fact, log):
    fewest = _fewest_missed(log)
    return fewest.get(fact.objective) == max(fewest.values()) > 0
