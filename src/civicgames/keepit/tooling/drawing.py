"""The table as a picture."""

from collections.abc import Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, joined, sentences
from civicgames.core.pictures.parts import Grid, Line, Panel, Part, Tile, Tiles, who
from civicgames.core.pictures.results import outcome_panel
from civicgames.keepit.business import Deed, Question, Window
from civicgames.keepit.cards import Pack
from civicgames.keepit.laws.statutes import Statute, find
from civicgames.keepit.laws.wording import name_of, title
from civicgames.keepit.scoring import QUIET_ROUNDS
from civicgames.keepit.state import Phase
from civicgames.keepit.tooling.previews import preview
from civicgames.keepit.tooling.words import motions
from civicgames.keepit.tooling.words.captions import CAPTIONS
from civicgames.keepit.tooling.words.explanations import readings
from civicgames.keepit.tooling.words.labels import label
from civicgames.keepit.tooling.words.prompts import prompt
from civicgames.keepit.view import View

say = Phrasebook("keepit")

_ALWAYS_SHOWN = ("threshold", "ballot", "actions", "succession")
_DEEDS = {
    Deed.PRESENT: say("presenting a card"),
    Deed.FLIP: say("flipping a law"),
    Deed.REDRAW: say("redrawing"),
}


def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The question and the seat's cards first; then the players, the laws and the constitution."""
    laws = Tiles(
        [_law(view, law, names) for law in sorted(view.laws, key=lambda law: law.owner)],
        empty=say("No law is in play."),
    )
    table = [
        Panel(say("Players"), list(_players(view, names)), wide=True),
        Panel(say("Laws in play"), [laws], wide=True),
        Panel(say("Constitution"), [_constitution(view)], wide=True),
    ]
    if view.outcome:
        titles = {law.card: name_of(law.card, view.pack) for law in view.laws}
        result = outcome_panel(view.outcome, names, titles, CAPTIONS)
        return [result, *table, *_debrief(view), *_own_cards(view, names), *_open(view, names)]
    term = say("Term {term}: {player} is President", term=view.term, player=names[view.president])
    floor = Panel(term, list(_floor(view, names)), wide=True)
    return [floor, *_own_cards(view, names), *table, *_open(view, names)]


def _floor(view: View, names: Sequence[str]) -> Iterator[Part]:
    pack, bill, motion = view.pack, view.bill, view.motion
    yield Line(prompt(view, names), strong=True)
    if tiles := list(_before_the_table(view, names)):
        yield Tiles(tiles)
    if motion:
        yield motions.votes_needed(motion)
        others = [each for each in motion.influences if each.seat != view.seat]
        yield from (motions.influence(each, pack, names) for each in others)
    elif bill and bill.barred and view.constitution.president_picks_voters:
        yield say("Barred: {players}.", players=all_of(names[seat] for seat in bill.barred))
    if bill and not (motion and motion.influences):
        yield from (motions.influence(each, pack, names) for each in bill.disqualified)
    if view.committed:
        known = {choice.seat: label(choice, pack, names) for choice in view.choices}
        rows = [[names[seat], known.get(seat, say("Not shown"))] for seat in view.committed]
        yield Grid([say("Has chosen"), say("Choice")], rows)
    elif bill and view.window is not Window.AFTER_VOTE:
        minutes = say.plural(
            "Suggested debate: {count} minute.",
            "Suggested debate: {count} minutes.",
            view.debate_minutes,
        )
        yield Line(minutes, faded=True)
    if view.actions_taken:
        deeds = joined(", ", (_DEEDS[deed] for deed in view.actions_taken))
        yield Line(say("Actions this term: {actions}.", actions=deeds), faded=True)


def _before_the_table(view: View, names: Sequence[str]) -> Iterator[Tile]:
    """The cards that are being decided, the most pressing first."""
    motion, claim = view.motion, view.claim
    if motion and motion.question in (Question.FLIP, Question.ACCUSATION):
        yield _law(view, find(motion.card, view.laws), names)
    if view.phase is Phase.ACCUSATIONS:
        yield from (_law(view, find(law, view.laws), names) for law in view.constitution.table_laws)
    if claim and claim.card:
        yield _card(view.pack, claim.card)
    for pending in [each for each in (view.enactment, view.bill) if each]:
        origin = Line(say("From {player}", player=names[pending.owner]), faded=True)
        yield _card(view.pack, pending.card, [*_warnings(view, pending.card), origin])


def _warnings(view: View, card: str) -> Iterator[Line]:
    """The laws that a card would turn facedown."""
    law = view.pack.law(card)
    for reading in range(len(law.settings)):
        if beaten := preview(view, card, reading).facedown:
            laws = all_of(title(each, view.pack) for each in beaten)
            if law.readings:
                text = say(
                    "Reading {number} would turn {laws} facedown.", number=reading + 1, laws=laws
                )
            else:
                text = say("It would turn {laws} facedown.", laws=laws)
            yield Line(text, strong=True)


def _card(pack: Pack, card: str, notes: Sequence[Line] = ()) -> Tile:
    law = pack.law(card)
    return Tile(name_of(card, pack), [law.text, *readings(law), *_kind(pack, card), *notes])


def _kind(pack: Pack, card: str) -> Iterator[Line]:
    if all("table_laws" in settings for settings in pack.law(card).settings):
        yield Line(say("Table law: whoever breaks it can be accused."), faded=True)


def _law(view: View, law: Statute, names: Sequence[str]) -> Tile:
    card, owner = view.pack.law(law.card), names[law.owner]
    lines: list[Line | str] = [card.text]
    if card.readings:
        lines.append(say("It is read as: {text}", text=card.readings[law.reading].text))
    if law.faceup:
        lines += _kind(view.pack, law.card)
        place = say("Faceup in front of {player}", player=owner)
    else:
        place = say("Facedown in front of {player}, so not in force", player=owner)
    lines.append(Line(place, faded=True))
    return Tile(name_of(law.card, view.pack), lines, faded=not law.faceup)


def _own_cards(view: View, names: Sequence[str]) -> list[Panel]:
    """The hand comes first, unless the President is choosing among handed-in cards."""
    hand, handed_in = [*_hand(view)], [*_handed_in(view, names)]
    presenting = view.phase is Phase.TERM and view.seat == view.president
    return handed_in + hand if presenting else hand + handed_in


def _handed_in(view: View, names: Sequence[str]) -> Iterator[Panel]:
    pack = view.pack
    handed = [
        _card(pack, card, [Line(say("From {player}", player=names[giver]), faded=True)])
        for giver, card in enumerate(view.handed_in)
        if card
    ]
    if view.givers:
        givers = all_of(names[seat] for seat in view.givers)
        unseen = say("The President has cards from {players}.", players=givers)
        yield Panel(say("Handed in"), [Tiles(handed, empty=unseen)], wide=True)


def _hand(view: View) -> Iterator[Panel]:
    if view.seat is not None:
        hand = Tiles([_card(view.pack, card) for card in view.hand], empty=say("No cards"))
        yield Panel(say("Your hand"), [hand], wide=True)


def _players(view: View, names: Sequence[str]) -> Iterator[Part]:
    headers = [say("Player"), say("Score"), say("Cards"), say("Terms")]
    rows = [
        [who(seat, view.seat, names, view.to_act), view.scores[seat], view.hand_sizes[seat], terms]
        + [view.point_cards[seat]] * view.rules.variant
        for seat, terms in enumerate(view.terms_served)
    ]
    yield Grid(headers + [say("Point cards")] * view.rules.variant, rows)
    if view.to_act:
        yield Line(say("▸ marks a player whom the game is waiting for."), faded=True)
    if view.law_limit is None:
        goal = say("The game ends when someone has three points.")
    else:
        goal = say(
            "Laws passed: {passed} of {limit}.", passed=view.laws_passed, limit=view.law_limit
        )
    yield sentences(goal, say("Cards left to draw: {cards}.", cards=view.draw_pile))
    if view.quiet_terms > view.players:
        yield say(
            "Terms with no card presented or drawn: {terms}. The game ends after {limit}.",
            terms=view.quiet_terms,
            limit=QUIET_ROUNDS * view.players,
        )
    for each in view.sanctions:
        yield say(
            "{player} broke {law}, and is punished until term {term} is over: {punishment}.",
            player=names[each.seat],
            law=title(each.law, view.pack),
            term=each.until,
            punishment=motions.PUNISHMENTS[each.punishment],
        )


def _constitution(view: View) -> Grid:
    rows: list[list[object]] = [
        [Line(each.text, strong=True), name_of(each.law, view.pack)]
        if each.law
        else [each.text, Line(say("Base rules"), faded=True)]
        for each in view.constitution.articles(view.pack)
        if each.law or each.clause in _ALWAYS_SHOWN
    ]
    return Grid([say("Rule in force"), say("Comes from")], rows)


def _open(view: View, names: Sequence[str]) -> Iterator[Panel]:
    if view.open_hands:
        rows = [
            [name, joined(", ", (name_of(card, view.pack) for card in hand)) or say("No cards")]
            for name, hand in zip(names, view.open_hands, strict=True)
        ]
        yield Panel(say("Open hands"), [Grid([say("Player"), say("Cards")], rows)], wide=True)


def _debrief(view: View) -> Iterator[Panel]:
    laws = [view.pack.law(each.card) for each in view.laws]
    if tiles := [Tile(law.name, [law.background]) for law in laws if law.background]:
        yield Panel(say("Behind these laws"), [Tiles(tiles)], wide=True)
