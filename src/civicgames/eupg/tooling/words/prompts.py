"""What a party is asked, or whom it waits for."""

from collections.abc import Iterable, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, one_of, sentences
from civicgames.eupg.stances import sides
from civicgames.eupg.state import Phase
from civicgames.eupg.tooling.words.moves import team, title
from civicgames.eupg.view import View, seats_of

say = Phrasebook("eupg")


def prompt(view: View, names: Sequence[str]) -> str:
    """The party's question, with a warning if the seat answers it for others too."""
    if view.party is None or view.seat not in view.to_act:
        return sentences(_why_idle(view), _waiting(view, names))
    if view.phase is Phase.SELECTION:
        question = say(
            "Choose an amendment for your party, {party}, and an opinion that supports it.",
            party=view.pack.party(view.party).name,
        )
    else:
        question = say(
            "Place an opinion on {amendments}, or pass.",
            amendments=one_of(title(view.pack, each) for each in open_to(view, view.hand)),
        )
    partners = [names[seat] for seat in sorted(seats_of(view)[view.party]) if seat != view.seat]
    if not partners:
        return question
    warning = say(
        "Your move binds your whole party, so agree with {players} first.", players=all_of(partners)
    )
    return sentences(question, warning)


def open_to(view: View, opinions: Iterable[str]) -> list[str]:
    """The amendments on the table on which the viewer's party may place one of these opinions."""
    stances = {stance for card in opinions for stance in view.pack.opinion(card).stances}
    return [
        each.amendment
        for each in view.standings
        if all(placed.party != view.party for placed in each.support + each.opposition)
        and sides(stances, view.pack.amendment(each.amendment).stance)
    ]


def _why_idle(view: View) -> str:
    if view.selection is None:  # A spectator.
        return ""
    if view.phase is Phase.SELECTION:
        amendment = title(view.pack, view.selection.amendment)
        return say("Your party has chosen {amendment}.", amendment=amendment)
    if view.party in view.parties_passed:
        return say("Your party has passed.")
    return say("Your party has no opinion left that fits.")


def _waiting(view: View, names: Sequence[str]) -> str:
    parties = all_of(
        team(view.pack, party, seats, names)
        for party, seats in seats_of(view).items()
        if seats[0] in view.to_act
    )
    if view.phase is Phase.SELECTION:
        return say("Waiting for {parties} to choose an amendment.", parties=parties)
    return say("Waiting for {parties} to place an opinion or pass.", parties=parties)
