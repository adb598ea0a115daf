"""Scores every classifier on unseen projects, within iTrust and on SSATD, as Markdown tables."""

import random
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support
from sklearn.model_selection import KFold

from javagist.concerns.classifier import Category, Classifier, Flag, Kind
from javagist.concerns.topics import TOP_WORDS, TOPICS, TopicModel
from javagist.concerns.vocabulary import words_of
from javagist.concerns.word_lists import categories_named
from javagist_training.concerns.labels import (
    FLAGGED,
    Kinds,
    Labelled,
    Truth,
    are_of,
    table_comments,
    truth,
)
from javagist_training.concerns.published import MODELS, PublishedFeatures, predictions, topic_flags


class Task(NamedTuple):
    category: Category | None
    kinds: Collection[Kind] = FLAGGED


_BY_CATEGORY = {category.title(): Task(category) for category in Category}
_UNSEEN = _BY_CATEGORY | {"Weaknesses": Task(None, [Kind.WEAKNESS])}
_ITRUST = {"Any requirement": Task(None)} | _BY_CATEGORY
_TOPIC_COUNTS, _WORD_COUNTS = (10, 20, 35, 50, 60), (5, 10, 20, 35, 50)
_FOLDS, _RUNS, _RESAMPLES = 10, 5, 1000
_PUBLISHED_TRAINING_SIZE = 10_000
"""A kernel SVM's cost grows with the square of this."""


def on_unseen(train: list[Labelled], test: Sequence[Labelled], ours: Classifier) -> Iterator[str]:
    texts = [example.text for example in test]

    def row(name: str, said: Sequence[Kinds]) -> str:
        return _said_row(name, test, said, _UNSEEN)

    yield from _heading("Unseen projects", test, _UNSEEN)
    yield row("LDA", _kindless(topic_flags(TopicModel(_comments(test)), texts, TOP_WORDS)))
    drawn = random.Random(0).sample(train, min(len(train), _PUBLISHED_TRAINING_SIZE))
    space = PublishedFeatures([example.text for example in drawn])
    learned, asked = space.of([example.text for example in drawn]), space.of(texts)
    for name, model in MODELS.items():
        said = {
            task: predictions(model(), learned, truth(drawn, *_UNSEEN[task]), asked)
            for task in _UNSEEN
        }
        yield _row(name, [_scores(truth(test, *_UNSEEN[t]), said[t], _counts(test)) for t in said])
    yield row("Keywords", _kindless(list(map(categories_named, texts))))
    shipped = _kinds(ours.flags(texts))
    yield row("Shipped", shipped)
    for least in (0.1, 0.5, 0.8):
        yield row(f"Shipped, from {least}", _kinds(ours.flags(texts, least)))
    yield f"\n95% intervals of the shipped F1: {_intervals(test, shipped)}."
    for category in Category:
        weak = truth(test, category, [Kind.WEAKNESS])
        called = _scores(weak, are_of(shipped, category, [Kind.WEAKNESS]), _counts(test))
        listed = _scores(weak, are_of(shipped, category), _counts(test))[1]
        yield (
            f"Weaknesses of {category} ({weak.sum()}): {_cell(called)}; "
            f"{listed:.3f} are flagged as either kind."
        )


def within_itrust(examples: Sequence[Labelled], ours: Classifier) -> Iterator[str]:
    """Its labels do not tell the kinds apart, so descriptions count here."""
    texts = [example.text for example in examples]
    expected = [truth(examples, *task) for task in _ITRUST.values()]

    def row(name: str, said: Sequence[Collection[Category]]) -> str:
        return _said_row(name, examples, _kindless(said), _ITRUST)

    yield from _heading("Within iTrust", examples, _ITRUST)
    comments = _comments(examples)
    topics = {count: TopicModel(comments, count) for count in _TOPIC_COUNTS}
    yield row("LDA", topic_flags(topics[TOPICS], texts, TOP_WORDS))
    published = PublishedFeatures(texts).of(texts)
    for name, model in MODELS.items():
        yield _row(name, [_cross_validated(model, published, one) for one in expected])
    yield row("Keywords", list(map(categories_named, texts)))
    yield row("Shipped", _kinds(ours.flags(texts, descriptions=True)))
    chances = np.log(ours.chances(texts).clip(1e-6)).reshape(len(texts), -1)
    stacked = hstack([TfidfVectorizer(analyzer=words_of).fit_transform(texts), chances], "csr")
    refits = [
        _cross_validated(lambda: LogisticRegression(C=10, solver="liblinear"), stacked, one)
        for one in expected
    ]
    yield _row("Shipped, refitted on the folds", refits)

    def f1(count: int, top_words: int) -> str:
        said = _kindless(topic_flags(topics[count], texts, top_words))
        return f"{_scores(truth(examples, None), are_of(said, None))[2]:.3f}"

    yield f"\nLDA's F1 for any requirement, with {_listed(_TOPIC_COUNTS)} topics: " + _listed(
        [f1(count, TOP_WORDS) for count in _TOPIC_COUNTS]
    )
    yield f"With {TOPICS} topics and their {_listed(_WORD_COUNTS)} likeliest words: " + _listed(
        [f1(TOPICS, top_words) for top_words in _WORD_COUNTS]
    )


def agreement(first: Sequence[Labelled], second: Sequence[Labelled]) -> Iterator[str]:
    by_text = {example.text: example for example in first}
    again = [example for example in second if example.text in by_text]
    for name, task in _UNSEEN.items() if again else ():
        one, other = truth([by_text[e.text] for e in again], *task), truth(again, *task)
        yield (
            f"{name}, on {len(again)} sentences labelled twice: {(one == other).mean():.1%} "
            f"agree; Cohen's kappa is {cohen_kappa_score(one, other):.2f}."
        )


def on_ssatd(table: Path, ours: Classifier) -> Iterator[str]:
    """A comment is flagged if any of its sentences is."""
    rows = list(table_comments(table, "text"))
    expected = np.array([row["agreed"] == "1" for row, _ in rows])
    found = [_kinds(ours.flags(said)) for _, said in rows]
    for name, task in ({"Either category": Task(None)} | _UNSEEN).items():
        scores = _scores(expected, np.array([are_of(one, *task).any() for one in found]))
        yield f"SSATD ({expected.sum()} of {len(rows)} comments), {name.lower()}: {_cell(scores)}"


def _cross_validated(model: Any, matrix: Any, expected: Truth) -> Sequence[float]:
    """The mean over runs, each scored on all its folds together."""
    runs = []
    for seed in range(_RUNS):
        said = np.zeros_like(expected)
        for train, test in KFold(_FOLDS, shuffle=True, random_state=seed).split(expected):
            said[test] = predictions(model(), matrix[train], expected[train], matrix[test])
        runs.append(_scores(expected, said))
    return list(np.mean(runs, 0))


def _comments(examples: Sequence[Labelled]) -> list[str]:
    return list(dict.fromkeys(example.comment for example in examples))


def _kinds(found: Sequence[list[Flag]]) -> list[Kinds]:
    return [{flag.category: flag.kind for flag in flags} for flags in found]


def _kindless(found: Sequence[Collection[Category]]) -> list[Kinds]:
    """For a classifier that knows only categories. Its flags count as right for either kind."""
    return [dict.fromkeys(categories, Kind.WEAKNESS) for categories in found]


def _counts(examples: Sequence[Labelled]) -> list[float]:
    return [example.label.weight for example in examples]


def _scores(expected: Truth, said: Truth, counts: Sequence[float] | None = None) -> Sequence[float]:
    scores = precision_recall_fscore_support(
        expected, said, average="binary", sample_weight=counts, zero_division=0
    )
    return list(scores[:3])


def _intervals(examples: Sequence[Labelled], said: Sequence[Kinds]) -> str:
    """By a Poisson bootstrap of the sentences."""
    draws = np.random.default_rng(0).poisson(size=(_RESAMPLES, len(examples))) * _counts(examples)
    found = []
    for name, task in _UNSEEN.items():
        expected, flagged = truth(examples, *task), are_of(said, *task)
        f1 = 2 * (draws @ (expected & flagged)) / (draws @ expected + draws @ flagged).clip(1e-9)
        low, high = np.percentile(f1, [2.5, 97.5])
        found.append(f"{name.lower()} {low:.2f}-{high:.2f}")
    return _listed(found)


def _heading(title: str, examples: Sequence[Labelled], tasks: dict[str, Task]) -> Iterator[str]:
    yield f"\n{title}, {len(examples):,} sentences: precision / recall / F1\n"
    names = (f"{name} ({truth(examples, *task).sum()})" for name, task in tasks.items())
    yield f"| Classifier | {' | '.join(names)} |\n|---|---|---|---|"


def _said_row(
    name: str, examples: Sequence[Labelled], said: Sequence[Kinds], tasks: dict[str, Task]
) -> str:
    pairs = ((truth(examples, *task), are_of(said, *task)) for task in tasks.values())
    return _row(name, [_scores(*pair, _counts(examples)) for pair in pairs])


def _row(name: str, scores: Sequence[Sequence[float]]) -> str:
    return f"| {name} | {' | '.join(map(_cell, scores))} |"


def _cell(scores: Sequence[float]) -> str:
    return " / ".join(f"{number:.3f}" for number in scores)


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))
