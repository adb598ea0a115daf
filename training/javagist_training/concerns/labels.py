"""Model-labelled comment sentences. The file holds their places; the text stays in its source.

`guide.md` has the instructions that they were labelled to.
"""

import csv
import gzip
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from javagist.concerns.classifier import Category, Kind
from javagist.concerns.sentences import comment_sentences, file_sentences, whole_comments
from javagist.errors import UserError
from javagist_training.corpus.manifest import DEFAULT_MANIFEST, Project, read_manifest
from javagist_training.corpus.sources import java_files

LABELS = Path(__file__).with_name("labels.tsv.gz")
_WRITTEN = Path(__file__).with_name("written.tsv")
ITRUST = "ncsu-csc326/iTrust"
_ITRUST_MANIFEST = Path(__file__).with_name("projects.tsv")
_TEXT_COLUMNS = {"maldonado-comments.csv.gz": "commenttext", "nlbse-comments.csv.gz": "Comment"}
_CATEGORIES = {"S": Category.SECURITY, "R": Category.RELIABILITY}
_KINDS = {"W": Kind.WEAKNESS, "M": Kind.REQUIREMENT, "D": Kind.DESCRIPTION, "": Kind.REQUIREMENT}
FLAGGED = (Kind.WEAKNESS, Kind.REQUIREMENT)
Kinds = Mapping[Category, Kind]
"""What a sentence is, or is said to be, in each category that it is about."""
Truth = NDArray[np.bool_]


class Label(NamedTuple):
    source: str
    """A project, or the name of a public table of comments."""
    path: str
    line: int
    """For a table, the row."""
    hash: str
    part: str
    weight: float
    """How many sentences of its projects it stands for, relative to the others of its part."""
    kinds: Kinds


class Labelled(NamedTuple):
    text: str
    comment: str
    label: Label


def are_of(
    found: Sequence[Kinds], category: Category | None, kinds: Collection[Kind] = FLAGGED
) -> Truth:
    """Whether each is of one of the kinds in the category, or for None in either."""
    categories = [category] if category else list(Category)
    return np.array([any(one.get(c) in kinds for c in categories) for one in found], bool)


def truth(
    examples: Sequence[Labelled], category: Category | None, kinds: Collection[Kind] = FLAGGED
) -> Truth:
    return are_of([example.label.kinds for example in examples], category, kinds)


def sentence_hash(text: str) -> str:
    return blake2b(text.encode(), digest_size=4).hexdigest()


def read_labels(path: Path) -> list[Label]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as lines:
        _, *rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [
        Label(source, file, int(line), digest, part, float(weight), _kinds(letters))
        for source, file, line, digest, part, weight, letters in rows
    ]


def written_examples() -> list[Labelled]:
    """Model-written sentences: weaknesses, plain rules and near misses, which are rare."""
    rows = (line.split("\t") for line in _WRITTEN.read_text(encoding="utf-8").splitlines())
    return [
        Labelled(text, text, Label(_WRITTEN.name, "", line, "", "train", 1, _kinds(letters)))
        for line, (letters, text) in enumerate(rows, start=1)
    ]


def with_text(labels: Sequence[Label], sources: Path, layout: str, tables: Path) -> list[Labelled]:
    """Those whose sentence is found at its place. `tables` holds the public tables."""
    manifests = (
        read_manifest(one, sources, layout) for one in (DEFAULT_MANIFEST, _ITRUST_MANIFEST)
    )
    projects = {project.name: project for manifest in manifests for project in manifest}
    by_source = defaultdict(list)
    for label in labels:
        by_source[label.source].append(label)
    places: list[Project | Path] = []
    for name in by_source:
        location = tables / name if name in _TEXT_COLUMNS else sources / name
        project = projects.get(name, Project(name, "train", "", "", location))
        if not project.location.exists():
            raise UserError(f"{name} is missing; it is expected at {project.location}")
        places.append(location if name in _TEXT_COLUMNS else project)
    with ProcessPoolExecutor() as pool:
        found = tqdm(pool.map(_resolve, places, by_source.values()), "reading", len(places))
        return [one for some in found for one in some]


def table_comments(path: Path, column: str) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Each row with its comment's sentences. These tables join line comments with spaces."""
    csv.field_size_limit(1 << 24)
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace", newline="") as lines:
        for row in csv.DictReader(lines):
            comment = row[column].strip().replace(" // ", "\n// ")
            yield row, [text for _, text in comment_sentences(comment)]


def _kinds(letters: str) -> Kinds:
    """A category's letter alone is a requirement."""
    return {_CATEGORIES[one]: _KINDS[kind] for one, kind in re.findall("([SR])([WMD]?)", letters)}


def _resolve(source: Project | Path, labels: list[Label]) -> list[Labelled]:
    texts: dict[tuple[str, int, str], tuple[str, str]] = {}
    if isinstance(source, Path):
        rows = table_comments(source, _TEXT_COLUMNS[source.name])
        for number, (_, said) in enumerate(rows, start=1):
            texts |= {("", number, sentence_hash(text)): (text, " ".join(said)) for text in said}
    else:
        for path, data in java_files(source, {label.path for label in labels}.__contains__):
            sentences = list(file_sentences(data))
            comments = whole_comments(sentences)
            for text, line, offset in sentences:
                texts[path, line, sentence_hash(text)] = text, comments[offset]
    return [Labelled(*texts[label[1:4]], label) for label in labels if label[1:4] in texts]
