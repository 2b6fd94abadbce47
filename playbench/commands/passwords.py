"""reset-password."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playbench.commands.options import Commands


def add_commands(commands: "Commands") -> None:
    parser = commands.add_parser("reset-password", help="print a link that sets a new password")
    parser.add_argument("user", metavar="USER")
    parser.set_defaults(run=reset_password)


def reset_password(options: argparse.Namespace) -> None:
    from config.startup import load_django, prepare_database

    load_django()
    prepare_database()
    from django.conf import settings

    from playbench.commands.terminal import notice
    from variants.accounts import designer_named, reset_path

    path = reset_path(designer_named(options.user))
    if not settings.PUBLIC_URL:
        notice("If the site has another address, put that in front of /reset/.")
    print((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
