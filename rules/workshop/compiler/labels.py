"""Reads a label, such as "Play the {}" or f"{winner} takes the trick", into a site."""

import ast
import re

from rules.workshop.compiler.code import Given, Said, Site, Slot
from rules.workshop.compiler.writer import Writer
from rules.workshop.language import kinds
from rules.workshop.language.constants import checked
from rules.workshop.language.mistakes import Mistake
from rules.workshop.language.parsing import parse_value
from rules.workshop.machine.limits import MAX_LABEL_VALUES

_GAP = re.compile(r"\{([^{}]*)\}")
CHOSEN = ""


def _pieces(node: ast.expr) -> list[str | ast.expr | None]:
    """Splits a label into its texts and its values. None is the gap `{}`."""
    if isinstance(node, ast.JoinedStr):
        pieces: list[str | ast.expr | None] = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                if part.format_spec or part.conversion != -1:
                    raise Mistake(
                        node, "A label's {…} holds just a value, with no : or ! after it."
                    )
                for each in ast.walk(part.value):
                    each.lineno = node.lineno  # type: ignore[attr-defined]
                pieces.append(part.value)
            else:
                pieces += _pieces(ast.copy_location(part, node))
        return pieces
    if isinstance(node, ast.BinOp):
        raise Mistake(node, 'A label is one text, with its values inside it: "Gain {coins}".')
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        raise Mistake(node, 'Write the label here, in quotation marks: "Play {card}".')
    parts = _GAP.split(checked(node.value, node))
    if any(brace in text for text in parts[::2] for brace in "{}"):
        raise Mistake(node, "A { or a } in this label has no partner.")
    return [
        (parse_value(text, node.lineno) if text.strip() else None) if place % 2 else text
        for place, text in enumerate(parts)
    ]


def _said(w: Writer, node: ast.expr) -> Said:
    name = ast.unparse(node)
    if isinstance(node, ast.Attribute) and node.attr in w.unit.columns:
        # A column of a card is as secret as the card.
        owner = w.value(node.value)
        if owner.type == kinds.CARD:
            return Said(name, owner, node.attr)
        node = ast.copy_location(
            ast.Attribute(Given(owner, node, node.value), node.attr, ast.Load()), node
        )
    return Said(name, w.value(node))


def site_of(w: Writer, label: ast.expr, kind: str = "text", chosen: Slot | None = None) -> Site:
    """Works out the values of a label. Any `chosen` value comes first, and is always said."""
    said = [Said(CHOSEN, chosen)] if chosen else []
    template: list[str | int] = []
    with w.having(frozen="a label may change nothing"):
        for piece in _pieces(label):
            if isinstance(piece, ast.expr):
                template.append(len(said))
                said.append(_said(w, piece))
            elif piece is None and not chosen:
                raise Mistake(label, "Only choose() fills {}. Put a name inside it: {card}.")
            elif piece != "":
                template.append(0 if piece is None else piece)
    if chosen and 0 not in template:
        template += [" ", 0] if template else [0]
    if not template:
        raise Mistake(label, "A label cannot be empty.")
    if len(said) > MAX_LABEL_VALUES:
        raise Mistake(label, f"A label may say at most {MAX_LABEL_VALUES} values.")
    return Site(w.place, template, said, kind)
