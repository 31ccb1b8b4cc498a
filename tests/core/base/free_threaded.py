"""Plays every game as a free-threaded Python would, on any Python.

Run as a script, it needs only civicgames. It fails if play differs from the fixtures, or if one of
our objects has its `__class__` assigned, which stops every thread on such a Python.
"""

import json
import sys


def main():
    assigned = set()

    def watch(event, arguments):
        if event == "object.__setattr__" and arguments[1] == "__class__":
            assigned.add(arguments[2])

    sys.addaudithook(watch)
    sys.version += " free-threading build"

    # The setting is read on import, so these must come after it.
    from civicgames import GAMES
    from tests.platforms.fingerprints import FIXTURES, fingerprints, random_game

    assert fingerprints() == json.loads((FIXTURES / "fingerprints.json").read_text())
    for game in GAMES.values():
        match = random_game(game, 4, seed=0)
        for step in (0, match.step // 2, match.step):
            for seat in (0, None):
                match.at(step).view(seat)
    ours = sorted(str(cls) for cls in assigned if cls.__module__.startswith("civicgames"))
    assert not ours, f"Objects were changed into {ours}."

    class Canary:
        pass

    Canary().__class__ = Canary
    assert Canary in assigned, "The audit hook does not see a change of class."


if __name__ == "__main__":
    main()
