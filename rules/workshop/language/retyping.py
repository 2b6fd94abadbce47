"""Undoes what word processors, web pages and phones make of the characters that were typed.

Only characters that cannot stand in rules are replaced, so sound rules stay as they are. The one
exception is a no-break space in a text, which nobody could tell from the space in a card's name.
"""

import re

_SIGNS = str.maketrans(
    {
        **dict.fromkeys([*map(chr, range(0x2000, 0x200B)), "\u202f", "\u205f"], " "),
        # It is as wide as two letters.
        "\u3000": "  ",
        # These are invisible.
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
        **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"),
        **{chr(ord(sign) + 0xFEE0): sign for sign in "()[],.:=<>+-*/%!"},
        "≤": "<=",
        "≥": ">=",
        "≠": "!=",
        "×": "*",
        "÷": "/",
    }
)
# Every opening mark starts a match, closed or not, so that no part of the rules is scanned often.
_PIECE = re.compile(
    r"""
      (?P<kept>
          \#.*
        | \\[\s\S]
        | "{3} (?: [^"\\] | \\[\s\S] | "(?!"") )* "{0,3}
        | '{3} (?: [^'\\] | \\[\s\S] | '(?!'') )* '{0,3}
        | " (?: [^"\\\n] | \\[\s\S] )* "
        | ' (?: [^'\\\n] | \\[\s\S] )* '
      )
    | [“”„«»"]{3} (?P<long> [\s\S]*? ) (?: (?P<long_end> [“”„«»"]{3} ) | \Z )
    | [“”„«»"] (?P<double> (?: [^“”«»"\\\n] | \\. )* ) [“”«»"]
    | [‘’‚'] (?P<single> (?: [^‘’'\\\n] | \\. | ’(?=\w) )* ) [‘’']
    | (?P<open> [“”„«»"‘’‚'] .* )
    | (?P<sign> [^\x00-\x7f] )
    """,
    re.VERBOSE,
)


def _retyped(piece: re.Match[str]) -> str:
    if piece["long"] is not None:
        return '"""' + piece["long"] + '"""' * bool(piece["long_end"])
    if piece["double"] is not None:
        return f'"{piece["double"]}"'
    if piece["single"] is not None:
        return f"'{piece['single']}'"
    if piece["open"]:
        return ("'" if piece[0][0] in "‘’‚'" else '"') + piece[0][1:]
    return piece["kept"] or piece["sign"].translate(_SIGNS)


def as_typed(text: str) -> str:
    """Returns the rules with plain quotation marks, spaces and signs, on the same lines."""
    return text if text.isascii() else _PIECE.sub(_retyped, text.replace("\u00a0", " "))
