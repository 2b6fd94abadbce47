"""The course of a Python game: its turns, choices and results, as the engine's State."""
