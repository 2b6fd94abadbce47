"""Vines, by Kate Killick."""
