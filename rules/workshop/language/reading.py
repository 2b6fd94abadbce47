"""Reads the top level of a rules text into its outline."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from rules.problems import Problem, Refused
from rules.workshop.language import kinds
from rules.workshop.language.constants import evaluate
from rules.workshop.language.declarations import DECLARATIONS, variable
from rules.workshop.language.declaring import Reading
from rules.workshop.language.mistakes import TEXT, Mistake, likely, written
from rules.workshop.language.outline import (
    SHAPES,
    STANDARD_COLUMNS,
    TABLE,
    Outline,
    Part,
    SheetOutline,
)
from rules.workshop.language.parsing import parse
from rules.workshop.language.sheets import add_column, check_triggers, in_words, sheet_name
from rules.workshop.machine import limits
from rules.workshop.machine.layout import SECRET_SIZE

MAX_PROBLEMS = 20
MAX_NAME = 40
# What a record has of itself, which a class may therefore not declare.
BUILT_IN = {
    TABLE: ("box", "me", "this", *kinds.TYPE_WORDS),
    "Player": ("next", "previous", "others", "seat", "team", "out"),
    "Team": ("players", "others"),
    "Card": ("zone", "owner", "cell", "rotation", "face_down", "move_to", "flip"),
    "Cell": ("x", "y", "neighbours", "neighbors", "step", "line", "distance", "direction_to"),
}
_ENDLESS = re.compile(r"while True:|finish\(.+|for \w+ in (turns|rounds)\((starting=\w+)?\):")
_COUNTED = (
    ("setting", limits.MAX_SETTINGS, "settings"),
    ("metric", limits.MAX_METRICS, "metrics"),
)


class _Reader(Reading):
    def __init__(self, body: list[ast.stmt]) -> None:
        super().__init__()
        self.problems: list[Problem] = []
        self.taken: dict[tuple[str, str], int] = {}
        self.mentioned = {n.id for each in body for n in ast.walk(each) if isinstance(n, ast.Name)}

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.problems.append(TEXT.problem(mistake.line, mistake.message))

    def claim(self, owner: str, name: str, line: int) -> None:
        if name in BUILT_IN[owner]:
            raise Mistake(line, f'"{name}" is there already, so leave it out or rename it.')
        if (owner, name) in self.taken:
            raise Mistake(line, f'"{name}" is declared already, at line {self.taken[owner, name]}.')
        if name.startswith("_") or len(name) > MAX_NAME:
            raise Mistake(line, f"A name starts with a letter, and has up to {MAX_NAME} of them.")
        if len(self.taken) >= 2 * limits.MAX_DECLARED:
            raise Mistake(line, f"Rules may declare at most {2 * limits.MAX_DECLARED} names.")
        self.taken[owner, name] = line

    def declare(self, owner: str, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                self.claim(owner, name, node.lineno)
                self._add(Part(name, node.lineno, owner, "variable"), value)
            case ast.FunctionDef(name=name) if owner == TABLE:
                self.claim(owner, name, node.lineno)
                self.outline.functions[name] = node
            case ast.Assert(test=test, msg=why) if owner == TABLE:
                evaluate(test, self.known | {name: [None] for name in self.outline.sheets})
                said = self.value(why, str, "a text") if why else f"{written(test)} is not true."
                self.outline.requirements.append((test, said))
            case ast.FunctionDef():
                raise Mistake(node, "A function belongs at the top level, outside any class.")
            case ast.AnnAssign():
                message = (
                    "Only a card's columns are written with a colon. Write `coins = shown(0)`."
                )
                raise Mistake(node, message)
            case ast.Import() | ast.ImportFrom():
                raise Mistake(node, "Rules import nothing: all their words are there already.")
            case _:
                message = (
                    "Here, each line declares one name. What happens belongs in `def play():`."
                )
                raise Mistake(node, message)

    def _add(self, part: Part, value: ast.expr) -> None:
        word = (
            value.func.id
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Name)
            else ""
        )
        if word == "pawn" and getattr(value, "args", None):
            raise Mistake(value, "Write pawn() for one, and pawns(3) for several that are alike.")
        if word in DECLARATIONS and isinstance(value, ast.Call):
            part.kind = word
            if not DECLARATIONS[word].read(value, self, part):
                return
        elif word and word not in ("len", "range", "list", "min", "max"):
            hint = likely(word, DECLARATIONS, "Start with None, and set it in play().")
            raise Mistake(value, f"{word}() declares nothing.{hint}")
        elif part.name in ("players", "teams") and part.owner == TABLE:
            raise Mistake(value, "Write players = seats(2, 4), and teams = teams_of(2).")
        else:
            variable(self, part, value)
        if part.owner in ("Card", "Cell") and part.type.kind == "list":
            raise Mistake(value, f"A {part.owner.lower()}'s variable cannot hold a list.")
        outline = self.outline
        part.offset = outline.sizes[part.owner]
        outline.sizes[part.owner] += SECRET_SIZE if part.kind == "secret" else 1
        outline.parts.append(part)
        for kind, most, things in (*_COUNTED, ("", limits.MAX_DECLARED, "parts and variables")):
            if sum(kind in ("", each.kind) for each in outline.parts) == most + 1:
                raise Mistake(value, f"Rules may have at most {most} {things}.")

    def _sheet(self, node: ast.ClassDef) -> None:
        name = sheet_name(node.name, self.mentioned)
        self.claim(TABLE, name, node.lineno)
        sheets = self.outline.sheets
        if len(sheets) >= limits.MAX_SHEETS or not (name.isascii() and node.name[0].isupper()):
            message = (
                f"There may be {limits.MAX_SHEETS} sheets, named like Tile, in English letters."
            )
            raise Mistake(node, message)
        inherited = sheets["cards"].columns if "cards" in sheets else {}
        sheets[name] = sheet = SheetOutline(name, node.lineno, dict(inherited), in_words(node.name))
        self.types[node.name] = kinds.CARD
        # Columns come first, since `unprinted` names them.
        for each in sorted(node.body, key=lambda each: not isinstance(each, ast.AnnAssign)):
            with self.noting():
                match each:
                    case ast.AnnAssign(target=ast.Name(id=column)):
                        if not any(column in other.columns for other in sheets.values()):
                            self.claim("Card", column, each.lineno)
                        add_column(self, sheet, column, each)
                    case ast.Assign(targets=[ast.Name(id="shape")], value=value):
                        sheet.shape = getattr(value, "value", "")
                        if sheet.shape not in SHAPES:
                            raise Mistake(each, f"The shape is one of: {', '.join(SHAPES)}.")
                    case ast.Assign(targets=[ast.Name(id="unprinted")], value=value):
                        sheet.unprinted = tuple(self.value(value, list, "a list of columns"))
                        if odd := [str(n) for n in sheet.unprinted if n not in sheet.columns]:
                            hint = likely(odd[0], sheet.columns)
                            raise Mistake(each, f'No column "{odd[0]}" is declared.{hint}')
                    case ast.Assign(targets=[ast.Name(id=own)]) if own in STANDARD_COLUMNS:
                        raise Mistake(each, f'"{own}" is a column of every sheet. Rename this.')
        check_triggers(sheet)

    def _class(self, node: ast.ClassDef) -> None:
        owner = "Card" if is_sheet(node) else node.name
        if owner not in BUILT_IN or node.decorator_list or node.keywords:
            known = (
                "The classes are Player, Team, Cell, Card, and more sheets: `class Tile(Card):`."
            )
            raise Mistake(node, f'There is no class "{node.name}".{likely(owner, BUILT_IN, known)}')
        for each in node.body:
            name = ast.unparse(each.targets[0]) if isinstance(each, ast.Assign) else ""
            look = name in ("shape", "unprinted")
            if not (owner == "Card" and (look or isinstance(each, ast.AnnAssign))):
                with self.noting():
                    self.declare(owner, each)

    def read(self, body: list[ast.stmt]) -> None:
        # Zones and events may name sheets and one_ofs that stand further down.
        first = [node for node in body if _calls(node, ("one_of", "seats"))]
        for node in first:
            with self.noting():
                self.declare(TABLE, node)
        sheets = [node for node in body if isinstance(node, ast.ClassDef) and is_sheet(node)]
        for sheet in sorted(sheets, key=lambda node: node.name != "Card"):
            with self.noting():
                self._sheet(sheet)
        if not sheets and "cards" in self.mentioned and _uses_cards(body):
            self.taken[TABLE, "cards"] = 1
            self.outline.sheets["cards"] = SheetOutline("cards", 1)
        events = [node for node in body if _calls(node, ("event", "modifier"))]
        done = {*first, *events}
        for node in [*(node for node in body if node not in done), *events]:
            with self.noting():
                self._class(node) if isinstance(node, ast.ClassDef) else self.declare(TABLE, node)


def is_sheet(node: ast.ClassDef) -> bool:
    return node.name == "Card" or [ast.unparse(base) for base in node.bases] == ["Card"]


def _calls(node: ast.stmt, words: tuple[str, ...]) -> bool:
    call = node.value if isinstance(node, ast.Assign) else None
    return isinstance(call, ast.Call) and getattr(call.func, "id", "") in words


def _uses_cards(body: list[ast.stmt]) -> bool:
    """Whether a declaration names the sheet `cards`, which then needs no class."""
    declarations = [node for node in body if not isinstance(node, ast.FunctionDef)]
    return any(
        isinstance(node, ast.Name) and node.id == "cards" and isinstance(node.ctx, ast.Load)
        for each in declarations
        for node in ast.walk(each)
    )


def _finishes(outline: Outline) -> set[str]:
    nodes = (node for each in outline.functions.values() for node in ast.walk(each))
    return {ast.unparse(n) for n in nodes if getattr(getattr(n, "func", 0), "id", "") == "finish"}


def _may_draw(outline: Outline, calls: set[str]) -> bool:
    """Whether the rules name a draw or, having no score, may end without naming the winners."""
    if "finish(draw=True)" in calls:
        return True
    play = outline.functions["play"]
    last = ast.unparse(play.body[-1]).partition("\n")[0]
    never_ends = _ENDLESS.fullmatch(last)
    leaves = any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(play))
    return "score" not in outline.functions and ("finish()" in calls or leaves or not never_ends)


def _check_whole(reader: _Reader, body: list[ast.stmt]) -> None:
    outline = reader.outline
    if not outline.players[0]:
        raise Mistake(1, "Say how many may play, with a line such as `players = seats(2, 4)`.")
    if "play" not in outline.functions:
        hint = "The rules need `def play():`, which says what happens from the start to the end."
        raise Mistake(body[-1], hint)
    if not outline.teams and (parts := list(outline.parts_of("Team").values())):
        raise Mistake(parts[0].line, "class Team needs teams, such as `teams = teams_of(2)`.")
    for event in outline.events.values():
        if clash := [name for name in event.names if (TABLE, name) in reader.taken]:
            raise Mistake(event.line, f'"{clash[0]}" is a name of the top level. Rename one.')
    finishes = _finishes(outline)
    outline.draws = _may_draw(outline, finishes)
    outline.names_winners = "score" not in outline.functions or bool(finishes - {"finish()"})
    if outline.draws and (clash := [m.name for m in outline.metrics if m.name == "draws"]):
        message = 'The metric "draws" counts the games that end in a draw. Rename this one.'
        raise Mistake(reader.taken[TABLE, clash[0]], message)


@lru_cache(64)
def read_outline(text: str) -> Outline:
    """Returns what the rules declare, or raises Refused. Nobody may change the result."""
    try:
        if len(text) > limits.MAX_CHARACTERS:
            raise Mistake(1, f"Rules may have at most {limits.MAX_CHARACTERS:,} characters.")
        body = parse(text)
        reader = _Reader(body)
        reader.read(body)
        if not reader.problems:
            _check_whole(reader, body)
    except Mistake as mistake:
        raise Refused(TEXT.problem(mistake.line, mistake.message)) from None
    if reader.problems:
        raise Refused(*sorted(reader.problems, key=lambda each: each.line)[:MAX_PROBLEMS])
    reader.outline.summary = " ".join((ast.get_docstring(ast.Module(body, [])) or "").split())
    return reader.outline
