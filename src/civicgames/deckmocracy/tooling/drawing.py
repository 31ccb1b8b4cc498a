"""The table as a picture."""

from collections.abc import Collection, Iterator, Sequence

from civicgames.core.base.phrases import Phrasebook, all_of, joined
from civicgames.core.pictures.parts import Grid, Line, Panel, Part, Tile, Tiles, who
from civicgames.core.pictures.results import outcome_panel
from civicgames.core.pictures.sheet import faded
from civicgames.core.turns import clockwise
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.tooling.words.help import CAPTIONS
from civicgames.deckmocracy.tooling.words.moves import SUITS, face
from civicgames.deckmocracy.tooling.words.turn import objectives_with, prompt
from civicgames.deckmocracy.view import View

say = Phrasebook("deckmocracy")


def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The trick and the hand, then the objectives, the last trick, the players and a key."""
    if view.outcome:
        titles = {objective.id: objective.name for objective in view.pack.objectives}
        panels = [outcome_panel(view.outcome, names, titles, CAPTIONS)]
    else:
        panels = [Panel(say("Trick"), list(_in_play(view, names)))]
    if view.hand:
        hand = [_held(view, card) for card in view.hand]
        panels.append(Panel(say("Your hand"), [Tiles(hand, small=True)]))
    panels += _objectives(view, names)
    if last := view.last_trick:
        title = say("Last trick, won by {player}", player=names[last.seat])
        panels.append(Panel(title, [_trick(view, last.leader, last.cards, names)]))
    return [*panels, Panel(say("Players"), list(_players(view, names))), _key()]


def _in_play(view: View, names: Sequence[str]) -> Iterator[Part]:
    yield Line(prompt(view, names), strong=True)
    yield Line(say("Trump: {suit}", suit=SUITS[view.trump]), view.trump)
    if view.trick:
        yield _trick(view, view.leader, view.trick, names)


def _players(view: View, names: Sequence[str]) -> Iterator[Part]:
    rows = []
    for seat, side in enumerate(view.sides):
        team = [side + 1] if view.rules.teams else []
        player = who(seat, view.seat, names, view.to_act)
        rows.append([player, *team, view.hand_sizes[seat], view.cards_won[side]])
    team_heading = [say("Team")] if view.rules.teams else []
    yield Grid([say("Player"), *team_heading, say("In hand"), say("Cards won")], rows)
    yield Line(say("Trump card: {card}", card=face(view.trump_card, view.pack)), view.trump)
    if view.draw_pile:
        yield say.plural(
            "{count} card to draw, the trump card last.",
            "{count} cards to draw, the trump card last.",
            view.draw_pile,
        )
    elif view.trump_holder is not None:
        yield say("{player} holds the trump card.", player=names[view.trump_holder])


def _trick(view: View, leader: int, cards: Sequence[str], names: Sequence[str]) -> Tiles:
    plays = zip(clockwise(leader, view.players), cards, strict=False)
    return Tiles([_concept(view.pack, card, [names[seat]]) for seat, card in plays], small=True)


def _held(view: View, card: str) -> Tile:
    notes = [say("trump")] if view.pack.concept(card).suit is view.trump else []
    if count := len(objectives_with(view, card)):
        notes.append(say.plural("on {count} objective", "on {count} objectives", count))
    return _concept(view.pack, card, notes)


def _concept(pack: Pack, card: str, notes: Sequence[str]) -> Tile:
    concept = pack.concept(card)
    lines = [Line(note, faded=True) for note in notes]
    return Tile(concept.name, lines, str(concept.value), concept.suit)


def _objectives(view: View, names: Sequence[str]) -> Iterator[Panel]:
    progress = {each.objective: each.won for each in view.progress}
    groups = [(say("Your secret objectives"), view.secret_objectives)]
    groups.append((say("Open objectives"), view.open_objectives))
    for side, cards in enumerate(view.revealed_objectives or ()):
        if cards != view.secret_objectives:
            owners = all_of(
                name for name, own in zip(names, view.sides, strict=True) if own == side
            )
            groups.append((say("Secret objectives of {players}", players=owners), cards))
    for title, cards in groups:
        if cards:
            tiles = [_objective(view.pack, card, progress.get(card)) for card in cards]
            yield Panel(title, [Tiles(tiles)], wide=True)


def _objective(pack: Pack, card: str, won: Collection[str] | None) -> Tile:
    objective = pack.objective(card)
    lines = []
    for concept in map(pack.concept, objective.concepts):
        has = concept.id in (won or ())
        lines.append(Line(joined(" ", [concept.name, "✓" * has]), concept.suit, strong=has))
    corner = "" if won is None else f"{len(won)}/{len(lines)}"
    return Tile(objective.name, [*lines, *faded(objective.why)], corner)


def _key() -> Panel:
    lines: list[Part] = [
        *(Line(name, suit) for suit, name in SUITS.items()),
        say("✓ marks a concept that you have won, and 2/5 means two of an objective's five."),
        say("▸ marks whose turn it is."),
    ]
    return Panel(say("Key"), lines)
