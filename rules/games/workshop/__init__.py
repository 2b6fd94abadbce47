"""The Workshop as a game: its settings, sheets, cards and starters."""
