"""Checks the functions and cells of written rules, and turns them into the machine's code."""
