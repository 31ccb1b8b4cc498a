"""What the engine makes of the laws that a user wrote, whatever their text says."""

from collections.abc import Iterator

from civicgames.keepit.cards import Law, Pack, default_pack
from civicgames.keepit.tooling.sheet import rules_set


def own_cards(pack: Pack) -> Iterator[str]:
    """The table laws among the new or changed laws, and then what each of the others does."""
    own = [law for law in pack.laws if law not in default_pack().laws]
    table_laws = [law for law in own if all(set(it) == {"table_laws"} for it in law.settings)]
    if table_laws:
        yield "Table laws, which change no rule of the engine. Players uphold them by accusation:"
        yield from (f"  {pack.title('laws', law.id)}" for law in table_laws)
    if others := [law for law in own if law not in table_laws]:
        yield "Laws with effects:"
        yield from (line for law in others for line in _effects(law, pack))


def _effects(law: Law, pack: Pack) -> Iterator[str]:
    for number, settings in enumerate(law.settings, 1):
        reading = f", reading {number}" if law.readings else ""
        yield f"  {pack.title('laws', law.id)}{reading}: {' '.join(rules_set(settings))}"
