"""Tables for the tests of hosting."""

from random import Random

from civicgames import Deal, keepit, talk, to_data
from civicgames.hosting import Player, Table

NAMES = ["Ana", "Ben", "Cem", "Dee", "Eli", "Flo"]


def players(*bots):
    return [Player(name, bot) for name, bot in zip(NAMES, bots, strict=False)]


def people(count=4):
    return players(*[None] * count)


def settled(table):
    """The table once no computer is due."""
    while later := table.advance():
        table = later
    return table


def move(table, action):
    return table.receive(action.seat, {"action": to_data(action), "seen": table.match.cursor})


def say(table, remark):
    return table.receive(remark.seat, {"remark": to_data(remark)})


def play_on(table, moves=10**6, seed=0):
    """The table after its people have sent so many messages, or at its end."""
    rng = Random(seed)
    for _ in range(moves):
        table = settled(table)
        if not table.match.to_act:
            break
        seat = rng.choice(table.waiting_for)
        legal = table.match.legal_actions(seat)
        table = move(table, rng.choice(legal)) if legal else table.receive(seat, {"type": "ready"})
    return table


def voting(seated=None, **options):
    """Keep It, just after seat 0 has presented a card, and that card."""
    table = Table.start(keepit, people(), seed=1, deal=Deal(first=[0]), **options)
    table = move(table, table.match.legal_actions(0)[0])
    if seated:
        table = Table.from_match(table.match, seated)
    (card,) = talk.debated(keepit, table.match.view(None))
    return table, card
