"""A user's compiled catalogue."""

from babel.messages import Catalog

from tests.locale.catalogues import compiled


def write_catalogue(path, language, *messages):
    """Each message is its context, its English and its translation."""
    catalogue = Catalog(language)
    for context, english, translation in messages:
        catalogue.add(english, translation, context=context)
    path.write_bytes(compiled(catalogue))
    return str(path)
