"""Rules that are not saved yet: the child processes that read them, and what those do."""
