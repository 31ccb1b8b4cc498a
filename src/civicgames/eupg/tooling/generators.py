"""Random rules and packs, for the testing kit."""

from random import Random

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.cards import Colour
from civicgames.eupg.cards import PARTIES, Amendment, Opinion, Pack, Party, Plan, Scenario
from civicgames.eupg.options import Rules
from civicgames.eupg.stances import Direction, Stance


def random_rules(players: int, pack: Pack, rng: Random) -> Rules:
    """Either threshold."""
    return Rules(three_to_pass=pick([False, True], rng))


def random_pack(rng: Random) -> Pack:
    """Parties of unequal sizes on a scenario that may be crowded or sparse."""
    numbers = range(1, pick(range(1, 7), rng) + 1)
    stances = [Stance(direction, plan) for plan in (*numbers, None) for direction in Direction]
    parties = [
        Party(id=f"party-{number}", name=f"Party {number}", colour=colour)
        for number, colour in enumerate(shuffled(Colour, rng)[:PARTIES], 1)
    ]
    amendments: list[Amendment] = []
    opinions: list[Opinion] = []
    for party in parties:
        held: list[Stance] = []
        for _ in range(pick(range(1, 6), rng)):
            options, number = shuffled(stances, rng)[: pick(range(1, 5), rng)], len(opinions) + 1
            card, name = f"opinion-{number}", f"Opinion {number}"
            opinions.append(Opinion(id=card, name=name, party=party.id, stances=tuple(options)))
            held += options
        for _ in range(pick(range(1, 4), rng)):
            card, name = f"amendment-{len(amendments) + 1}", f"Amendment {len(amendments) + 1}"
            amendments.append(Amendment(id=card, name=name, party=party.id, stance=pick(held, rng)))
    plans = tuple(Plan(name=f"Plan {number}") for number in numbers)
    return Pack(
        id="generated",
        scenario=Scenario(name="Scenario", plans=plans),
        parties=tuple(parties),
        amendments=tuple(shuffled(amendments, rng)),
        opinions=tuple(shuffled(opinions, rng)),
    )
