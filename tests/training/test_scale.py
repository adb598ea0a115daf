import json
import os
import pickle
import signal
import subprocess
import sys
import time

import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from javagist.model.vocabulary import EncodedTree
from javagist_training.data.examples import Example, Examples, write_shard
from javagist_training.data.sampling import epoch_batches, load_batches

TOY = ("--width", 32, "--rate", 0.01, "--device", "cpu")
ONE = (sys.executable,)
TWO = (*ONE, "-m", "torch.distributed.run", "--nproc-per-node", 2, "--rdzv-backend", "c10d")
TWO += ("--rdzv-endpoint", "127.0.0.1:0", "--local-addr", "127.0.0.1")


def start(launcher, encoded, out, *options):
    line = [*launcher, "-m", "javagist_training", "train", encoded, "--out", out, *TOY, *options]
    return subprocess.Popen(list(map(str, line)), env=os.environ | {"OMP_NUM_THREADS": "1"})


def curve(out, name):
    points = EventAccumulator(str(out / "curves")).Reload().Scalars(name)
    return {point.step: point.value for point in points}


def test_two_processes_match_one_on_the_same_global_batch(encoded, tmp_path):
    # Of 32 examples, the last batch holds one, so that one process has no share of it.
    options = ("--epochs", 15, "--batch-size", 31, "--dropout", 0)
    runs = [start(TWO, encoded, tmp_path / "two", *options)]
    runs.append(start(ONE, encoded, tmp_path / "one", *options))
    assert [run.wait(200) for run in runs] == [0, 0]
    for name in ("loss/train", "loss/valid"):
        assert curve(tmp_path / "two", name) == pytest.approx(curve(tmp_path / "one", name), 0.01)
    first, *_, last = curve(tmp_path / "two", "loss/train").values()
    assert last < 0.8 * first
    left = sorted(path.name for path in (tmp_path / "two").iterdir())
    assert left == ["checkpoint.safetensors", "curves", "model"]


def test_a_killed_run_resumes_to_the_same_loss(encoded, tmp_path):
    options = ("--epochs", 12, "--batch-size", 8, "--checkpoint-minutes", 0)
    whole, killed = (start(ONE, encoded, tmp_path / name, *options) for name in ("whole", "parts"))
    while killed.poll() is None and not (tmp_path / "parts/model/config.json").exists():
        time.sleep(0.01)
    killed.kill()
    assert killed.wait() == -signal.SIGKILL
    assert [start(ONE, encoded, tmp_path / "parts", *options).wait(200), whole.wait(200)] == [0, 0]
    folders = [tmp_path / "parts", tmp_path / "whole"]
    scores = [json.loads((f / "model/config.json").read_text())["about"]["scores"] for f in folders]
    assert scores[0] == scores[1]
    weights = (load_file(folder / "checkpoint.safetensors") for folder in folders)
    torch.testing.assert_close(*weights, rtol=0, atol=0)


@pytest.fixture
def written(tmp_path):
    made = [
        Example(EncodedTree([n] * 90, [1] * 90, [0] * 89 + [89], [-1] * 90), [0, n], [n, 1], [0, 0])
        for n in range(300)
    ]
    shards = {
        tmp_path / "a.npz": made[:100],
        tmp_path / "b.npz": [],
        tmp_path / "c.npz": made[100:],
    }
    for path, some in shards.items():
        write_shard(path, some, [1.0] * len(some))
    return made, Examples(list(shards), tmp_path / "scratch")


def test_examples_come_back_from_disk_and_are_not_held_in_memory(written):
    made, examples = written
    assert [examples[number] for number in range(len(examples))] == made
    assert len(pickle.dumps(examples)) < 30 * len(made)


def test_workers_lay_out_the_same_batches(written):
    _, examples = written
    batches = epoch_batches(examples, 100, seed=0, epoch=0)
    here, there = (load_batches(examples, batches, torch.device("cpu"), n) for n in (0, 2))
    for ours, theirs in zip(here, there, strict=True):
        torch.testing.assert_close(ours, theirs, rtol=0, atol=0)
