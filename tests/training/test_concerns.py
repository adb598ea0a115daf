import gzip
import itertools
from collections import defaultdict

from javagist.concerns.classifier import Category, Classifier
from javagist_training.concerns.labels import ITRUST, LABELS, read_labels, sentence_hash

SHAPES = {"S": "Never reveal the {} {}", "R": "Retry the {} {} later", "": "Paints the {} {}"}
NOUNS = ("user", "file", "order", "item", "page", "card")


def test_a_classifier_is_trained_from_places_and_scored(run, tmp_path, monkeypatch):
    from javagist_training.concerns import labels, report

    monkeypatch.setattr(report, "_RUNS", 1)
    monkeypatch.setattr(labels, "_ITRUST_MANIFEST", labels.DEFAULT_MANIFEST)
    rows = ["source\tpath\tline\thash\tpart\tweight\tlabel", "ours\tA.java\t1\tmoved\ttrain\t1\tS"]
    for source, part in (("ours", "train"), ("theirs", "valid"), (ITRUST, "test")):
        pairs = itertools.product(itertools.permutations(NOUNS, 2), SHAPES)
        said = [(SHAPES[label].format(*nouns), label) for nouns, label in pairs]
        (tmp_path / source).mkdir(parents=True)
        (tmp_path / source / "A.java").write_text("".join(f"/* {text} */\n" for text, _ in said))
        rows += [
            f"{source}\tA.java\t{line}\t{sentence_hash(text)}\t{part}\t1\t{label}"
            for line, (text, label) in enumerate(said, start=1)
        ]
    (tmp_path / "labels.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    (tmp_path / "ssatd-comments.csv").write_text(
        "text,agreed\n// Never reveal the card,1\n// Paints the card,0"
    )
    options = ("--tables", tmp_path, "--labels", tmp_path / "labels.gz", "--out", tmp_path / "c.gz")
    result = run("concerns", tmp_path, *options)

    assert "1 of 271 sentences are not at their places" in result.stderr
    assert result.stdout.count("| SVM | 1.000 / 1.000 / 1.000 | 1.000 / 1.000 / 1.000 |") == 2
    assert "| Keywords | 1.000 / 0.500 / 0.667 | 0.000" in result.stdout
    assert "SSATD (1 of 2 comments), flagging security: 1.000 / 1.000" in result.stdout
    ours = Classifier.load(tmp_path / "c.gz")
    assert list(ours.flags("Never reveal the zebra")) == [Category.SECURITY]
    assert not ours.flags("Paints the zebra")


def test_the_bundled_labels_keep_projects_apart():
    sources = defaultdict(set)
    for label in read_labels(LABELS):
        sources[label.part].add(label.source)
    train, valid = sources.pop("train") | sources.pop("again"), sources.pop("valid")
    assert len(train) >= 30
    assert ITRUST in sources["test"]
    assert train.isdisjoint(valid)
    assert (train | valid).isdisjoint(set().union(*sources.values()))
