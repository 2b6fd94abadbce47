"""Makes the operator's games folder a package, in which folder NAME is `rules.own_games.NAME`.

Any process can then import such a game by name, as it must to unpickle one.
"""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_path() -> Path:
    return Path(os.environ.get("PLAYBENCH_DATA") or user_data_path("playbench")).expanduser()


def games_folder() -> Path:
    return Path(os.environ.get("PLAYBENCH_GAMES") or data_path() / "games").expanduser().resolve()


__path__ = [str(games_folder())]
