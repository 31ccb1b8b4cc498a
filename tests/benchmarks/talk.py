"""What it costs to say and to read, as the talk grows. Usage: python -m tests.benchmarks.talk"""

import time

from civicgames import Deal, Match, keepit
from civicgames.talk import Message, Pact, Pledge

PLAYERS, BATCH = 8, 200


def microseconds(step, match):
    """The cost of each of a batch of steps, and the match after them."""
    start = time.process_time()
    for number in range(BATCH):
        match = step(match, number % PLAYERS)
    return (time.process_time() - start) / BATCH * 1e6, match


def message(match, seat):
    return match.say(Message(seat, "Deal?"))


def promise(match, seat):
    return match.say(Pact(seat, (Pledge(seat, "yes", proposer=0),), text=str(said(match))))


def said(match):
    return len(match.conversation(0).remarks)


def read(match, seat):
    assert len(match.conversation(seat).remarks[-5:]) == 5
    return match


if __name__ == "__main__":
    print("remarks so far | a message | a promise | reading the last 5 | settling every promise")
    match = Match.start(keepit, PLAYERS, deal=Deal.unshuffled(first=[0]))
    president = match.to_act[0]
    for size in (0, 1_000, 4_000, 12_000):
        while said(match) < size:
            match = promise(message(match, said(match) // 2 % PLAYERS), said(match) // 2 % PLAYERS)
        costs = []
        for step in (message, promise, read):
            cost, match = microseconds(step, match)
            costs.append(f"{cost:.0f} µs")
        voting = match.play(keepit.Present(president, match.view(president).hand[0]))
        start = time.process_time()
        for seat in range(PLAYERS):
            voting = voting.play(keepit.Vote(seat, "no"))
        seconds = time.process_time() - start
        assert all(each.status == "broken" for each in voting.conversation(0).promises)
        print(size, *costs, f"{seconds * 1000:.0f} ms", sep=" | ")
