import csv
from pathlib import Path

import pytest

from rules.versions.variant_files import write_variant
from tests.simulations.studies.bazaar import bazaar


def test_the_study_is_printed_and_written(playbench):
    Path("bazaar.toml").write_text(write_variant("Bazaar", bazaar()))
    asked = "balance bazaar.toml --bots greedy --games 20 --workers 1"
    result = playbench(f"{asked} --json --by kind --csv out").json
    first = result["findings"][0]
    assert (first["code"], first["component"]) == ("dominant_component", "Dragon")
    row = next(csv.DictReader(Path("out/balance.csv").read_text().splitlines()))
    assert (row["name"], row["verdict"], result["guessed"]) == ("Dragon", "dominant", ["cost"])
    assert float(row["strength"]) == pytest.approx(result["components"][0]["strength"]["value"])
    printed = playbench(asked).out
    assert printed.startswith("Too strong for its price: Dragon.")
    assert "the column “cost”, which is a guess" in printed


def test_it_takes_one_bot(playbench):
    done = playbench("balance workshop:duel --bots random,greedy")
    assert (done.status, "takes one bot" in done.err) == (2, True)
