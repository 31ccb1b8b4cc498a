"""Random rules and packs, for the testing kit."""

from itertools import product
from random import Random

from civicgames.core.base.chance import pick, shuffled
from civicgames.core.cards import Colour
from civicgames.core.decks import unseen
from civicgames.deckmocracy.cards import OBJECTIVE_SIZES, VALUES, Concept, Objective, Pack
from civicgames.deckmocracy.derived import by_size
from civicgames.deckmocracy.options import TEAM_LAYOUTS, Rules


def random_rules(players: int, pack: Pack, rng: Random) -> Rules:
    """Any teams and any numbers of objectives that the pack can supply."""
    teams = pick([None, *(teams for count, teams in TEAM_LAYOUTS if count == players)], rng)
    ids = shuffled(pack.ids("objectives"), rng)
    face_up = pick(range(min(4, len(ids)) + 1), rng)
    chosen = ids[: pick([0, *range(face_up + 1)], rng)]
    piles = by_size(pack, unseen(ids, chosen)).values()
    sides = teams or players
    rows = min(4, sum(len(pile) // sides for pile in piles), (len(ids) - face_up) // sides)
    return Rules(
        teams=teams,
        secret_objectives=pick(range(rows + 1), rng),
        open_objectives=face_up,
        chosen_objectives=tuple(chosen),
    )


def random_pack(rng: Random) -> Pack:
    """A full deck in any order, and objectives of mixed sizes."""
    concepts = [
        Concept(id=f"concept-{number}", name=f"Concept {number}", suit=suit, value=value)
        for number, (suit, value) in enumerate(shuffled(product(Colour, VALUES), rng), 1)
    ]
    wanted = [concept.id for concept in concepts][: pick([12, 30, 60], rng)]
    sizes = [size for _ in range(3) for size in [pick(OBJECTIVE_SIZES, rng)] * 6]
    sizes += [pick(OBJECTIVE_SIZES, rng) for _ in range(pick(range(2, 9), rng))]
    objectives = [
        Objective(
            id=f"objective-{number}",
            name=f"Objective {number}",
            concepts=tuple(shuffled(wanted, rng)[:size]),
        )
        for number, size in enumerate(sizes, 1)
    ]
    return Pack(id="generated", concepts=tuple(concepts), objectives=tuple(objectives))
