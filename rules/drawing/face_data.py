"""A face as JSON, so that one process can build it and another paint it."""

import json
from dataclasses import fields
from typing import Any

from rules.drawing import faces


def _tagged(part: Any) -> dict[str, list[Any]]:
    return {type(part).__name__: [getattr(part, field.name) for field in fields(part)]}


def _built(data: Any) -> Any:
    if isinstance(data, dict):
        ((kind, values),) = data.items()
        return getattr(faces, kind)(*map(_built, values))
    return tuple(map(_built, data)) if isinstance(data, list) else data


def write_face(face: faces.Face) -> str:
    return json.dumps(face, default=_tagged, separators=(",", ":"))


def read_face(text: str) -> faces.Face:
    face: faces.Face = _built(json.loads(text))
    return face
