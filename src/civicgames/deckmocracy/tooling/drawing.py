"""The table as a picture."""

from collections.abc import Collection, Iterator, Sequence

from civicgames.core.bases import picture
from civicgames.core.pictures.parts import Grid, Line, Panel, Part, Tile, Tiles, who
from civicgames.core.text import counted, listing
from civicgames.core.turns import clockwise
from civicgames.core.words.results import outcome_panel
from civicgames.deckmocracy.cards import Pack
from civicgames.deckmocracy.view import View


@picture.register
def draw(view: View, names: Sequence[str]) -> list[Panel]:
    """The players, the trick, the hand and the objectives."""
    panels = [Panel("Players", list(_players(view, names)))]
    if view.outcome:
        titles = {objective.id: objective.name for objective in view.pack.objectives}
        panels.insert(0, outcome_panel(view.outcome, names, titles))
    else:
        panels.append(Panel("Trick", [_trick(view, view.leader, view.trick, names)]))
    if last := view.last_trick:
        title = f"Last trick, won by {names[last.seat]}"
        panels.append(Panel(title, [_trick(view, last.leader, last.cards, names)]))
    if view.hand:
        hand = [_held(view, card) for card in view.hand]
        panels.append(Panel("Your hand", [Tiles(hand, small=True)]))
    return [*panels, *_objectives(view, names)]


def _players(view: View, names: Sequence[str]) -> Iterator[Part]:
    rows = []
    for seat, side in enumerate(view.sides):
        team = ["ABC"[side]] if view.rules.teams else []
        player = who(seat, view.seat, names, view.to_act)
        rows.append([player, *team, view.hand_sizes[seat], view.cards_won[side]])
    team_heading = ["Team"] if view.rules.teams else []
    yield Grid(["Player", *team_heading, "In hand", "Cards won"], rows)
    marker = view.pack.concept(view.trump_card)
    yield Line(f"Trump is {view.trump}: {marker.name} {marker.value}", view.trump, strong=True)
    if view.draw_pile:
        yield f"{counted(view.draw_pile, 'card')} to draw, the trump card last."
    elif view.trump_holder is not None:
        yield f"{names[view.trump_holder]} holds the trump card."


def _trick(view: View, leader: int, cards: Sequence[str], names: Sequence[str]) -> Tiles:
    plays = zip(clockwise(leader, view.players), cards, strict=False)
    tiles = [_concept(view.pack, card, [names[seat]]) for seat, card in plays]
    return Tiles(tiles, empty=f"{names[leader]} leads.", small=True)


def _held(view: View, card: str) -> Tile:
    is_trump = view.pack.concept(card).suit is view.trump
    return _concept(view.pack, card, ["trump"] if is_trump else [])


def _concept(pack: Pack, card: str, notes: Sequence[str]) -> Tile:
    concept = pack.concept(card)
    lines = [Line(note, faded=True) for note in notes]
    return Tile(concept.name, lines, str(concept.value), concept.suit)


def _objectives(view: View, names: Sequence[str]) -> Iterator[Panel]:
    progress = {each.objective: each.won for each in view.progress}
    groups = [("Your secret objectives", view.secret_objectives)]
    groups.append(("Open objectives", view.open_objectives))
    for side, cards in enumerate(view.revealed_objectives or ()):
        if cards != view.secret_objectives:
            owners = listing(
                name for name, own in zip(names, view.sides, strict=True) if own == side
            )
            groups.append((f"Secret objectives of {owners}", cards))
    for title, cards in groups:
        if cards:
            tiles = [_objective(view.pack, card, progress.get(card)) for card in cards]
            yield Panel(title, [Tiles(tiles)])


def _objective(pack: Pack, card: str, won: Collection[str] | None) -> Tile:
    objective = pack.objective(card)
    lines = []
    for concept in map(pack.concept, objective.concepts):
        has = concept.id in (won or ())
        lines.append(Line(f"{concept.name} ✓" if has else concept.name, concept.suit, strong=has))
    return Tile(objective.name, lines, "" if won is None else f"{len(won)}/{len(lines)}")
