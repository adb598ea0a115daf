"""The unlabelled sentences that the student learns from, and the screen that sorts them."""

import random
from collections.abc import Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from javagist.concerns.classifier import Kind
from javagist.concerns.sentences import file_sentences
from javagist.concerns.vocabulary import words_of
from javagist_training.concerns.labels import Labelled, truth
from javagist_training.corpus.manifest import DEFAULT_MANIFEST, Project, read_manifest
from javagist_training.corpus.sources import java_files

_ASKED, _PASSED_OVER = 240_000, 120_000


def read_pool(sources: Path, layout: str, labelled: Collection[Labelled]) -> list[str]:
    """The distinct unlabelled sentences of the corpus's projects, but for those held out."""
    held_out = {one.label.source for one in labelled if one.label.part not in ("train", "again")}
    projects = [
        project
        for project in read_manifest(DEFAULT_MANIFEST, sources, layout)
        if project.split != "test" and project.name not in held_out and project.location.exists()
    ]
    with ProcessPoolExecutor() as workers:
        found = tqdm(workers.map(_sentences, projects), "mining", len(projects), disable=None)
        return sorted(set[str]().union(*found) - {one.text for one in labelled})


def screened(pool: Sequence[str], train: Sequence[Labelled]) -> tuple[list[str], list[str]]:
    """Those worth the teacher's time, and a draw of the rest, which count as about nothing.

    The screen is a logistic regression on words, in which descriptions count for less.
    """
    if len(pool) <= _ASKED:
        return list(pool), []
    counter = CountVectorizer(analyzer=words_of, binary=True, min_df=2)
    known = counter.fit_transform([example.text for example in train])
    is_about = truth(train, None, list(Kind))
    weights = np.where(is_about & ~truth(train, None), 0.3, 1)
    screen = LogisticRegression(C=0.5, solver="liblinear").fit(known, is_about, weights)
    order = np.argsort(-screen.decision_function(counter.transform(pool)), kind="stable")
    ranked = [pool[at] for at in order]
    rest = ranked[_ASKED:]
    return ranked[:_ASKED], random.Random(0).sample(rest, min(len(rest), _PASSED_OVER))


def _sentences(project: Project) -> set[str]:
    return {one.text for _, data in java_files(project) for one in file_sentences(data)}
