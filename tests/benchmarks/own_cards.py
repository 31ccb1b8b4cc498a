"""How many of ten added cards a game of four heuristic bots sees, dealt first or not."""

from statistics import mean

from attrs import evolve

from civicgames import GAMES, own_cards_first, to_data
from civicgames.core import Source
from civicgames.hosting import Player, Table

GAMES_PLAYED = 100
ADDED_TO = {"keepit": "laws", "ontheboard": "laws", "deckmocracy": "objectives"}


def with_copies(pack, cards, count):
    """The pack with renamed copies of some cards from all over one list, as `own-0` and so on."""
    shipped = getattr(pack, cards)
    models = [shipped[number * len(shipped) // count] for number in range(count)]
    added = [
        evolve(card, id=f"own-{number}", name=f"Own {number}", source=Source.CUSTOM)
        for number, card in enumerate(models)
    ]
    return evolve(pack, id="own", **{cards: (*shipped, *added)})


def seen(game, pack, seed, first):
    """How many added cards the whole table saw: in an event, or face up at the start or the end."""
    deal = own_cards_first(game, 4, pack, seed=seed) if first else None
    players = [Player(name, "heuristic") for name in "ABCD"]
    table = Table.start(game, players, seed=seed, deal=deal, pack=pack)
    while later := table.advance():
        table = later
    match = table.match
    public = str([to_data(it) for it in (*match.events, match.at(0).view(None), match.view(None))])
    return sum(f"'own-{number}'" in public for number in range(10))


def main():
    for name, cards in ADDED_TO.items():
        game = GAMES[name]
        pack = with_copies(game.default_pack(), cards, 10)
        for first in (False, True):
            counts = [seen(game, pack, seed, first) for seed in range(GAMES_PLAYED)]
            how = "dealt first" if first else "shuffled in"
            print(f"{name}, {how}: {mean(counts):.1f} {cards}, {min(counts)} to {max(counts)}")


if __name__ == "__main__":
    main()
