import csv
import json
import sys

import numpy as np
import pytest

from javagist_training.comparison.metrics import METRICS, interval
from javagist_training.comparison.run import Comparison
from javagist_training.comparison.systems import SYSTEMS
from tests.support import tool

TOY = ("--preset", "toy", "--epochs", 4, "--device", "cpu")


def test_an_interrupted_comparison_goes_on_to_its_table(corpus, run, tmp_path, monkeypatch):
    tool("java")
    train = Comparison.train

    def interrupted(self, name, *rest):
        if name == "Child-sum":
            raise KeyboardInterrupt
        train(self, name, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Comparison, "train", interrupted)
        assert run("compare", corpus, "--out", tmp_path, *TOY).exit_code != 0
    result = run("compare", corpus, "--out", tmp_path, *TOY)
    assert "training Child-sum" in result.stderr
    assert "training DeepCom" not in result.stderr

    with (tmp_path / "results.csv").open() as lines:
        rows = {row["system"]: row for row in csv.DictReader(lines)}
    assert list(rows) == [*SYSTEMS, "Split name", "Shipped model"]
    for row in rows.values():
        for metric in METRICS:
            assert float(row[f"{metric} low"]) <= float(row[metric]) <= float(row[f"{metric} high"])
    assert float(rows["Shipped model"]["ROUGE-L"]) > float(rows["Split name"]["ROUGE-L"]) > 0
    assert float(rows["Child-sum"]["BLEU-1"]) > 0.3
    assert len(list(tmp_path.glob("bleu-by-*.png"))) == 3
    assert "lamp" not in json.loads((tmp_path / "data" / "data.json").read_text())["words"]
    assert (
        "differs in its seed" in run("compare", corpus, "--out", tmp_path, *TOY, "--seed", 1).stderr
    )


def test_without_the_extra_it_says_how_to_install_it(corpus, run, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "javagist_training.comparison.metrics")
    monkeypatch.setitem(sys.modules, "nltk.translate.bleu_score", None)
    result = run("compare", corpus, "--out", tmp_path)
    assert 'needs nltk; in javagist\'s folder, run: pip install ".[train,meteor]"' in result.stderr


def test_an_interval_is_two_standard_errors_wide_on_each_side():
    mean, low, high = interval(np.tile([0.0, 1.0], 1250))
    assert (mean, low, high) == pytest.approx((0.5, 0.48, 0.52), abs=0.003)
