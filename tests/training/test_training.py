import json
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file

from javagist.model.store import load_model
from javagist_training.loop.trainer import Trainer
from tests.support import ROOT

TOY = ("--width", 32, "--batch-size", 8, "--rate", 0.01)


def about(folder):
    return json.loads((folder / "model" / "config.json").read_text())["about"]


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_a_toy_model_learns_to_copy_words_it_never_saw(encoded, run, javagist, tmp_path, device):
    assert (
        run("train", encoded, "--out", tmp_path, "--epochs", 30, "--device", device, *TOY).exit_code
        == 0
    )
    assert about(tmp_path)["scores"]["validation_loss"] < 1
    (tmp_path / "A.java").write_text("class Store { void removeZebra() { zebra.remove(); } }")
    result = javagist("summarize", tmp_path / "A.java", "--model", tmp_path / "model")
    assert result.stdout.endswith("removeZebra: Removes the zebra.\n")


def test_an_interrupted_run_resumes_to_the_same_weights(encoded, run, tmp_path, monkeypatch):
    options = ("--epochs", 2, "--checkpoint-minutes", 0, "--device", "cpu", *TOY)
    run("train", encoded, "--out", tmp_path / "whole", *options)
    step = Trainer._step

    def interrupted(self, *batch):
        if self.position.steps == 5:
            raise KeyboardInterrupt
        return step(self, *batch)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "_step", interrupted)
        assert run("train", encoded, "--out", tmp_path / "parts", *options).exit_code != 0
    assert (
        "resuming after 40 examples"
        in run("train", encoded, "--out", tmp_path / "parts", *options).stderr
    )
    whole, parts = (
        load_file(tmp_path / name / "checkpoint.safetensors") for name in ("whole", "parts")
    )
    torch.testing.assert_close(parts, whole, rtol=0, atol=0)
    assert (
        "another seed"
        in run("train", encoded, "--out", tmp_path / "parts", *options, "--seed", 1).stderr
    )


def test_a_run_that_diverges_keeps_no_model(encoded, run, tmp_path):
    result = run("train", encoded, "--out", tmp_path, *TOY, "--rate", 1e30)
    assert "no longer a number" in result.stderr
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(("index", "command"), [("corpus", "encode"), ("encoded", "train")])
def test_another_format_is_refused_with_both_versions(request, run, tmp_path, index, command):
    stored = json.loads((request.getfixturevalue(index) / f"{index}.json").read_text())
    (tmp_path / f"{index}.json").write_text(json.dumps(stored | {"format_version": 7}))
    message = run(command, tmp_path, "--out", tmp_path / "out").stderr
    reads = f"this release reads format {stored['format_version']}"
    assert f"has format 7 and featuriser 2; {reads}" in message


def test_the_time_budget_ends_a_run(encoded, run, tmp_path):
    run("train", encoded, "--out", tmp_path, "--epochs", 10**9, "--minutes", 0.005, *TOY)
    assert about(tmp_path)["examples_seen"] > 0


def test_tuning_starts_from_a_model_with_the_same_vocabulary(corpus, encoded, run, tmp_path):
    from javagist.model.store import DEFAULT_MODEL

    options = ("--out", tmp_path / "run", "--start-from", DEFAULT_MODEL, "--epochs", 1)
    assert "encode it with --like" in run("train", encoded, *options).stderr
    run("encode", corpus, "--out", tmp_path / "like", "--like", DEFAULT_MODEL)
    run("train", tmp_path / "like", *options)
    assert about(tmp_path / "run")["scores"]["validation_loss"] < 3
    assert about(tmp_path / "run")["tuned_from"]["examples_seen"] > 32


def test_training_runs_without_the_parser_or_the_protocol(encoded, tmp_path):
    absent = dict.fromkeys(["tree_sitter", "pygls", "pyrealb", "tensorboard"])
    barred = f"import sys; sys.modules.update({absent})"
    program = f"{barred}; from javagist_training.cli.main import app; app()"
    arguments = ["train", encoded, "--out", tmp_path, "--epochs", 1, *TOY]
    done = subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)], capture_output=True
    )
    assert b'pip install ".[train]"' in done.stderr
    assert about(tmp_path)["examples_seen"] == 32


def test_runs_from_one_start_are_averaged(corpus, run, tmp_path):
    start = ROOT / "tests/stored/model-1"
    run("encode", corpus, "--like", start, "--out", tmp_path / "encoded")
    models = [tmp_path / seed / "model" for seed in "12"]
    for model in models:
        tuning = "--start-from", start, "--seed", model.parent.name, "--batch-size", 8
        run("train", tmp_path / "encoded", "--out", model.parent, "--epochs", 2, *tuning)
    run("average", *models, "--out", tmp_path / "mean")
    one, two, mean = (load_model(at).network.words for at in (*models, tmp_path / "mean"))
    assert not torch.equal(one, two)
    torch.testing.assert_close(mean, (one + two) / 2, atol=2e-3, rtol=0)
    assert "same start" in run("average", start, models[0], "--out", tmp_path / "no").stderr
