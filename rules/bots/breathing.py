"""Lets compiled bots yield to other threads. This module must stay uncompiled for that."""


def breathe() -> None:
    """Lets other threads and signal handlers run, which they can only in interpreted code."""
