"""Not compiled, on purpose."""


def breathe() -> None:
    """Other threads and signal handlers get their turn only while Python's own code runs."""
