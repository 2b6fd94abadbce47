"""Builds the marked modules with mypyc, and imports that build in place of their sources.

A build lives in a folder named by its sources' hash, so a stale one can never hide an edit.
This file also runs on its own before anything is installed: it imports no more of the project.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
MARK = b"# playbench: compile"

# The engine and each game are libraries of their own, so that all cores can compile at once.
_SETUP = """
import os
import sys
from mypyc.build import mypycify
from setuptools import setup

groups = {}
for path in sys.argv[1:]:
    parts = path.split("/")
    groups.setdefault(parts[2] if parts[1] == "games" else "engine", []).append(path)
largest_first = sorted(groups.items(), key=lambda group: -sum(map(os.path.getsize, group[1])))
modules = mypycify(
    ["--ignore-missing-imports", *sys.argv[1:]],
    separate=[(paths, f"rules._{name}") for name, paths in largest_first],
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
    debug_level="0",
)
options = ["--build-lib", "built", "--parallel", str(os.cpu_count() or 1)]
setup(ext_modules=modules, packages=[], script_args=["-q", "build_ext", *options])
"""


def marked_sources(package: Path) -> dict[str, bytes]:
    texts = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*.py"))
    }
    return {name: text for name, text in texts.items() if text.startswith(MARK)}


def build_folder(package: Path) -> Path:
    digest = hashlib.sha256(repr(marked_sources(package)).encode()).hexdigest()
    return package / "_compiled" / f"{digest[:16]}-{sys.implementation.cache_tag}"


def build(package: Path) -> bool:
    """Compile the package's marked modules. Without a C compiler, say so and carry on."""
    folder = build_folder(package)
    if folder.is_dir():
        return True
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    if not shutil.which(compiler.split()[0]):
        print("There is no C compiler, so the engine will run as plain Python.", file=sys.stderr)
        return False
    with tempfile.TemporaryDirectory() as scratch:
        sources = marked_sources(package)
        for name, text in sources.items():
            path = Path(scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
            for parent in Path(name).parents[:-1]:
                Path(scratch, parent, "__init__.py").touch()
        done = subprocess.run(
            [sys.executable, "-c", _SETUP, *sources], cwd=scratch, capture_output=True, text=True
        )
        if done.returncode:
            print(done.stdout, done.stderr, file=sys.stderr)
            print("The engine was not compiled, and will run as plain Python.", file=sys.stderr)
            return False
        suffix = f"-{sys.implementation.cache_tag}"
        for stale in folder.parent.glob(f"*{suffix}"):
            shutil.rmtree(stale)
        partial = folder.with_name(f"partial{suffix}")
        shutil.copytree(Path(scratch, "built"), partial)
        partial.rename(folder)
    return True


class _BuildFinder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if not name.startswith("rules."):
            return None
        file = self.folder / (name.replace(".", "/") + EXTENSION_SUFFIXES[0])
        return spec_from_file_location(name, file) if file.exists() else None


def use_build() -> bool:
    """Put the build of today's sources, if there is one, ahead of them on import."""
    if os.environ.get("PLAYBENCH_PURE", "") not in ("", "0"):
        return False
    folder = build_folder(PACKAGE)
    if not any(folder.glob(f"rules/*{EXTENSION_SUFFIXES[0]}")):
        return False
    sys.meta_path.insert(0, _BuildFinder(folder))
    return True


if __name__ == "__main__":
    if sys.argv[1:] == ["name"]:
        print(build_folder(PACKAGE).name)
    else:
        sys.exit(not build(PACKAGE))
