"""What it costs to say and to read, as the talk grows. Usage: python -m tests.benchmarks.talk"""

import time

from civicgames import Deal, Match, keepit
from civicgames.talk import Decline, Message, Pact, Pledge

PLAYERS, BATCH = 8, 200


def microseconds(step, match):
    """The cost of each of a batch of steps, and the match after them."""
    start = time.process_time()
    for number in range(BATCH):
        match = step(match, number % PLAYERS)
    return (time.process_time() - start) / BATCH * 1e6, match


def message(match, seat):
    return match.say(Message(seat, "Deal?"))


def offer(match, seat):
    """Propose a pact, and withdraw it."""
    match = match.say(Pact(seat, (Pledge((seat + 1) % PLAYERS, "yes", proposer=0),)))
    return match.say(Decline(seat, match.conversation(seat).open_pacts[-1].id))


def said(match):
    return len(match.conversation(0).remarks)


def read(match, seat):
    assert len(match.conversation(seat).remarks[-5:]) == 5
    return match


if __name__ == "__main__":
    print("remarks so far | a message | a pact, offered and withdrawn | reading the last 5")
    match = Match.start(keepit, PLAYERS, deal=Deal.unshuffled(first=[0]))
    for size in (0, 1_000, 4_000, 12_000):
        while said(match) < size:
            match = offer(message(match, said(match) % PLAYERS), said(match) % PLAYERS)
        costs = []
        for step in (message, offer, read):
            cost, match = microseconds(step, match)
            costs.append(f"{cost:.0f} µs")
        print(size, *costs, sep=" | ")
