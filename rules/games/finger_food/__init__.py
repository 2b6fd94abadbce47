"""Finger Food, by Pandaqi."""
