"""Adds the engine's mypyc build to every install. The rest is in pyproject.toml."""

import runpy
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent


class BuildWithEngine(build_py):
    def run(self) -> None:
        super().run()
        package = (ROOT if self.editable_mode else Path(self.build_lib).resolve()) / "rules"
        runpy.run_path(str(ROOT / "rules" / "compiling.py"))["build"](package)


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(cmdclass={"build_py": BuildWithEngine}, distclass=PlatformDistribution)
