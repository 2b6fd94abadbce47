import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil


def peak_megabytes(command: Sequence[str], **options: Any) -> float:
    """Run a command, and sample its memory. The system's own peak starts at the parent's size."""
    process, peak = psutil.Popen(list(command), **options), 0
    while process.poll() is None:
        time.sleep(0.01)
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed.")
    return peak / 2**20
