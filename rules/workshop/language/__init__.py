"""Reads a rules text: its syntax, and what its top level declares."""
