"""Rules of every revision of the language play as they did when it was released."""

import ast
import json
import os
import subprocess
import sys
from collections import defaultdict

import pytest

from rules.workshop.compiler.attributes import ATTRIBUTES, PLAIN
from rules.workshop.compiler.choices import CHOICES, MENUS, OPTIONS
from rules.workshop.compiler.library import FUNCTIONS
from rules.workshop.compiler.methods import METHODS
from rules.workshop.compiler.turns import COURSES
from rules.workshop.language.declarations import DECLARATIONS
from rules.workshop.machine.limits import REVISION
from tests.rules.workshop.revisions import recording
from tests.rules.workshop.revisions.recording import FOLDERS, differences, file_of, ruleset_of


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_recorded_games_replay(folder):
    recorded = json.loads(file_of(folder).read_text("utf-8"))
    assert recorded["sources"] == recording.sources_of(folder), "These files must never change."
    assert all(game["result"] for game in recorded["games"])
    assert differences(folder) == []


def test_they_replay_without_the_compiled_engine():
    command = [sys.executable, "-m", recording.__name__, "--check"]
    out = subprocess.check_output(command, env=os.environ | {"PLAYBENCH_PURE": "1"}, text=True)
    assert out.splitlines() == [f"{folder.name} is the same" for folder in FOLDERS]


@pytest.mark.parametrize(
    ("old", "new"),
    [("{a // b}", "{int(a / b + 0.5)}"), ("-= 0.25", "-= 0.5"), ("roll(20)", "roll(19)")],
)
def test_another_meaning_would_be_noticed(old, new):
    [folder] = [each for each in FOLDERS if each.name == "values"]
    ruleset = ruleset_of(folder)
    assert differences(
        folder, ruleset.changed(texts={"rules": ruleset.texts["rules"].replace(old, new)})
    )


def trees(text):
    """Yields the text's tree, and those of the values in its labels."""
    yield (tree := ast.parse(text))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and "{" in node.value:
            yield ast.parse(f"f{node.value.replace('{}', '')!r}")


def test_the_texts_use_every_word_and_each_of_its_parameters():
    names, calls = set(), defaultdict(list)
    for folder in (each for each in FOLDERS if each.parent.name == str(REVISION)):
        for tree in trees((folder / "game.rules").read_text("utf-8")):
            for node in ast.walk(tree):
                names.add(getattr(node, "attr", None))
                if isinstance(node, ast.Call):
                    calls[getattr(node.func, "attr", None) or node.func.id].append(node)
    attributes = {name for _, name in PLAIN}.union(*ATTRIBUTES.values())
    unused = sorted(attributes - names)
    for words in (DECLARATIONS, FUNCTIONS, CHOICES, MENUS, OPTIONS, COURSES, *METHODS.values()):
        for name, word in words.items():
            unused += [] if calls[name] else [name]
            for place, each in enumerate(word.parameters):
                in_order = each.kind is each.POSITIONAL_OR_KEYWORD
                if (in_order or each.kind is each.KEYWORD_ONLY) and not any(
                    (in_order and place < len(call.args))
                    or each.name in [keyword.arg for keyword in call.keywords]
                    for call in calls[name]
                ):
                    unused.append(f"{name}({each.name}=…)")
    assert not unused, f"Add a folder that uses these, and record it: {unused}"
