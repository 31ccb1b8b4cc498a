"""What large packs cost: a crowded one, many discarded ones, and one with many thresholds.

It fails if the crowded pack takes too much memory, or if discarded packs are not freed.
"""

import gc
import resource
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from random import Random

import attrs

from civicgames import GAMES, eupg, keepit
from civicgames.core import Threshold
from civicgames.keepit.effects import VotesNeeded

# The list of each pack that a user can make as long as they like.
GROWING = {"deckmocracy": "objectives", "eupg": "opinions", "keepit": "laws", "ontheboard": "laws"}

CROWD = 400
MOST_MEGABYTES = 300
WARM_UP, DISCARDED = 20, 200
MOST_BYTES_A_PACK = 1000


def tenfold(game, label=""):
    """The shipped pack with ten times the cards in one list. Each label gives other ids."""
    pack, name = game.default_pack(), GROWING[game.NAME]
    cards = getattr(pack, name)
    copies = [attrs.evolve(card, id=f"{card.id}-{label}{n}") for n in range(9) for card in cards]
    return attrs.evolve(pack, **{name: (*cards, *copies)})


def play(game, pack, players, seed):
    """A random game, with a view before each move."""
    rng, state = Random(seed), game.new_game(players, seed=seed, pack=pack)
    while seats := game.to_act(state):
        seat = rng.choice(seats)
        game.view(state, seat)
        state = game.apply(state, rng.choice(game.legal_actions(state, seat)))


def crowded(parties):
    """EUPG's pack with more amendments and opinions on one plan, shared among so many parties."""
    pack, either = eupg.default_pack(), eupg.Stance.read("Agnst/Spprt - #1.")
    owners = [(n, pack.parties[n % parties].id) for n in range(CROWD)]
    amendments = [
        eupg.Amendment(id=f"amendment-{n}", name=f"Amendment {n}", party=party, stance=either[1])
        for n, party in owners
    ]
    opinions = [
        eupg.Opinion(id=f"opinion-{n}", name=f"Opinion {n}", party=party, stances=either)
        for n, party in owners
    ]
    return attrs.evolve(
        pack, amendments=(*pack.amendments, *amendments), opinions=(*pack.opinions, *opinions)
    )


def play_crowded(parties, players):
    """The peak megabytes of this process over 50 games, and the seconds that the first took."""
    pack, start = crowded(parties), time.process_time()
    play(eupg, pack, players, 0)
    seconds = time.process_time() - start
    for seed in range(1, 50):
        play(eupg, pack, players, seed)
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6, seconds


def kept_for_a_discarded_pack(game):
    """The bytes that stay allocated for each tenfold pack that was played once and dropped.

    Every game has the same seed, so that a cache which does not depend on the pack stops growing.
    """

    def held_after(numbers):
        for number in numbers:
            play(game, tenfold(game, f"{number:03}-"), 4, seed=0)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    before = held_after(range(WARM_UP))
    after = held_after(range(WARM_UP, WARM_UP + DISCARDED))
    tracemalloc.stop()
    return (after - before) / DISCARDED


def seconds_to_set_up(thresholds, label):
    """Making a pack of If You Can Keep It with so many more thresholds, and dealing a game.

    Each label gives other ids, so that no cache has met the pack.
    """
    pack, start = keepit.default_pack(), time.process_time()
    shares = [Fraction(n, thresholds + 1) for n in range(1, thresholds + 1)]
    laws = [
        keepit.Law(id=f"{label}-{n}", name=f"Share {n}", effects=(VotesNeeded(Threshold(share)),))
        for n, share in enumerate(shares)
    ]
    keepit.new_game(4, seed=0, pack=attrs.evolve(pack, laws=(*pack.laws, *laws)))
    return time.process_time() - start


def main():
    faults = []
    for parties, players in (4, 4), (4, 16), (1, 4), (1, 16):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            megabytes, seconds = fresh.submit(play_crowded, parties, players).result()
        case = f"eupg, {CROWD} more of each card in {parties} of the parties, {players} players"
        print(f"{case}: {megabytes:.0f} MB at most; first game {seconds:.2f} s")
        if megabytes >= MOST_MEGABYTES:
            faults.append(f"{case}: over {MOST_MEGABYTES} MB")
    for thresholds in (100, 200, 400, 800):
        seconds = min(seconds_to_set_up(thresholds, label) for label in "abc")
        each = seconds / thresholds * 1e6
        print(f"keepit, {thresholds} thresholds: set-up {seconds:.3f} s, {each:.0f} µs each")
    for name, game in GAMES.items():
        kept = kept_for_a_discarded_pack(game)
        print(f"{name}: {kept:,.0f} bytes kept for each of {DISCARDED} discarded tenfold packs")
        if kept > MOST_BYTES_A_PACK:
            faults.append(f"{name}: discarded packs are not freed")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
