"""Encodes sentences with their trees: any one sentence, and the bundled gists and ratings."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from javagist.model.tree import Tree
from javagist.model.vocabulary import END, START, Vocabulary
from javagist.summary.shortlist import as_written
from javagist_training.corpus.shards import METHOD_KINDS, Row, rows_at
from javagist_training.data.examples import Example, Grade, write_shard
from javagist_training.data.targets import gist_words
from javagist_training.labels.gists import read_gists
from javagist_training.labels.ratings import Rating, read_ratings
from javagist_training.labels.tables import RATINGS

_GRADES = {"W": Grade.WRONG, "R": Grade.REWRITE, "P": Grade.APPROVED, "U": Grade.APPROVED}
_METHOD_REMINDERS, _OTHER_REMINDERS = 0.25, 0.5
"""Beside ratings, an epoch draws this share of the gists, which the network has learned before."""
Graded = tuple[Sequence[str], Grade]


def example_of(tree: Tree, spelled: Sequence[str], vocabulary: Vocabulary) -> Example:
    return graded_example(tree, [(spelled, Grade.TO_LEARN)], vocabulary)


def graded_example(tree: Tree, sentences: Sequence[Graded], vocabulary: Vocabulary) -> Example:
    encoded, own_words = vocabulary.encode(tree)
    inputs, targets, grades = [], [], []
    for spelled, grade in sentences:
        words = list(chain(*as_written(spelled, tree, vocabulary)))
        inputs += [START, *map(vocabulary.embedding_id, words)]
        targets += [*(vocabulary.output_id(word, own_words) for word in words), END]
        grades += [grade] * (len(words) + 1)
    return Example(encoded, inputs, targets, grades)


def labelled_example(
    row: Row, gist: str, ratings: Sequence[Rating], vocabulary: Vocabulary
) -> Example | None:
    """Its gist if it has one, and those of its rated sentences that have no detail."""
    sentences: list[Graded] = [
        (one.words, _GRADES[one.letter]) for one in ratings if one.words and not one.kind
    ]
    if words := gist_words(gist):
        sentences.append((words, Grade.TO_LEARN))
    return graded_example(row.tree, sentences, vocabulary) if sentences else None


def encode_labels(
    corpus: Path, vocabulary: Vocabulary, split: str, shard: Path, with_ratings: bool
) -> Counter[str]:
    """Returns how many rows of each kind it wrote."""
    gists, ratings = read_gists(), read_ratings(RATINGS) if with_ratings else {}
    examples, weights, kinds = [], [], Counter[str]()
    for row in rows_at(corpus, gists.keys() | ratings.keys(), split):
        rated = ratings.get(row.place, ())
        if example := labelled_example(row, gists.get(row.place, ""), rated, vocabulary):
            share = _METHOD_REMINDERS if row.kind in METHOD_KINDS else _OTHER_REMINDERS
            examples.append(example)
            weights.append(1.0 if rated or not with_ratings else share)
            kinds[row.kind] += 1
    write_shard(shard, examples, weights)
    return kinds
