"""Finds lines of written rules that give a secret away, by playing twin games that look alike."""
