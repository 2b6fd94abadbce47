import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil


def peak_megabytes(command: Sequence[str], **options: Any) -> float:
    """Runs a command, and returns its peak memory in MB.

    It takes samples, since the peak that the system reports is never below the parent's size.
    """
    process, peak = psutil.Popen(list(command), **options), 0
    while process.poll() is None:
        time.sleep(0.01)
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed.")
    return peak / 2**20
