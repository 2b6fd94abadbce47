"""The engine and the games. Nothing here knows of the server."""

from rules.compiling import use_build

ENGINE = "compiled" if use_build() else "interpreted"
