"""The games that ship with Playbench, a folder each."""
