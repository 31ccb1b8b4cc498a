"""What the engine makes of the laws that a user wrote, whatever their text says."""

from collections.abc import Iterator

from civicgames.ontheboard.cards import Pack, shipped_packs
from civicgames.ontheboard.tooling.words.cards import in_favour, red_box


def own_cards(pack: Pack) -> Iterator[str]:
    """For each new or changed law, the parties that vote for it and what its red box does."""
    shipped = {law for each in shipped_packs() for law in each.laws}
    if own := [law for law in pack.laws if law not in shipped]:
        yield "Laws:"
    for law in own:
        boxes = " ".join(red_box(each, pack) for each in law.conditions) or "It has no red box."
        yield f"  {pack.title('laws', law.id)}: {in_favour(law.parties, pack)} {boxes}"
