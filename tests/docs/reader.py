"""Does what a page's examples say, as its reader would. RULES says what becomes of each."""

import json
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pathlib import Path

import httpx

from playbench import cli
from rules.bots.strategies.lists import read_list
from rules.drawing.files import FILES
from rules.loading.registry import GROUP, game_named
from rules.problems import Refused
from rules.rulesets import preset
from rules.sheets.columns import read_columns
from tests.needs import need
from tests.rules.own_games.folders import forget_games
from tests.sites import PATIENCE, ROOT

# An example whose output is shown runs as it stands. Any other plays at most this much, so the
# figures that a page quotes from a long run are not checked.
CAPS = {"games": 20, "trials": 12, "fights": 5, "effort": 0.1, "workers": 1}
GAMES_OF_SEARCHING_BOTS = 1

PROGRAM = r"(?:playbench|\./run|python manage\.py)"
ADDRESS = "127.0.0.1:8000"


def _arguments(example):
    return shlex.split(re.sub(PROGRAM, "", example.text, count=1))


def _capped(arguments):
    if "--version" in arguments or "--help" in arguments:
        return arguments
    asked = vars(cli.parse(arguments))
    caps = {name: cap for name, cap in CAPS.items() if name in asked}
    if asked.get("ladder") or set(asked.get("bots") or ()) - {"random"}:
        caps["games"] = GAMES_OF_SEARCHING_BOTS
    return arguments + [f"--{name}={min(asked[name] or cap, cap)}" for name, cap in caps.items()]


def _game_of(example):
    page = Path(example.page)
    return game_named(page.stem if page.parent.name == "games" else "shape-duel")


class Reader:
    """Follows examples in a scratch folder. Each method does one, and returns its output."""

    def __init__(self, request):
        self.fixture = request.getfixturevalue
        self.patch = self.fixture("monkeypatch")
        self.command, self.games_folder = self.fixture("playbench"), self.fixture("folder")
        self.patch.setenv("no_proxy", "*")
        self.written = set()

    def _on_our_site(self, text):
        if ADDRESS not in text:
            return text
        return text.replace(ADDRESS, f"127.0.0.1:{self.fixture('manuals_site').port}")

    def _run(self, arguments):
        forget_games()
        done = self.command("", *arguments)
        assert (done.status, bool(done.out)) == (0, True), done.err + done.out
        return done.out

    def run(self, example):
        arguments = _arguments(example)
        out = self._run(arguments if example.shown else _capped(arguments))
        if "--json" in arguments:
            assert json.loads(out)
        if arguments[0] == "export":
            assert all(Path(file).stat().st_size for file in out.splitlines())
        if arguments[0] == "startgame":
            self.patch.chdir(out.strip())
        return out

    def run_with_site(self, example):
        done = self.fixture("manuals_site").run(*_arguments(example))
        assert done.returncode == 0, done.stderr
        return done.stdout

    def serve(self, example):
        site = self.fixture("manuals_site")
        assert httpx.get(f"{site.url}/healthz").status_code == 200
        return site.output

    def export_variable(self, example):
        name, line = re.fullmatch(r"export (\w+)=\$\(playbench (.*)\)", example.text).groups()
        done = self.fixture("manuals_site").run(*shlex.split(line))
        assert done.returncode == 0, done.stderr
        self.patch.setenv(name, done.stdout.strip())

    def curl(self, example):
        need("curl", "apt install curl")
        line = f"{self._on_our_site(example.text)} --fail --show-error"
        return subprocess.check_output(line, shell=True, text=True, timeout=PATIENCE)

    def parse(self, example):
        assert cli.parse(_arguments(example)).run

    def check_form(self, example):
        name, *_ = _arguments(example) or ["ARGS"]
        if not name.isupper():
            flags = set(re.findall(r"--[a-z-]+", example.text))
            assert flags <= set(cli.flags_of(cli.parsers()[1][name]))

    def check_module(self, example):
        assert find_spec(example.text.split()[2])

    def check_paths(self, example):
        for path in re.findall(r"(?:\./run|\.ci/|tests/)\S*", example.text):
            assert (ROOT / path).exists(), path

    def simulate_with(self, example):
        return self._run(_capped(["simulate", _game_of(example).slug, *shlex.split(example.text)]))

    def target(self, example):
        return self._run(_capped(["simulate", "shape-duel", "--target", example.text]))

    def vary(self, example):
        game = "workshop:deck-builder" if example.text.startswith("cards.") else "shape-duel"
        return self._run(_capped(["variations", game, "--sets=2", "--vary", example.text]))

    def write(self, example):
        """Blocks with one title are the parts of one file."""
        file = Path(example.title or f"line-{example.line}.{example.kind}").resolve()
        file.parent.mkdir(exist_ok=True)
        with file.open("a" if file in self.written else "w", encoding="utf-8") as opened:
            opened.write(self._on_our_site(example.text) + "\n")
        self.written.add(file)
        return file

    def python(self, example):
        file = self.write(example)
        if file.name == "game.py":
            return None
        forget_games()
        runpy.run_path(str(file), run_name="__main__")
        return self.fixture("capsys").readouterr().out

    def strategy(self, example):
        assert read_list(self.write(example).read_text("utf-8"))

    def variant_file(self, example):
        file = self.write(example)
        if not game_named(tomllib.loads(example.text)["game"]).has_bots:
            return self._run(["export", str(file), "--out", str(file.with_suffix(".copy.toml"))])
        return self._run(_capped(["simulate", str(file)]))

    def templates(self, example):
        """They draw all of the page's list."""
        given = ["--sheet=cards=pond.csv", f"--templates={self.write(example)}"]
        done = self.command("", "export", "free-table", *given, "--format=png", "--out=cards")
        assert (done.status, re.findall("On .*|.*template.*", done.err)) == (0, []), done.err

    def columns(self, example):
        assert read_columns(example.text)

    def files(self, example):
        """The page shows only the start of each id."""
        assert FILES.checked(example.text.replace("…", "0" * 28))

    def entry_point(self, example):
        [(slug, target)] = tomllib.loads(example.text)["project"]["entry-points"][GROUP].items()
        self.patch.syspath_prepend(self.games_folder)
        entry = EntryPoint(slug, target, GROUP)
        try:
            assert entry.load().slug == slug
        finally:
            for name in (entry.module, entry.module.partition(".")[0]):
                sys.modules.pop(name, None)

    def sheet(self, example):
        """One sheet of the page's game takes all its columns, and the game takes its rows."""
        game, file = _game_of(example), self.write(example)
        readings, refusals = {}, []
        for sheet in game.sheets:
            try:
                reading = sheet.read(file.read_bytes(), file.name)
            except Refused as error:
                refusals.append(str(error))
            else:
                if not any("not used" in notice for notice in reading.notices):
                    readings[sheet.name] = reading.rows
        # A sheet that takes any column gives way to one that names them all.
        named = {
            name: rows for name, rows in readings.items() if not any(r.model_extra for r in rows)
        }
        readings = named or readings
        assert len(readings) == 1, refusals
        [(name, rows)], standard = readings.items(), preset(game)
        # A row or two make no game, so they join the standard ones.
        usual = standard.sheets[name] or game.generated_sheets(standard).get(name, ())
        others = [row for row in usual if row.name not in {each.name for each in rows}]
        assert standard.changed(sheets={name: [*others, *rows]}).playable().player_counts()

    def layout(self, example):
        """It is the layout of one of the game's presets."""
        game = _game_of(example)
        assert example.text.strip() in [preset(game, name).settings.layout for name in game.presets]

    def leave(self, example):
        return None


# The first rule whose pattern matches "PAGE#HEADING KIND: TEXT" decides. A block or a command that
# none matches fails the tests.
RULES = [
    # These run the tests themselves.
    (r" sh: (\w+=\S+ )?(\./run (test|lint|install)|\.ci/run|pytest )", Reader.check_paths),
    # Benchmarks take minutes and need their peers, and a recording would overwrite the tests' own.
    (r" sh: python -m (benchmarks|tests)\.", Reader.check_module),
    # These need Docker or change the machine. tests/installs installs from a wheel and from git,
    # and runs the compose file's commands.
    (r" sh: (pipx |\.venv/bin/pip |docker |echo .* > \.env$)", Reader.leave),
    # One site is started for all pages, with `serve` on a free port.
    (r" sh: (\./run|playbench serve)$", Reader.serve),
    # A form with placeholders, or a command that is only named: it and its flags must exist.
    (rf" sh: {PROGRAM} (.*[ =:])?(\[|[A-Z]{{2,}}\b|N\b)", Reader.check_form),
    (rf" sh: {PROGRAM}( (?!games)[a-z][a-z-]*( --[a-z-]+)*)?$", Reader.check_form),
    # These run until they are stopped, and may listen to the network. tests/config runs them.
    (rf" sh: {PROGRAM} (serve|worker) ", Reader.parse),
    (rf" sh: {PROGRAM} (token|reset-password|backup|restore|manage) ", Reader.run_with_site),
    (rf" sh: {PROGRAM} ", Reader.run),
    (r" sh: export \w+=\$\(playbench ", Reader.export_variable),
    (rf" sh: curl -s http://{ADDRESS}/", Reader.curl),
    (r" python: ", Reader.python),
    (r"^docs/(templates|card-lists)\.md.* csv: ", Reader.write),
    (r"^docs/templates\.md.* toml: ", Reader.templates),
    (r"^docs/card-lists\.md.* toml: ", Reader.columns),
    (r"^docs/variants\.md#Fonts and pictures text: ", Reader.files),
    (r" (csv|json): ", Reader.sheet),
    (r" strategy: ", Reader.strategy),
    (r" toml: \[project\.entry-points", Reader.entry_point),
    (r" toml: ", Reader.variant_file),
    # The tutorial's checkgame reads the rulebook. A browser test plays on its board.
    (r"^docs/writing-a-game\.md.* (markdown|js): ", Reader.write),
    # test_tutorial.py plays each step.
    (r"^docs/rules-tutorial\.md.* (rules|diff|message): ", Reader.leave),
    # tests/config/server/test_proxy.py gives this block to nginx.
    (r"^docs/hosting\.md.* nginx: ", Reader.leave),
    # tests/rules/games/workshop/test_feed_the_beast.py holds these against the starters.
    (r"^docs/worked-example\.md.* diff: ", Reader.leave),
    (r"^docs/games/free-table\.md#The layout text: ", Reader.layout),
    # Parts of commands, in sentences and tables.
    (r"^docs/games/.* span: --[a-z]+ [^A-Z]+$", Reader.simulate_with),
    (r"^docs/simulations\.md#Targets span: \w+=", Reader.target),
    (r"^docs/simulations\.md#What to vary span: ([\w.#]+=|ties$)", Reader.vary),
    (r" span: ", Reader.leave),
]


def rule_for(example):
    described = f"{example.page}#{example.heading} {example.kind}: {example.text.splitlines()[0]}"
    return next((rule for pattern, rule in RULES if re.search(pattern, described)), None)
