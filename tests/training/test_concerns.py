import gzip
import itertools
from collections import defaultdict

import numpy as np
import pytest
import torch

from javagist.concerns.classifier import Category, Classifier, Kind
from javagist.concerns.network import logits
from javagist.concerns.vocabulary import GAP
from javagist_training.concerns.epochs import batches, padded
from javagist_training.concerns.labels import ITRUST, LABELS, read_labels, sentence_hash
from javagist_training.concerns.student import Student

SHAPES = {
    "S": "Never reveal the {} {}",
    "SW": "TODO hide the {} {}",
    "SD": "Checks the {} {}",
    "RM": "Retry the {} {} later",
    "": "Paints the {} {}",
}
NOUNS = ("user", "file", "order", "item", "page", "card")


@pytest.fixture
def teacher(tmp_path):
    """A tiny encoder with random weights."""
    from transformers import BertConfig, BertModel

    folder = tmp_path / "teacher"
    words = {*" ".join(SHAPES.values()).lower().split(), *NOUNS}
    listed = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)]
    shape = {"num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(listed), hidden_size=16, **shape)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(listed))
    return folder


def test_a_classifier_is_trained_from_places_and_scored(run, tmp_path, monkeypatch, teacher):
    from javagist_training.concerns import labels, pool, report, student

    monkeypatch.setattr(report, "_RUNS", 1)
    monkeypatch.setattr(student, "_EPOCHS", 30)
    monkeypatch.setattr(student, "_WARM_UP", 1)
    monkeypatch.setattr(pool, "_ASKED", 2)
    monkeypatch.setattr(labels, "_ITRUST_MANIFEST", labels.DEFAULT_MANIFEST)
    monkeypatch.setattr(pool, "DEFAULT_MANIFEST", tmp_path / "projects.tsv")
    pool.DEFAULT_MANIFEST.write_text("project\tsplit\nours\ttrain\ntheirs\ttrain\nabsent\ttrain")
    rows = ["source\tpath\tline\thash\tpart\tweight\tlabel", "ours\tA.java\t1\tmoved\ttrain\t1\tS"]
    parts = {"ours": "train", "theirs": "valid", "others": "test", ITRUST: "iTrust"}
    for source, part in parts.items():
        pairs = itertools.product(itertools.permutations(NOUNS, 2), SHAPES)
        said = [(SHAPES[label].format(*nouns), label) for nouns, label in pairs]
        (tmp_path / source).mkdir(parents=True)
        (tmp_path / source / "A.java").write_text("".join(f"/* {text} */\n" for text, _ in said))
        (tmp_path / source / "B.java").write_text("".join(f"/* {part} {n} */" for n in NOUNS))
        rows += [
            f"{source}\tA.java\t{line}\t{sentence_hash(text)}\t{part}\t1\t{label}"
            for line, (text, label) in enumerate(said, start=1)
        ]
    (tmp_path / "labels.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    (tmp_path / "ssatd-comments.csv").write_text(
        "text,agreed\n// Never reveal the card,1\n// Paints the card,0"
    )
    options = ("--tables", tmp_path, "--labels", tmp_path / "labels.gz", "--out", tmp_path / "c")
    result = run("concerns", tmp_path, *options, "--teacher", teacher)

    right = "1.000 / 1.000 / 1.000"
    assert "1 of 601 sentences are not at their places" in result.stderr
    assert "150 labelled sentences and a pool of 6;" in result.stdout
    assert result.stdout.count(f"| SVM | {right} | {right} | {right} |") == 2
    assert f"| Shipped | {right} | {right} | {right} |" in result.stdout
    assert f"| Keywords | 0.000 / 0.000 / 0.000 | {right}" in result.stdout
    assert f"SSATD (1 of 2 comments), security: {right}" in result.stdout
    texts = [shape.format("card", "") for shape in SHAPES.values()]
    found = Classifier.load(tmp_path / "c").flags(texts)
    assert [[flag[:2] for flag in flags] for flags in found] == [
        [(Category.SECURITY, Kind.REQUIREMENT)],
        [(Category.SECURITY, Kind.WEAKNESS)],
        [],
        [(Category.RELIABILITY, Kind.REQUIREMENT)],
        [],
    ]


def test_numpy_runs_the_network_that_torch_trains():
    chance = np.random.default_rng(0)
    student = Student(chance.normal(size=(200, 150)).astype(np.float32)).eval()
    sentences = [chance.integers(1, 201, length).tolist() for length in (3, 0, 1, 8, 17, 0)]
    with torch.no_grad():
        expected = student(padded(sentences, range(6), GAP)).flatten(1).numpy()
    assert logits(student.weights(), sentences) == pytest.approx(expected, abs=1e-4)


def test_batches_hold_each_row_once():
    sentences = [[1] * length for length in np.random.default_rng(0).integers(0, 50, 300)]
    assert sorted(itertools.chain(*batches(sentences, range(300), 40))) == list(range(300))


def test_the_bundled_labels_keep_projects_apart():
    sources = defaultdict(set)
    for label in read_labels(LABELS):
        sources[label.part].add(label.source)
    train, valid = sources.pop("train") | sources.pop("again"), sources.pop("valid")
    assert len(train) >= 30
    assert ITRUST in sources["test"]
    assert train.isdisjoint(valid)
    assert (train | valid).isdisjoint(set().union(*sources.values()))
