"""The pictures on the faces."""
