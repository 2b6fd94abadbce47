import math
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from cards.paint import painting
from cards.paint.painting import fingerprint, paint
from rules.drawing.faces import (
    MAX_SIDE,
    Box,
    Clipped,
    Ellipse,
    Face,
    Figure,
    Linear,
    Outline,
    Polygon,
    Radial,
    Stroke,
    Text,
)

BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
ALL = Box(0, 0, 200, 200)


def face(*shapes):
    return Face("sample", "Sample", 1, (200, 200), shapes)


def picture(*shapes):
    return paint(face(*shapes)).image


def ink(image):
    return 1 - np.asarray(image.convert("L")) / 255


@pytest.mark.parametrize(
    ("form", "area"),
    [
        (Box(50, 70, 100, 60), 6000),
        (Box(50, 70, 100, 60, 30), 2400 + math.pi * 900),
        (Box(50, 70, 100, 60, 999), 2400 + math.pi * 900),
        (Ellipse((100, 100), 60, 60), math.pi * 3600),
        (Ellipse((100, 100), 80, 40, 30), math.pi * 3200),
        (Polygon(((100, 20), (180, 100), (100, 180), (20, 100))), 12800),
        (Stroke(((40, 20), (160, 180)), 30), 6000 + math.pi * 225),
    ],
)
def test_a_form_covers_its_true_area_in_its_true_place(form, area):
    covered = ink(picture(Figure((form,), "#000000")))
    assert covered.sum() == pytest.approx(area, rel=0.02)
    for axis in (0, 1):
        middle = np.average(np.arange(200) + 0.5, weights=covered.sum(axis))
        assert middle == pytest.approx(100, abs=0.3)


def test_an_ellipse_turns_clockwise():
    image = picture(Figure((Ellipse((100, 100), 90, 10, 45),), "#000000"))
    assert (image.getpixel((150, 150)), image.getpixel((150, 50))) == (BLACK, WHITE)


def test_edges_are_smooth():
    assert len(picture(Figure((Ellipse((100, 100), 60, 60),), "#000000")).getcolors()) > 10


@pytest.mark.parametrize(
    "form", [Box(300, 0, 9, 9), Box(9, 9, 0, 0), Box(50, 50, -9, 9), Polygon(()), Stroke((), 5)]
)
def test_an_empty_or_distant_form_paints_nothing(form):
    shapes = Figure((form,), "#000000"), Clipped((form,), (Figure((ALL,), "#000000"),))
    assert not ink(picture(*shapes)).any()


def test_translucent_forms_of_one_figure_do_not_darken_each_other():
    image = picture(Figure((Box(0, 0, 120, 200), Box(80, 0, 120, 200)), "#00000080"))
    assert image.getcolors() == [(40000, (127, 127, 127))]


def test_an_outline_surrounds_the_merged_forms():
    forms = Box(50, 50, 60, 100), Polygon(((100, 50), (150, 50), (150, 150), (100, 150)))
    image = picture(Figure(forms, "#ff0000", Outline("#0000ff", 10)))
    row = [image.getpixel((x, 100)) for x in (38, 42, 52, 98, 112, 158, 162)]
    assert row == [WHITE, BLUE, RED, RED, RED, BLUE, WHITE]


def test_a_linear_gradient_passes_through_its_colors():
    image = picture(Figure((ALL,), Linear((0, 20), (0, 180), ("#ff0000", "#000000", "#0000ff"))))
    assert (image.getpixel((9, 5)), image.getpixel((9, 195))) == (RED, BLUE)
    assert max(image.getpixel((9, 100))) < 5


def test_a_radial_gradient_can_fade_out():
    covered = ink(picture(Figure((ALL,), Radial((100, 100), 80, ("#000000", "#00000000")))))
    assert covered[100, [100, 140, 190]] == pytest.approx([1, 0.5, 0], abs=0.02)


def test_a_blur_is_soft_but_does_not_fade_at_the_edge_of_the_face():
    covered = ink(picture(Figure((Box(-99, -99, 199, 400),), "#000000", blur=8)))
    assert covered[0, [0, 92, 108, 140]] == pytest.approx([1, 0.83, 0.15, 0], abs=0.04)


def test_clips_nest():
    inner = Clipped((Box(0, 120, 200, 80),), (Figure((ALL,), "#000000"),))
    covered = ink(picture(Clipped((Box(150, 0, 50, 200),), (inner,))))
    assert covered[120:, 150:].sum() == covered.sum() == 80 * 50


@pytest.mark.parametrize("size", [(0, 10), (10, MAX_SIDE + 1)])
def test_a_face_has_a_limited_size(size):
    with pytest.raises(ValueError, match=f"Board is .* must be 1 to {MAX_SIDE}"):
        Face("board", "Board", 1, size)


def test_a_fingerprint_follows_only_what_decides_the_pixels(monkeypatch):
    plain = face(Text("One", ALL, 30, "#000000"))
    assert fingerprint(replace(plain, key="a", title="b", copies=7)) == fingerprint(plain)
    others = [
        replace(plain, size=(200, 201)),
        face(Text("Two", ALL, 30, "#000000")),
        face(Figure((Polygon(((0, 0), (9, 9))),), "#000000")),
    ]
    prints = {fingerprint(each) for each in (plain, *others)}
    monkeypatch.setattr(painting, "REVISION", painting.REVISION + 1)
    assert len({*prints, fingerprint(plain)}) == 5


@pytest.mark.slow
def test_fingerprints_are_the_same_in_another_process():
    script = (
        "from cards.paint.painting import fingerprint; from rules.loading.registry import games;"
        "from rules.rulesets import preset;"
        "print(*(fingerprint(f) for g in games().values() for f in g.faces(preset(g))))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}, text=True
        ).split()
        for seed in "12"
    )
    assert first
    assert first == second
