"""Designers, their variants, and the versions of those."""
