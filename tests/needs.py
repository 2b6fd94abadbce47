"""Programs that some tests need, and that a machine may lack."""

import os
import shutil
from pathlib import Path

import pytest

# Where packages put programs that they leave off the PATH.
_OTHER_PLACES = ("usr/sbin", "usr/lib/postgresql/*/bin", "opt/homebrew/opt/postgresql*/bin")


def need(program, how_to_get):
    """Returns the path of a program, or of the first of several. Skips the test if none is."""
    names = [program] if isinstance(program, str) else program
    others = [str(each) for place in _OTHER_PLACES for each in sorted(Path("/").glob(place))[::-1]]
    path = os.pathsep.join([os.environ.get("PATH", ""), *others])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    pytest.skip(f"{names[0]} is missing. To get it: {how_to_get}")
