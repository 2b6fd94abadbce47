"""Bots play many games, on the command line or as a job, and the result becomes a report."""
