"""Colours rules for a page that only shows them. css/code.css has the classes."""

import re
from functools import cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rules.workshop.editing.vocabulary import vocabulary

# A text that is never closed runs to the end, so that nothing is matched twice.
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
    | (?P<string>\"\"\"[\s\S]*?(?:\"\"\"|\Z) | '''[\s\S]*?(?:'''|\Z)
        | "(?:\\.|[^"\n])*"? | '(?:\\.|[^'\n])*'?)
    | (?P<constant>\d[\d.]*)
    | (?P<entity>(?<=\bdef\ )\w+)
    | (?P<word>\.?\w+)
    | \s+ | .""",
    re.VERBOSE,
)


@cache
def _classes() -> dict[str, str]:
    """A function is listed with its bracket, since `hand` or `row` may also be a variable."""
    words = vocabulary()
    return {
        **{f"{each['name']}(": "support" for each in words["declarations"] + words["functions"]},
        **dict.fromkeys(words["types"], "storage"),
        **dict.fromkeys((*words["constants"], "me", "this"), "constant"),
        **dict.fromkeys(words["keywords"], "keyword"),
    }


def highlighted(text: str) -> list[SafeString]:
    """Returns the HTML of each line."""
    classes, lines = _classes(), [list[str]()]
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "word":
            kind = classes.get(token[0]) or classes.get(text[token.start() : token.end() + 1])
        for place, part in enumerate(escape(token[0]).split("\n")):
            lines += [[]] * (place > 0)
            lines[-1].append(f'<span class="ace_{kind}">{part}</span>' if kind else part)
    return [mark_safe("".join(line)) for line in lines]
