"""The table as a picture."""

from collections.abc import Iterator, Sequence

from civicgames.core.bases import picture
from civicgames.core.pictures.parts import Grid, Line, Panel, Part, Tile, Tiles, who
from civicgames.core.text import counted, listing
from civicgames.core.words.results import outcome_panel
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.previews import preview
from civicgames.keepit.scoring import QUIET_ROUNDS, WINNING_POINTS
from civicgames.keepit.state import AWAITED
from civicgames.keepit.tooling import words
from civicgames.keepit.view import View

_ALWAYS_SHOWN = ("threshold", "ballot", "actions", "succession")


@picture.register
def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The players, the floor, the constitution, the laws, the hands, and at the end a debrief."""
    panels = [Panel("Players", list(_players(view, names)))]
    if view.outcome:
        titles = {law.card: view.pack.law(law.card).name for law in view.laws}
        panels.insert(0, outcome_panel(view.outcome, names, titles))
    else:
        title = f"Term {view.term}: {names[view.president]} is President"
        panels.append(Panel(title, list(_floor(view, names))))
    panels.append(Panel("Constitution", [_constitution(view)], wide=True))
    panels.append(Panel("Laws in play", [_laws(view, names)], wide=True))
    return [*panels, *_hands(view, names), *_debrief(view)]


def _players(view: View, names: Sequence[str]) -> Iterator[Part]:
    rows = [
        [who(seat, view.seat, names, view.to_act), view.scores[seat], view.hand_sizes[seat], terms]
        + [view.point_cards[seat]] * view.rules.variant
        for seat, terms in enumerate(view.terms_served)
    ]
    yield Grid(["Player", "Score", "In hand", "Terms", *["Point cards"] * view.rules.variant], rows)
    if view.law_limit is None:
        goal = f"The game ends at {WINNING_POINTS} points."
    else:
        goal = f"{view.laws_passed} of {counted(view.law_limit, 'law')} passed."
    yield f"{goal} {counted(view.draw_pile, 'card')} to draw."
    if view.quiet_terms > view.players:
        yield f"Quiet terms: {view.quiet_terms} of {QUIET_ROUNDS * view.players} to a stalemate."
    for each in view.sanctions:
        what = f"{words.PUNISHMENTS[each.punishment]} until term {each.until} is over"
        yield f"{names[each.seat]} {what}, for breaking {words.title(each.law, view.pack)}."


def _floor(view: View, names: Sequence[str]) -> Iterator[Part]:
    pack = view.pack
    yield Line(f"Waiting for {AWAITED[view.phase]}.", strong=True)
    if view.actions_taken:
        yield f"Actions so far: {listing(view.actions_taken)}."
    if claim := view.claim:
        deed = words.POWERS[claim.power].format(words.title(claim.card, pack))
        yield f"{names[claim.seat]} owes {counted(claim.owed, 'card')} to {deed}."
    pending = [each for each in (view.bill, view.enactment) if each]
    if pending:
        yield Tiles([_proposal(view, each.card, names[each.owner]) for each in pending])
    if motion := view.motion:
        yield f"On {words.question(motion, pack, names)}: it needs {motion.threshold}."
        yield from (words.influence(one, pack, names) for one in motion.influences)
    elif view.bill and view.bill.barred and view.constitution.president_picks_voters:
        yield f"Barred: {listing(names[seat] for seat in view.bill.barred)}."
    if view.bill and not (motion and motion.influences):
        yield from (words.influence(one, pack, names) for one in view.bill.disqualified)
    if view.bill and not view.committed:
        yield Line(f"Suggested debate: {counted(view.debate_minutes, 'minute')}.", faded=True)
    known = {choice.seat: words.label(choice, pack, names) for choice in view.choices}
    if view.committed:
        rows = [[names[seat], known.get(seat, "Sealed")] for seat in view.committed]
        yield Grid(["Has chosen", "Choice"], rows)


def _proposal(view: View, card: str, owner: str) -> Tile:
    """A card before the table, with the laws that it would turn facedown."""
    law, notes = view.pack.law(card), []
    for reading in range(len(law.settings)):
        if beaten := preview(view, card, reading).facedown:
            subject = f"Reading {reading + 1}" if law.readings else "It"
            titles = listing(words.title(each, view.pack) for each in beaten)
            notes.append(Line(f"{subject} would turn {titles} facedown.", strong=True))
    return _card(view.pack, card, [*notes, Line(f"From {owner}", faded=True)])


def _card(pack: Pack, card: str, notes: Sequence[Line] = ()) -> Tile:
    law = pack.law(card)
    readings = [f"{number}. {each.text}" for number, each in enumerate(law.readings, 1)]
    return Tile(law.name, [law.text, *readings, *notes])


def _constitution(view: View) -> Grid:
    rows: list[list[object]] = [
        [Line(each.text, strong=True), view.pack.law(each.law).name]
        if each.law
        else [each.text, Line("Base rules", faded=True)]
        for each in view.constitution.articles(view.pack)
        if each.law or each.clause in _ALWAYS_SHOWN
    ]
    return Grid(["Rule in force", "From"], rows)


def _laws(view: View, names: Sequence[str]) -> Tiles:
    tiles = []
    for each in sorted(view.laws, key=lambda each: each.owner):
        law = view.pack.law(each.card)
        reading = [f"Read as: {law.readings[each.reading].text}"] if law.readings else []
        place = f"{'Faceup' if each.faceup else 'Facedown'} in front of {names[each.owner]}"
        lines: list[Line | str] = [law.text, *reading, Line(place, faded=True)]
        tiles.append(Tile(law.name, lines, faded=not each.faceup))
    return Tiles(tiles, empty="No law is in play.")


def _hands(view: View, names: Sequence[str]) -> Iterator[Panel]:
    pack = view.pack
    handed = [
        _card(pack, card, [Line(f"From {names[giver]}", faded=True)])
        for giver, card in enumerate(view.handed_in)
        if card
    ]
    if view.givers:
        unseen = f"The President has cards from {listing(names[s] for s in view.givers)}."
        yield Panel("Handed in", [Tiles(handed, empty=unseen)], wide=True)
    if view.hand:
        yield Panel("Your hand", [Tiles([_card(pack, card) for card in view.hand])], wide=True)
    if view.open_hands:
        rows = [
            [names[seat], ", ".join(pack.law(card).name for card in hand) or "No cards"]
            for seat, hand in enumerate(view.open_hands)
        ]
        yield Panel("Open hands", [Grid(["Player", "Cards"], rows)], wide=True)


def _debrief(view: View) -> Iterator[Panel]:
    laws = [view.pack.law(each.card) for each in view.laws] if view.outcome else []
    if tiles := [Tile(law.name, [law.background]) for law in laws if law.background]:
        yield Panel("Behind these laws", [Tiles(tiles)], wide=True)
