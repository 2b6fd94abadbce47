"""Adds the engine's mypyc build and the docs to an install. The rest is in pyproject.toml.

./run sets PLAYBENCH_COMPILE=0, so that the site can start first and compile in the background.
"""

import shutil
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent


class BuildWithEngine(build_py):
    def run(self) -> None:
        target = Path(self.build_lib).resolve()
        # pip builds inside the checkout, and setuptools keeps what an earlier install copied there.
        # A module that has since moved would be installed too, and break the engine's build.
        if target.is_relative_to(ROOT / "build"):
            shutil.rmtree(target, ignore_errors=True)
        super().run()
        if not self.editable_mode:
            # The site serves some of them: see frontend/manual.py.
            (target / "frontend" / "docs").mkdir(exist_ok=True)
            for page in ROOT.glob("docs/*.md"):
                shutil.copy(page, target / "frontend" / "docs")
        sys.path.insert(0, str(ROOT))
        from rules.compiling import build_or_explain, turned_off

        if not turned_off():
            build_or_explain((ROOT if self.editable_mode else target) / "rules")


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(cmdclass={"build_py": BuildWithEngine}, distclass=PlatformDistribution)
