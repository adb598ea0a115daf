"""The classifiers of the thesis "Extracting Non-Functional Requirements from Unstructured Text"."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from javagist.concerns.classifier import Category
from javagist.concerns.topics import TopicModel
from javagist.concerns.vocabulary import words_of
from javagist.wording.english import is_verb
from javagist_training.concerns.labels import Truth

MODELS: dict[str, Callable[[], Any]] = {
    "Naive Bayes": GaussianNB,
    "SVM": lambda: SVC(kernel="poly", coef0=1),
}
_MAX_WORDS, _DENSE_ROWS = 4000, 2000
"""Gaussian Naive Bayes takes only dense matrices."""
_CRUD = re.compile(
    r"\b(?:creat|add|insert|read|get|retriev|updat|edit|set|delet|remov)(?:e|es|s|ed|t?ing)?\b",
    re.I,
)


class PublishedFeatures:
    """The words as written; the length; whether it is imperative, about CRUD, or says "return"."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._words = CountVectorizer(lowercase=False, max_features=_MAX_WORDS).fit(texts)

    def of(self, texts: Sequence[str]) -> Any:
        others = [
            (
                np.log1p(len(words)),
                any(map(is_verb, words[:1])),
                bool(_CRUD.search(text)),
                "return" in text.lower(),
            )
            for text, words in zip(texts, map(words_of, texts), strict=True)
        ]
        return hstack([self._words.transform(texts), np.array(others)], "csr", np.float64)


def predictions(model: Any, train: Any, expected: Truth, test: Any) -> Truth:
    """With no example of a class to learn from, it flags nothing."""
    if not expected.any():
        return np.zeros(test.shape[0], bool)
    if not isinstance(model, GaussianNB):
        return np.asarray(model.fit(train, expected).predict(test))
    model.fit(train.toarray(), expected)
    starts = range(0, test.shape[0], _DENSE_ROWS)
    return np.concatenate([model.predict(test[at : at + _DENSE_ROWS].toarray()) for at in starts])


def topic_flags(model: TopicModel, texts: Sequence[str], top_words: int) -> list[list[Category]]:
    """A sentence is of the categories of its main topic."""
    topics = model.topics(top_words)
    return [[] if main is None else topics[main].categories for main in model.main_topics(texts)]
