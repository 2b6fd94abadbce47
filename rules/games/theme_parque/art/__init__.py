"""The pictures on the dominoes."""
