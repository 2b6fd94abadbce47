"""Joins a program to its settings, cards and number of players, and lays out the first memory."""

from rules.workshop.linking.linked import Design, Linked, Placed
from rules.workshop.linking.linker import link

__all__ = ["Design", "Linked", "Placed", "link"]
