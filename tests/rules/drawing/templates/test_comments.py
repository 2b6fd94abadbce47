"""A designer's comments outlast the writing of templates."""

import random

from rules.drawing.templates.comments import with_comments_of
from rules.drawing.templates.text import read_templates, write_templates

BY_HAND = '''\
[colors]
"No. #1" = "#3366cc"
[fronts.Card]
title = 'name #'
[[fronts.Card.boxes]]
kind = "text"
shows = """Two \\"""
# lines"""
[[fronts.Card.boxes]]
kind = "shape"'''


def test_a_comment_stays_with_its_line():
    old = '[fronts.A]\nboxes = [\n  # Sky.\n  { kind = "shape" },  # Low.\n]\n# End.'
    new = 'format = 1\n\n[fronts.A]\nboxes = [\n  { kind = "shape", x = 5 },\n]'
    assert with_comments_of(old, new) == (
        "format = 1\n\n[fronts.A]\nboxes = [\n"
        '  # Sky.\n  { kind = "shape", x = 5 },  # Low.\n]\n# End.'
    )


def test_every_comment_is_kept_once_and_none_changes_the_templates():
    rng, written = random.Random(1), write_templates(read_templates(BY_HAND))
    assert with_comments_of(BY_HAND, written) == written
    for _ in range(100):
        lines, comments = BY_HAND.split("\n"), []
        # The seventh line ends within a string.
        for at in rng.sample([0, 1, 2, 3, 4, 5, 7, 8, 9], 4):
            comments.append(f"# <{at}> " + rng.choice(['"', "'''", "# =", '"""', "\\"]))
            lines[at] += rng.choice(" \n") + comments[-1]
        new = rng.choice([written, written.replace("Card", "Other"), ""])
        text = with_comments_of("\n".join(lines), new)
        assert read_templates(text) == read_templates(new)
        assert [text.count(comment) for comment in comments] == [1] * 4
