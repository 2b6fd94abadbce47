"""Carries a designer's comments over to templates that are written anew."""

import re
from difflib import SequenceMatcher

# A "#" in a string begins no comment. The text has been read as TOML, so every string ends.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\])*"|' r"'[^']*'|(#[^\n]*)",
    re.DOTALL,
)


def _parted(text: str) -> tuple[list[str], dict[int, list[str]], dict[int, str]]:
    """Returns the lines that hold values, and the comments above and after each, by its place."""
    comments, line, read = {}, 0, 0
    for match in _STRING_OR_COMMENT.finditer(text):
        if match[1]:
            line, read = line + text.count("\n", read, match.start()), match.start()
            comments[line] = match[1]
    lines: list[str] = []
    above: dict[int, list[str]] = {}
    after = {}
    for number, whole in enumerate(text.split("\n")):
        comment = comments.get(number, "")
        if values := whole.removesuffix(comment).strip():
            after[len(lines)] = comment
            lines.append(values)
        elif comment:
            above.setdefault(len(lines), []).append(whole)
    return lines, above, after


def with_comments_of(old: str, new: str) -> str:
    """Returns `new` with each comment of `old`, at its line or at what replaced that."""
    lines, above, after = _parted(old)
    if not (above or any(after.values())):
        return new
    written = [*new.split("\n"), ""]
    filled = [at for at, line in enumerate(written) if line] + [len(written) - 1]
    matcher = SequenceMatcher(None, lines, [written[at].strip() for at in filled[:-1]])
    goes_to = {len(lines): filled[-1]}
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        for step in range(end - start):
            goes_to[start + step] = filled[min(new_start + step, max(new_start, new_end - 1))]
    over: dict[int, list[str]] = {}
    for place, at in sorted(goes_to.items()):
        # What stood at the very top stays there, even if `format` is new.
        over.setdefault(at if place else 0, []).extend(above.get(place, ()))
        if after.get(place):
            written[at] += f"  {after[place]}"
    return "\n".join(
        each for at, line in enumerate(written) for each in (*over.get(at, ()), line)
    ).strip("\n")
