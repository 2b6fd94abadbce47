"""The cards' faces."""

from rules.faces import Face
from rules.games.shape_duel.settings import CHARACTERS, Character, DuelSettings
from rules.sheets.sheet import face_key, row_keys


def faces(settings: DuelSettings, characters: tuple[Character, ...]) -> list[Face]:
    keys = row_keys(row.name for row in characters)
    return [
        Face(face_key(CHARACTERS.name, key), row.name, row.copies * settings.siblings)
        for key, row in zip(keys, characters, strict=True)
    ]
