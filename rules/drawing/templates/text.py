"""Reads and writes the text `templates`. It is TOML with a box a line, so merges go by box."""

import json
import re
import tomllib
from functools import lru_cache
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.drawing.templates.model import FORMAT, Template, TemplateBox, Templates
from rules.fields import explain, shown
from rules.problems import Problem, Refused, quoted, suggestion
from rules.texts import TextSlot

MAX_CHARACTERS = 100_000
MAX_PROBLEMS = 20
# The memory that tomllib takes grows with the square of a key's parts.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){12}""")
_NAME = "templates"


@lru_cache(16)
def read_templates(text: str) -> Templates:
    """Raises Refused, with the line of each mistake."""
    if long_key := _LONG_KEY.search(text):
        raise _refusal("A name has too many dots.", text.count("\n", 0, long_key.start()) + 1)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, str(error)) from None
    except (RecursionError, ValueError):
        raise _refusal("It is nested too deeply, or holds too long a number.") from None
    if (version := data.get("format", FORMAT)) != FORMAT:
        raise _refusal(f"This Playbench reads templates of format {FORMAT}, not {shown(version)}.")
    return checked_templates(data, text)


def checked_templates(data: Any, text: str = "") -> Templates:
    """Checks templates that come as plain data. `text` is where they were read from."""
    try:
        return Templates.model_validate(data)
    except ValidationError as error:
        raise Refused(*(_problem(each, text) for each in error.errors()[:MAX_PROBLEMS])) from None


def _refusal(message: str, line: int = 0) -> Refused:
    return Refused(Problem(message, text=_NAME, line=line))


def _not_toml(text: str, error: str) -> Refused:
    cause, _, place = error.rpartition(" (at ")
    lines = text.split("\n")
    line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    curly = re.search("[“”„‘’\xa0]", lines[line - 1])
    hint = " Type plain quotation marks and spaces there." if curly else ""
    return _refusal(f"This is not TOML: {cause[:200]}.{hint}", line)


def _problem(error: ErrorDetails, text: str) -> Problem:
    place = error["loc"]
    model: type[BaseModel] = Templates
    where, field = "", str(place[0]) if place else ""
    if field in ("fronts", "backs") and place[2:]:
        model, field, where = Template, str(place[2]), f"In {quoted(str(place[1]))}, "
        if field == "boxes" and place[4:]:
            model, field, where = TemplateBox, str(place[4]), f"{where}box {int(place[3]) + 1}, "
    if error["type"] in ("model_type", "dict_type"):
        message = "This must be a table of names and values."
    elif error["type"] == "literal_error":
        choices = filter(None, get_args(model.model_fields[field].annotation))
        typed = shown(error["input"])
        message = f"{typed} is not known. {suggestion(typed[1:-1], choices)}"
    else:
        # Quoting a whole list of boxes would say nothing.
        typed = field if isinstance(error["input"], list | tuple | dict) else error["input"]
        message = explain(model, {**error, "loc": (field,), "input": typed})
    return Problem(f"{where}{quoted(field)}: {message}", text=_NAME, line=line_of(text, place))


def line_of(text: str, place: tuple[int | str, ...]) -> int:
    """Finds a path such as ("fronts", "Card", "boxes", 2, "x"), or the nearest line above it."""
    lines, found = text.split("\n"), 0
    for part in place:
        key = r"""\bkind["']? *=""" if isinstance(part, int) else _key_pattern(part)
        later = (at for at in range(max(found - 1, 0), len(lines)) if _has(lines[at], key))
        for _ in range(part if isinstance(part, int) else 0):
            next(later, None)
        found = next(later, found - 1) + 1
    return found


def _key_pattern(key: str) -> str:
    return rf"""(?:^|[\[{{,.]) *+["']?{re.escape(key)}["']? *+[=.\]]"""


def _has(line: str, pattern: str) -> bool:
    return not line.lstrip().startswith("#") and bool(re.search(pattern, line))


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_value(each)}' for key, each in value.items())} }}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, float):
        return f"{round(value, 2) or value:g}"
    # TOML's strings are JSON's, but for one control character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def write_templates(templates: Templates) -> str:
    data = templates.model_dump(exclude_defaults=True)
    tables: dict[str, Any] = {name: data[name] for name in ("icons", "colors") if name in data}
    for side in ("fronts", "backs"):
        tables |= {f"{side}.{_key(name)}": each for name, each in data.get(side, {}).items()}
    lines = [f"format = {FORMAT}"]
    for heading, table in tables.items():
        lines += ["", f"[{heading}]"]
        for key, value in table.items():
            if key == "boxes" and isinstance(value, tuple):
                lines += ["boxes = [", *(f"  {_value(box)}," for box in value), "]"]
            else:
                lines.append(f"{_key(key)} = {_value(value)}")
    return "\n".join(lines) if tables else ""


TEMPLATES = TextSlot(
    _NAME,
    "Card templates",
    MAX_CHARACTERS,
    "",
    "How the cards look. Left empty, they have the plain face.",
    optional=True,
    read=read_templates,
)
