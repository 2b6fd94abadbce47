import json
from dataclasses import dataclass

import pytest

from playbench.cli import main


@dataclass
class Done:
    status: int | str
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def playbench(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        with pytest.raises(SystemExit) as caught:
            main([*line.split(), *more])
        return Done(caught.value.code or 0, *capsys.readouterr())

    return run
