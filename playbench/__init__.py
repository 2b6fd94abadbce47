"""Playbench."""
