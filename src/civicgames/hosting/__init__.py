"""One table for every frontend: who sits where, what each seat is sent, and when computers act."""

from civicgames.hosting.screens import Screen
from civicgames.hosting.seating import Player
from civicgames.hosting.table import Table

__all__ = ["Player", "Screen", "Table"]
