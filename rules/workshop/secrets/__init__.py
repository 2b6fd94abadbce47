"""Who knows what in a game of written rules, and new deals that fit it."""
