#!/usr/bin/env python
"""Playbench's commands, and Django's."""

import sys

from playbench.cli import command_names, main

if __name__ == "__main__":
    arguments = sys.argv[1:] or ["--help"]
    ours = arguments[0] in [*command_names(), "--help", "-h"]
    main(arguments if ours else ["manage", *arguments])
