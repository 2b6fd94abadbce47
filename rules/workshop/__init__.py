"""The Workshop: games whose rules are a text in the version."""
