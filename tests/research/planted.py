"""Packs whose truth is known, for the tests and the benchmark of `playtest`."""

from attrs import evolve

from civicgames import eupg
from civicgames.eupg import Amendment, Direction, Opinion, Stance


def symmetric_pack():
    """EUPG, in which each party's cards are the last party's, moved on by one Action Plan."""
    standard = eupg.default_pack()
    amendments, opinions = [], []
    for number, party in enumerate(standard.ids("parties")):

        def stance(direction, offset, number=number):
            return Stance(direction, (number + offset) % 4 + 1)

        own = stance(Direction.SUPPORT, 0)
        amendments.append(Amendment(id=party, name=party.title(), party=party, stance=own))
        for offset, stances in enumerate(
            [
                (own,),
                (stance(Direction.SUPPORT, 1), stance(Direction.AGAINST, 2)),
                (stance(Direction.SUPPORT, 2), stance(Direction.SUPPORT, 3)),
                (stance(Direction.SUPPORT, 3), stance(Direction.AGAINST, 1)),
            ]
        ):
            card = f"{party}-{offset}"
            opinions.append(Opinion(id=card, name=card, party=party, stances=stances))
    return evolve(standard, id="symmetric", amendments=tuple(amendments), opinions=tuple(opinions))


def flawed_pack():
    """The same, but nobody else can back Ecology, and one of its opinions fits no amendment."""
    pack = symmetric_pack()
    backing = pack.amendment("ecology").stance
    opinions = [
        evolve(
            it,
            stances=tuple(
                Stance(Direction.AGAINST, s.plan) if s == backing else s for s in it.stances
            ),
        )
        if it.party != "ecology"
        else it
        for it in pack.opinions
    ]
    idle = Opinion(
        id="idle", name="Idle Talk", party="ecology", stances=(Stance(Direction.SUPPORT, 5),)
    )
    return evolve(pack, id="flawed", opinions=(*opinions, idle))
