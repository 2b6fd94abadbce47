"""Gestures that Playwright lacks. Touches go through Chromium's own input, so they scroll too."""

from contextlib import contextmanager

STEPS = 8


def middle(target):
    """Returns the middle of a locator. A point is returned as it is."""
    if isinstance(target, tuple):
        return target
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def finger(page, target):
    """Puts a finger down, yields a function that slides it to another target, and lifts it."""
    session = page.context.new_cdp_session(page)
    at = middle(target)

    def touch(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def slide(to):
        nonlocal at
        (x, y), at = at, middle(to)
        for share in (step / STEPS for step in range(1, STEPS + 1)):
            touch("touchMove", (x + (at[0] - x) * share, y + (at[1] - y) * share))

    touch("touchStart", at)
    yield slide
    touch("touchEnd")
    session.detach()


def drag(page, source, target):
    with finger(page, source) as slide:
        slide(target)


def spread(page, target, start, end):
    """Puts two fingers `start` pixels to each side of a target, and slides them out to `end`."""
    session, (x, y) = page.context.new_cdp_session(page), middle(target)
    for step in range(STEPS + 1):
        reach = start + (end - start) * step / STEPS
        points = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1)]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def hold(page, target):
    """Rests a finger on a card until it is enlarged, and returns the dialog."""
    closer = page.get_by_role("dialog", name="A closer look")
    with finger(page, target):
        closer.wait_for()
    return closer
