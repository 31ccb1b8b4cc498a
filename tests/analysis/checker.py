"""Tests each claim in a debrief's JSON against the game's log. It uses none of the analysis.

To teach it a new kind of fact, add a function to `RULES` that says whether one is true.
"""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

from attrs import evolve

from civicgames import action_from_data
from tests.analysis import fresh
from tests.analysis.log import SIDES

RULES = {}
PARTS = """seat title heading verdict outcome contenders scores moments open_votes close_votes
agreements influences promises whispered promise_counts broken_promises backgrounds questions
asked_about review details"""
UNNAMED = ("LargestSwing", "SharedWin", "BestAttempt", "MajorityFound", "StandIn")
PERCENTS = ("before", "after", "chance", "otherwise")
OF_THE_END = "ended the game|very end|lead\\w* to the end|for good|game ended|never played"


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
    _check_contenders(told, log)
    for fact in facts_in(told):
        check_fact(fact, log)
    _check_scores(told, log)
    _check_votes(told, log)
    _check_influences(told, log)
    _check_promises(told, log)
    _check_details(told["details"], log)
    _check_sentences(told, log)
    if told["review"]:
        _check_review(told["review"], log)


def facts_in(told):
    in_moments = [fact for moment in told["moments"] for fact in moment["facts"]]
    return in_moments + told["asked_about"] + told["broken_promises"]


def check_fact(fact, log):
    if fact["type"] not in RULES:
        raise UnknownClaimError(fact["type"])
    earliest = 0 if fact["type"] == "SharedWin" else 1  # All may be level from the start.
    is_dated = min(earliest, log.last) <= fact["step"] <= log.last
    expect(is_dated and RULES[fact["type"]](SimpleNamespace(**fact), log), fact)


def _seats(told, contenders):
    return [told["contenders"][number]["seats"] for number in contenders]


def _names(contenders, log):
    """Whom a debrief means by some places in its list of contenders."""
    return [log.listed[number] if number < len(log.listed) else "" for number in contenders]


def _check_contenders(told, log):
    now = [(team, log.name(team)) for team in log.teams]
    ever = [(team, log.name(team, it.step)) for it in log.handovers for team in log.teams]
    claimed = [(it["seats"], it["name"], it["former"]) for it in told["contenders"]]
    expect(sorted(claimed[: len(now)]) == sorted((*it, False) for it in now), "the teams")
    left = [(*it, True) for it in ever if it not in now]
    expect(all(it in claimed for it in left), "those who left")
    brief = all(it[2] and it[0] in log.teams for it in claimed[len(now) :])
    expect(brief and len({it[1] for it in claimed}) == len(claimed), claimed)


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
        (it.step, it.card, it.passed, log.when(it.step), log.title(it.card), log.named_deciders(it))
        for it in log.card_votes
        if log.deciders(it)
    ]
    claimed = [
        (
            *(it["vote"][key] for key in ("step", "card", "passed")),
            it["when"],
            it["title"],
            set(_names(it["deciders"], log)),
        )
        for it in told["close_votes"]
    ]
    expect(sorted(claimed) == sorted(close), f"the close votes {claimed}, for {close}")
    pairs = [([*pair], log.agreement(*pair)) for pair in combinations(log.listed, 2)]
    claimed = [
        (_names(it["contenders"], log), (it["alike"], it["votes"])) for it in told["agreements"]
    ]
    expect(claimed == [it for it in pairs if it[1][1]], "who voted together")


def _check_influences(told, log):
    expect(len(told["influences"]) == len(log.listed) * bool(log.card_votes), "the influences")
    power = log.power()
    for each in told["influences"]:
        (team,), name = _seats(told, [each["contender"]]), log.listed[each["contender"]]
        cast = [(log.own_choices(vote).get(name), vote.passed) for vote in log.card_votes]
        counted = {
            "votes": sum(choice in SIDES for choice, _ in cast),
            "prevailed": cast.count(("yes", True)) + cast.count(("no", False)),
            "decided": sum(name in log.named_deciders(vote) for vote in log.card_votes),
            "score": log.scores[-1][team[0]],
        }
        expect(counted.items() <= each.items(), each)
        expect(not power or (each["power"] and Fraction(each["power"])) == power.get(name), each)


def _check_promises(told, log):
    """The tests hand a seat over before anyone speaks at that step."""
    whispered = {it.pact for it in log.promises} - log.public_pacts
    expect(set(told["whispered"]) == whispered, "what was whispered")
    expect(
        [it["status"] for it in told["promises"]] == [*map(log.status, log.promises)], "verdicts"
    )
    expect(len(told["promise_counts"]) == len(log.listed) * bool(log.promises), "the promises")
    for row in told["promise_counts"]:
        name = log.listed[row["contender"]]
        made = [
            it for it in log.promises if log.name(log.team_of(it.pledge.seat), it.step + 1) == name
        ]
        ended = Counter(map(log.status, made))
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


def _check_review(review, log):
    expect(review["seat"] in (None, log.seat), "whose review it is")
    expect(review["seat"] is not None or not review["moves"], "a spectator has no moves")
    shares = {each["step"]: each["shares"] for each in review["chances"]}
    expect(list(shares) == sorted(shares) and {0, log.last} <= set(shares), "the steps")
    expect(all(abs(sum(each) - 1) < 0.001 for each in shares.values()), "whole shares")
    winners = [seat for seat, share in enumerate(shares[log.last]) if share]
    expect(log.stopped or winners == list(log.outcome.winners), "the last chances")
    for fact in [*review["turning_points"], *review["what_ifs"], *review["moves"]]:
        check_fact(fact, log)
    for turn in review["turning_points"]:
        steps = [step for step in shares if step <= turn["step"]][-2:]
        drawn = [sum(shares[step][seat] for seat in turn["seats"]) for step in steps]
        expect(abs(drawn[0] - turn["before"]) + abs(drawn[1] - turn["after"]) < 0.001, turn)


def _check_sentences(told, log):
    """English text names the players, cards and numbers that its data has, and is dated truly."""
    texts = list(zip(told["asked_about"], told["questions"], strict=True))
    for moment in told["moments"]:
        expect(moment["when"] == log.when(moment["step"]), moment)
        expect({fact["step"] for fact in moment["facts"]} == {moment["step"]}, moment)
        texts += [(fact, moment["why"]) for fact in moment["facts"]]
    for fact, text in texts:
        words = [str(fact[key]) for key in ("alike", "votes", "points") if key in fact]
        words += [f"{round(100 * fact[key])}%" for key in PERCENTS if key in fact]
        if fact["type"] != "FirstTie":
            words += [log.title(fact[key]) for key in ("card", "law", "amendment") if fact.get(key)]
        named_at = fact.get("cast", fact["step"])
        if "contenders" in fact:
            words += _names(fact["contenders"], log)
        elif fact["type"] not in UNNAMED:
            words += [log.name(it, named_at) for it in log.teams if it[0] in fact["seats"]]
        expect(all(word in text for word in words), (fact, text))
        expect(not (log.stopped and re.search(OF_THE_END, text)), (fact, text))
        expect(not fact.get("whispered") or "whispered" in text, (fact, text))


def rule(kind, *, whole_game=False, nobodys=False, deed=False):
    """Register a rule. A fact about the whole game has the last step, and nobody's has no seats.

    A deed is a move that a player made, and no stand-in.
    """

    def register(is_true):
        RULES[kind] = lambda fact, log: (
            (fact.step == log.last or not whole_game)
            and (not fact.seats) == nobodys
            and not (deed and fact.step in log.stand_ins)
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
        and fact.stopped == log.stopped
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
        sizes.pop(fact.step) == fact.points > max(sizes.values(), default=0)
        and _all_seats(changed) == fact.seats
    )


@rule("LastMove", whole_game=True, nobodys=True)
def _(fact, log):
    return not log.stopped


@rule("EarlyStop", whole_game=True, nobodys=True)
def _(fact, log):
    return log.stopped


@rule("StandIn")
def _(fact, log):
    move = log.moves[fact.step]
    is_secret = any(vote.step == fact.step and not any(vote.choices) for vote in log.votes)
    # Partners in Deckmocracy score as one, but only in EUPG is a move the whole team's.
    is_teams = log.match.game.NAME == "eupg"
    movers = log.team_of(move.seat) if is_teams else [move.seat]
    return fact.step in log.stand_ins and movers == fact.seats and not is_secret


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
    ended = set(map(log.status, log.promises))
    return "kept" in ended and "broken" not in ended


@rule("NarrowVote")
def _(fact, log):
    return any(
        (vote.step, vote.card, vote.passed) == (fact.step, fact.card, fact.passed)
        and _all_seats(it for it in log.deciders(vote) if log.chooser(vote, it)) == fact.seats
        and log.named_deciders(vote) == set(_names(fact.contenders, log))
        for vote in log.card_votes
    )


@rule("MostPower", whole_game=True)
def _(fact, log):
    if power := log.power():
        best = [name for name, share in power.items() if share == max(power.values())]
        if fact.seats not in log.teams or best != [log.name(fact.seats)]:
            return False
    return fact.seats in log.teams and fact.won == (fact.seats[0] in log.outcome.winners)


@rule("Allies", whole_game=True)
def _(fact, log):
    pair = _names(fact.contenders, log)
    seats = [team for team in log.teams for it in log.votes if log.chooser(it, team) in pair]
    return (
        len(pair) == 2
        and log.agreement(*pair) == (fact.alike, fact.votes)
        and sorted(set(_all_seats(seats))) == fact.seats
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


# A review


def _action(data, log):
    return action_from_data(log.match.game, data, seat=data["seat"])


def _is_legal(data, step, log):
    return _action(data, log) in log.match.at(step - 1).legal_actions(data["seat"])


@rule("TurningPoint")
def _(fact, log):
    if fact.seats not in log.teams or not 0 <= 2 * fact.error < fact.after - fact.before:
        return False
    steps = fresh.round_began(log.match, fact.step - 1), fact.step
    (before,), (after,) = (fresh.chances(log.match, log.reviewer, it, fact.seats) for it in steps)
    return (
        fresh.round_began(log.match, fact.step) == fact.step
        and fresh.is_near(fact.before, before, fact.error)
        and fresh.is_near(fact.after, after, fact.error)
    )


@rule("WhatIf")
def _(fact, log):
    votes = [vote for vote in log.card_votes if fact.card in (vote.card, None)]
    is_an_open_vote = any(
        fact.seats in log.deciders(vote)
        and log.chooser(vote, fact.seats)
        and log.cast_at(vote, fact.seats) == fact.cast
        for vote in votes
    )
    if not (
        is_an_open_vote
        and (fact.card is None) != ("choice" in fact.alternative)
        and fact.affected in log.teams
        and fact.alternative["seat"] in fact.seats
        and _is_legal(fact.alternative, fact.cast, log)
        and fresh.round_began(log.match, fact.step) == fact.step >= fact.cast
        and fresh.round_began(log.match, fact.step - 1) < fact.cast
        and 0 <= 1.9 * fact.error < abs(fact.otherwise - fact.chance)
    ):
        return False
    other = _action(fact.alternative, log)
    start, lines = fresh.what_if_lines(log.match, fact.cast, fact.step, other)
    made, changed = fresh.chances(log.match, log.reviewer, start, fact.affected, lines, paid=True)
    return fresh.is_near(fact.chance, made, 0.03) and fresh.is_near(fact.otherwise, changed, 0.03)


@rule("Decision", deed=True)
def _(fact, log):
    made, mine = log.moves[fact.step], log.reviewer
    is_clear = abs(fact.loss) > 1.9 * fact.error
    if not (
        fact.seats == log.team_of(mine)
        and made.seat in fresh.party(log.match, mine)
        and not any(it.seat == mine and it.step >= fact.step for it in log.handovers)
        and _action(fact.action, log) == evolve(made, seat=mine)
        and fact.alternative != fact.action
        and _is_legal(fact.alternative, fact.step, log)
        and fact.best == (fact.alternative if fact.loss > 0 else fact.action)
        and fact.verdict in (None, is_clear and ("mistake" if fact.loss > 0 else "good"))
        and 0 <= fact.error < 0.3
    ):
        return False
    lines = [[_action(each, log)] for each in (fact.action, fact.alternative)]
    kept, changed = fresh.chances(log.match, mine, fact.step - 1, fact.seats, lines)
    losses = [one - other for one, other in zip(changed, kept, strict=True)]
    return fresh.is_near(fact.chance, kept, 0.05) and fresh.is_near(fact.loss, losses, fact.error)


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


@rule("DecreeMade", deed=True)
def _(fact, log):
    used = [(it.power, [it.seat], it.card) for it in log.at(fact.step, "PowerUsed")]
    return (
        ("decree", fact.seats, fact.law) in used
        and fact.law in [it.card for step, it in log.events("LawPassed") if step >= fact.step]
        and fact.law not in [vote.card for vote in log.card_votes]
    )


@rule("Seizure", deed=True)
def _(fact, log):
    used = [(it.power, [it.seat], it.card) for it in log.at(fact.step, "PowerUsed")]
    later = [it for step, it in log.events("LawSeized") if step >= fact.step]
    taken = [([it.seat], it.card, it.owner) for it in later[:1]]
    return ("seize", fact.seats, fact.law) in used and taken == [(fact.seats, fact.law, fact.owner)]


# EUPG


@rule("MajorityFound", deed=True)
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
    return not log.stopped and not any(vote.passed for vote in log.votes)


@rule("UnheardVoter", whole_game=True)
def _(fact, log):
    card = log.pack.opinion(fact.opinion)
    played = log.events("AmendmentProposed", "OpinionPlaced")
    heard = [log.pack.opinion(it.opinion).speaker for _, it in played if it.party == card.party]
    members = [seat for seat, party in enumerate(log.end.parties) if party == card.party]
    missed = [log.moves[step] for step in log.stand_ins if log.moves[step].seat in members]
    was_there = not log.stopped and all(type(it).__name__ == "Propose" for it in missed)
    return members == fact.seats and card.speaker not in heard and was_there


@rule("Outvoted", whole_game=True)
def _(fact, log):
    return any(
        _all_seats(it for it in log.placed(vote.card, "opposition") if log.chooser(vote, it))
        == fact.seats
        for vote in log.votes
        if vote.card == fact.amendment and vote.passed
    )


# On The Board


@rule("FirstTie", nobodys=True)
def _(fact, log):
    ties = [it for it in log.votes if 2 * it.choices.count("yes") == log.players]
    return [(it.step, it.card) for it in ties[:1]] == [(fact.step, fact.law)]


@rule("Gatekeeping", deed=True)
def _(fact, log):
    return (fact.seats, fact.law) in [([it.seat], it.law) for it in log.at(fact.step, "LawTrashed")]


@rule("FellInCouncil", nobodys=True)
def _(fact, log):
    counts = log.events("ParliamentVoted", "SoftPowerUsed")
    got_through = any(it.law == fact.law and it.tally.passed for _, it in counts)
    fell = (fact.step, fact.law, False) in [(it.step, it.card, it.passed) for it in log.votes]
    return got_through and fell


@rule("SavedBySoftPower", deed=True)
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
    return fact.concepts == [list(it.cards) for _, it in log.events("TrickWon")][-1]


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
