"""Designers' own bots: lists of preferences, and Python functions. See docs/strategies.md."""
