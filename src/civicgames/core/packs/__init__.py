"""Packs of cards, once for all games: their `base` classes, and how a pack file is read."""
