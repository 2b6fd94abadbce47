"""The bot that learns a game by playing it against itself."""
