"""What a child answers when a draft is checked, and when new rules are vetted."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from rules.drafts.draft import Draft
from rules.drawing.face_data import write_face
from rules.drawing.printed import undrawable
from rules.drawing.templates.dressing import dressed_row
from rules.game import Game
from rules.problems import Problem, Refused
from rules.workshop.editing.form_shape import form_shape, is_workshop
from rules.workshop.editing.names import names_in

MAX_UNDRAWABLE = 5


def _declared(game: Game) -> dict[str, Any]:
    return {"form": form_shape(game), "names": names_in(game.rules)} if is_workshop(game) else {}


def check(draft: Draft) -> dict[str, Any]:
    """Compiles a draft. Without problems, the answer has the `data` that a version would store."""
    answer: dict[str, Any] = {"problems": [], "remarks": [], "form": None, "names": None}
    try:
        answer |= _declared(draft.game())
        ruleset = draft.ruleset()
    except Refused as refusal:
        return answer | {"problems": [asdict(problem) for problem in refusal.problems]}
    unseen = map(Problem, undrawable(ruleset)[:MAX_UNDRAWABLE])
    return answer | {
        "remarks": [asdict(each) for each in (*unseen, *ruleset.game.placed_remarks(ruleset))],
        "counts": ruleset.player_counts(),
        "players": ruleset.usual_players(),
        "data": ruleset.to_data(),
    }


def row_face(draft: Draft, sheet: str, place: int) -> str:
    """Returns the JSON of a row's face in its template, or "". The rules are not compiled."""
    ruleset = draft.unchecked()
    face = ruleset and dressed_row(ruleset, sheet, place)
    return write_face(face) if face else ""


def attempt(reading: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    """Drops what was read: to send it back would make the web process read it too."""
    reading(*arguments)
