"""The commands that use the site's data."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from playbench.commands.options import add_command, add_workers, whole_number

if TYPE_CHECKING:
    from playbench.commands.options import Commands


def add_serve(commands: "Commands") -> None:
    parser = add_command(commands, "serve", "start the site and a worker")
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: 127.0.0.1)")
    add("--port", type=whole_number(0, 65535), default=8000, help="default: 8000")
    add("--public-url", metavar="URL", help="the address of a tunnel or proxy")
    add_workers(parser, 0, "worker processes; 0 starts none")
    parser.set_defaults(run=serve)


def add_upkeep(commands: "Commands") -> None:
    parser = add_command(commands, "token", "print a new API token")
    parser.add_argument("user", metavar="USER", help="a designer's username")
    parser.add_argument("--create", action="store_true", help="make the designer if need be")
    parser.set_defaults(run=token)

    parser = add_command(commands, "reset-password", "print a link that sets a new password")
    parser.add_argument("user", metavar="USER", help="a designer's username")
    parser.set_defaults(run=reset_password)

    for run, help in ((backup, "save the whole site"), (restore, "replace the site by a backup")):
        parser = add_command(commands, run.__name__, help)
        parser.add_argument("file", type=Path, metavar="FILE", help="a zip file")
        parser.set_defaults(run=run)

    parser = add_command(commands, "worker", "start a worker alone, for a scaled site")
    add_workers(parser, 1, "worker processes")
    parser.set_defaults(run=worker)

    parser = add_command(commands, "manage", "run a Django command, such as changepassword")
    parser.add_argument(
        "arguments", nargs=argparse.REMAINDER, metavar="ARGS", help="`help` lists the commands"
    )
    parser.set_defaults(run=manage)


def serve(options: argparse.Namespace) -> None:
    from config.server.serve import serve

    serve(options.host, options.port, options.public_url, options.workers)


def _open_site() -> None:
    from config.startup import load_django, prepare_database

    load_django()
    prepare_database()


def worker(options: argparse.Namespace) -> None:
    _open_site()
    from config.workers.process import run_alone

    run_alone(options.workers)


def token(options: argparse.Namespace) -> None:
    _open_site()
    from variants.accounts import issue_token

    print(issue_token(options.user, options.create))


def reset_password(options: argparse.Namespace) -> None:
    _open_site()
    from django.conf import settings

    from variants.accounts import designer_named, reset_path

    path = reset_path(designer_named(options.user))
    if not settings.PUBLIC_URL:
        print("If the site has another address, put that in front of /reset/.", file=sys.stderr)
    print((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)


def backup(options: argparse.Namespace) -> None:
    _open_site()
    from config.backups import archives

    archives.backup(options.file)
    print(options.file)


def restore(options: argparse.Namespace) -> None:
    _open_site()
    from config.backups import archives

    if kept := archives.restore(options.file):
        print(f"What the site held before is in {kept}", file=sys.stderr)
    # The backup may lack the presets of games that are installed here.
    _open_site()


def manage(options: argparse.Namespace) -> None:
    from django.core.management import execute_from_command_line

    from config.startup import load_django

    load_django()
    execute_from_command_line(["playbench manage", *options.arguments])
