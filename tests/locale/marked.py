"""Packs in which every text carries translations."""

import attrs

from civicgames.core.base.translations import Translated, text_fields


def with_translations(value, *codes):
    """A pack or a part of one, whose translation of each text is that text after `[code]`."""
    if isinstance(value, tuple):
        return tuple(with_translations(item, *codes) for item in value)
    if not isinstance(value, Translated):
        return value
    fields = attrs.asdict(value, recurse=False)
    texts = {name: fields[name] for name in text_fields(type(value)) if fields[name]}
    fields = {name: with_translations(item, *codes) for name, item in fields.items()}
    own = {code: {name: f"[{code}] {text}" for name, text in texts.items()} for code in codes}
    return attrs.evolve(value, **fields | {"translations": own})
