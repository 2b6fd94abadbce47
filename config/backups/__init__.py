"""Backs up and restores a site, on SQLite or PostgreSQL. docs/hosting.md has the format."""
