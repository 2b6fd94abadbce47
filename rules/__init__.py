"""The engine and the games. Nothing here knows of the server."""

from rules.compiled import use_build

ENGINE = "compiled" if use_build() else "interpreted"
