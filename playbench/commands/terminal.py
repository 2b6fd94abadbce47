"""Results go to stdout, and all else to stderr. Users' text is never read as markup."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any


def notice(text: str) -> None:
    print(text, file=sys.stderr)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def print_table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    width = None if sys.stdout.isatty() else 10_000
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    table = Table(box=None, pad_edge=False)
    for title in titles:
        table.add_column(title, overflow="fold")
    for row in rows:
        table.add_row(*row)
    # Through print(), since rich would answer a closed pipe with an exit status of its own.
    for line in console.render_lines(table, pad=False):
        print("".join(segment.text for segment in line).rstrip())


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None]]:
    """Yields a function that takes the steps done and their total, which is 0 if unknown.

    A third argument stands in for the title, while something else is being done.
    """
    if not sys.stderr.isatty():
        yield lambda done, total, doing=title: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Drawn on each step, since a thread for it would keep a pool from forking.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total, doing=title: bar.update(
            task, description=doing, completed=done, total=total or None, refresh=True
        )
