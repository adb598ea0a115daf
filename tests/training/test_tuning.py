"""Tuning the network on ratings and on raters' corrections."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from javagist.features import declaration_tree
from javagist.java.declarations import declarations
from javagist.java.syntax import parse
from javagist.model.store import KNOWS_ALL_KINDS, load_model
from javagist_training.corpus.shards import read_shard, read_split, shard_paths
from javagist_training.corpus.skeleton import skeleton
from javagist_training.data import labelled
from javagist_training.data.examples import Grade
from javagist_training.data.labelled import example_of, graded_example
from javagist_training.data.sampling import as_batch
from javagist_training.evaluation.held_out import case_of
from javagist_training.labels.gists import read_gists
from javagist_training.labels.ratings import Rating
from tests.support import ROOT, member

STORED = ROOT / "tests/stored/model-1"


def likelihood(model, tree, sentence):
    batch = as_batch([example_of(tree, sentence.split(), model.vocabulary)])
    with torch.inference_mode():
        return float(model.network(*batch[:3]).sum())


def test_sentences_that_share_a_tree_score_as_they_do_alone():
    model, rng = load_model(STORED), random.Random(0)
    trees = [
        declaration_tree(member(f"void load{noun}() {{}}")) for noun in ("User", "File", "Key")
    ]
    said = [[f"load the {'user ' * rng.randint(1, 4)}" for _ in range(n)] for n in (2, 1, 3)]
    batch = as_batch(
        [
            graded_example(tree, [(one.split(), Grade.WRONG) for one in own], model.vocabulary)
            for tree, own in zip(trees, said, strict=True)
        ]
    )
    with torch.inference_mode():
        ways, _ = model.network.ways_to(*batch[:3], owners=batch.owners)
    alone = [likelihood(model, t, one) for t, own in zip(trees, said, strict=True) for one in own]
    assert (ways.logsumexp(2) * batch.present).sum(1).tolist() == pytest.approx(alone, abs=0.02)


def test_the_approved_sentence_overtakes_the_rejected_one(corpus, run, tmp_path, monkeypatch):
    rows = [row for row in read_split(corpus, "train") if row.name.startswith("load")]
    ratings = {
        row.place: [
            Rating(letter, (verb, "the", row.name[4:].lower()), "", ())
            for letter, verb in (("W", "load"), ("P", "print"))
        ]
        for row in rows
    }
    gists = {row.place: row.sentence for row in read_split(corpus, "valid")}
    monkeypatch.setattr(labelled, "read_ratings", lambda _: ratings)
    monkeypatch.setattr(labelled, "read_gists", lambda: gists)
    monkeypatch.setattr("javagist_training.data.encoding.ProcessPoolExecutor", ThreadPoolExecutor)
    encoded = tmp_path / "encoded"
    run("encode", corpus, "--out", encoded, "--like", STORED, "--ratings")
    run("train", encoded, "--out", tmp_path, "--start-from", STORED, "--epochs", 60, "--rate", 0.01)

    def margin(model):
        tree = rows[0].tree
        return likelihood(model, tree, "print the user") - likelihood(model, tree, "load the user")

    tuned = load_model(tmp_path / "model")
    assert margin(load_model(STORED)) < 0 < margin(tuned)
    assert not tuned.about[KNOWS_ALL_KINDS]


def test_corrections_become_gists(corpus, run, tmp_path):
    run("rate", "sheets", corpus, "--out", tmp_path, "--split", "train", "--candidates")
    assert "fixes.txt" in (tmp_path / "sheet-1.md").read_text()
    (tmp_path / "fixes.txt").write_text("\ufeff2. Loads it.\r\n3 `code`.\r\n999 Loads none.\r\n")
    files = "--into", tmp_path / "ratings.gz", "--gists-into", tmp_path / "gists.gz"
    run("rate", "collect", tmp_path, *files)
    key = {label: place for label, place, _ in json.loads((tmp_path / "key.json").read_text())}
    found = read_gists(tmp_path / "gists.gz")
    assert {":".join(map(str, at)): gist for at, gist in found.items()} == {key["2a"]: "Loads it."}


def test_samples_have_fields_and_types_that_can_be_rated(corpus, run, tmp_path):
    rows = [row for shard in shard_paths(corpus, "valid", "sample") for row in read_shard(shard)]
    assert [(row.kind, row.name) for row in rows] == [("type", "Store"), ("field", "size")]
    assert all(declaration_tree(case_of(row).method) == row.tree for row in rows)
    run("rate", "sheets", corpus, "--out", tmp_path, "--kind", "field")
    assert "int size;" in (tmp_path / "sheet-1.md").read_text()


def test_a_skeleton_gives_its_types_tree():
    found = 0
    for path in sorted((ROOT / "tests").glob("**/cases/*.java")):
        for one in declarations(parse(path.read_bytes())):
            if hasattr(one, "supertypes") and not one.owner and not one.node.has_error:
                again = next(declarations(parse(skeleton(one).encode())))
                assert declaration_tree(again) == declaration_tree(one), path
                found += 1
    assert found > 10
