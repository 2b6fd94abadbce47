"""The startgame command."""

import argparse
import re
import shutil
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from playbench.commands.options import add_command
from rules.problems import Problem, Refused, quoted

if TYPE_CHECKING:
    from playbench.commands.options import Commands

TEMPLATES = Path(__file__).parent.parent / "templates" / "game"


def add_startgame(commands: "Commands") -> None:
    parser = add_command(commands, "startgame", "write a small game to make your own")
    parser.add_argument("name", metavar="NAME", help='such as my-game, or "My Game"')
    parser.set_defaults(run=start_game)


def _names(typed: str) -> tuple[str, str]:
    """Returns the new game's slug and its display name."""
    from rules.loading.registry import MAX_SLUG, SLUG

    words = re.split(r"[ _-]+", typed.strip())
    slug = "-".join(words).lower()
    if not typed.isascii() or not SLUG.fullmatch(slug) or len(slug) > MAX_SLUG:
        raise Refused(
            f"{quoted(typed)} cannot name a game. Use up to {MAX_SLUG} letters from a to z, "
            "digits, spaces and dashes, and start with a letter. The shown name can change later."
        )
    return slug, " ".join(word[0].upper() + word[1:] for word in words)


def start_game(options: argparse.Namespace) -> None:
    from playbench.commands.terminal import notice
    from rules.loading.registry import games
    from rules.own_games import games_folder

    slug, name = _names(options.name)
    folder = games_folder() / slug.replace("-", "_")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            raise Refused(f"{folder} is already there, and is left as it is.")
        if slug in games():
            raise Refused(f"There is already a game {quoted(slug)}. Choose another name.")
        folder.mkdir()
        try:
            (folder / "__init__.py").touch()
            for template in TEMPLATES.glob("*-tpl"):
                text = Template(template.read_text("utf-8")).substitute(slug=slug, name=name)
                (folder / template.name.removesuffix("-tpl")).write_text(text, "utf-8")
        except OSError:
            shutil.rmtree(folder)
            raise
    except OSError as error:
        raise Refused(Problem(f"Cannot write here: {error.strerror}.", file=str(folder))) from None
    print(folder)
    notice(
        f"{name} is ready to play. Its rules are in game.py.\n"
        f"  playbench checkgame {slug}    looks for faults\n"
        f"  playbench simulate {slug}     lets bots play it\n"
        "  playbench serve     puts it on a table (restart it after each change)\n"
        "A game's code runs with all the rights of the site, so load only games that you trust."
    )
