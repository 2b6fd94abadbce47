"""What logs and reports call a card that has no name. `columns.printed_name` hides it."""

import re
from collections.abc import Sequence

_LONGEST = 30


def stand_in(cells: Sequence[tuple[str, str]], number: int) -> str:
    """Takes the card's first words, else its numbers and labels, else its picture's name.

    Each of `cells` is a role and a text.
    """
    texts = [cell for role, cell in cells if role == "text" and cell]
    figures = [c for role, c in cells if role in ("color", "label", "number") and c[:1] not in "#"]
    files = [re.split("[#?]", cell)[0] for role, cell in cells if role == "art" and cell]
    stems = [
        re.sub(r"\.\w+$", "", re.split(r"[/\\]", each)[-1]).replace("_", " ") for each in files
    ]
    source = " ".join(texts[:1] or figures[:3] or stems[:1])[:300]
    text = " ".join(re.sub(r"<[^<>]*>|[*{}\[\]‹›]", " ", source).split()) or f"Card {number}"
    return f"‹{text if len(text) <= _LONGEST else text[: _LONGEST - 1].rstrip() + '…'}›"
