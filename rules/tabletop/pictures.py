"""The pictures of boards that lie in a Python game's folder."""


def picture_key(file: str) -> str:
    return f"board {file}"
