"""Folders that earlier releases wrote, in `stored/`, open whole. Never write them anew."""

import json

import pytest
from typer.testing import CliRunner

from javagist.java.declarations import declarations
from javagist.java.syntax import parse
from javagist.summary.brief import Brief
from javagist.summary.summariser import Summariser
from javagist_training.cli.main import app
from javagist_training.corpus.shards import read_split
from tests.support import EXAMPLE, ROOT

MODEL, CORPUS = ROOT / "tests/stored/model-1", ROOT / "tests/stored/corpus-1"
JUDGED = ROOT / "tests/stored/model-1-judged"
"""Of 0.3.0, with a checklist, a judge and a lexicon. The others are of 0.2.0."""


def train(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_a_stored_model_gives_its_own_summaries_under_the_shipped_judge(javagist, tmp_path):
    (tmp_path / "Store.java").write_text("class Store { void removeUser() { user.remove(); } }")
    listed = javagist("summarize", tmp_path, EXAMPLE, "--model", MODEL, "--format", "jsonl").stdout
    rows = {(row["name"], row["line"]): row for row in map(json.loads, listed.splitlines())}
    assert rows["removeUser", 1]["summary"] == "Removes the user."
    assert len(rows) == 1 + len(javagist("summarize", EXAMPLE).stdout.splitlines())
    assert "Removes" in javagist("explain", f"{tmp_path}/Store.java:1", "--model", MODEL).stdout


@pytest.mark.parametrize("folder", [MODEL, JUDGED])
def test_a_stored_model_leaves_fields_and_types_to_the_shipped_one(folder, summariser):
    source = parse(b"class Store { int maxSize; void removeUser() { user.remove(); } }")
    briefs = [Brief.of(one) for one in declarations(source)]
    *others, method = Summariser(folder, "cpu").summarise(briefs)
    assert [one.text for one in others] == [one.text for one in summariser.summarise(briefs[:2])]
    assert "user" in method.text


def test_a_stored_judge_gives_the_confidence_that_it_gave(javagist, tmp_path):
    (tmp_path / "Store.java").write_text("class Store { void removeUser() { user.remove(); } }")
    row = json.loads(javagist("summarize", tmp_path, "--model", JUDGED, "--format", "jsonl").stdout)
    assert (row["summary"], row["confidence"]) == ("Removes user.", pytest.approx(0.489, abs=0.01))


def test_a_stored_corpus_is_read_whole_and_tunes_a_stored_model(tmp_path):
    assert [len(list(read_split(CORPUS, split))) for split in ("train", "valid")] == [24, 8]
    assert "on 8 methods" in train("evaluate", CORPUS)
    assert "24 training" in train("encode", CORPUS, "--like", MODEL, "--out", tmp_path / "encoded")
    train("train", tmp_path / "encoded", "--start-from", MODEL, "--epochs", 1, "--out", tmp_path)
    assert "on 8 methods" in train("evaluate", CORPUS, "--model", tmp_path / "model")
