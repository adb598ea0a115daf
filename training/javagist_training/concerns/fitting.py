"""Fits the classifier that ships."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from javagist.concerns.classifier import Category, Classifier, Coefficients, features
from javagist.errors import UserError
from javagist_training.concerns.labels import Labelled

PRECISION = 0.85
"""The default threshold is the lowest at which the validation projects reach this, from 0.5."""
_MIN_SENTENCES = 4
_MIN_WEIGHT = 0.12
Truth = NDArray[np.bool_]


def truth(examples: Sequence[Labelled], category: Category | None) -> Truth:
    """For None, whether each is of any category."""
    found = (example.label.categories for example in examples)
    return np.array([category in one if category else bool(one) for one in found])


class Features:
    """The product's features as a sparse matrix, for those that enough of `texts` have."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._counter = CountVectorizer(analyzer=lambda one: one[0], min_df=_MIN_SENTENCES)
        found = list(map(features, texts))
        self.matrix = _scaled(self._counter.fit_transform(found), found)
        self.names: list[str] = self._counter.get_feature_names_out().tolist()

    def of(self, texts: Sequence[str]) -> Any:
        found = list(map(features, texts))
        return _scaled(self._counter.transform(found), found)


def fit_classifier(train: Sequence[Labelled], valid: Sequence[Labelled]) -> Classifier:
    """`train` is enriched, so `valid` sets the scale of the confidence, and the threshold."""
    space = Features([example.text for example in train])
    checked = space.of([example.text for example in valid])
    counts = np.array([example.label.weight for example in valid])
    fitted = {}
    for category in Category:
        expected = truth(valid, category)
        if not (truth(train, category).any() and expected.any()):
            raise UserError(f"the train and the valid part both need sentences about {category}")
        weights = _fit_weights(space.matrix, truth(train, category))
        scores = (checked @ weights)[:, None]
        scale = LogisticRegression(C=100).fit(scores, expected, counts)
        chances = scale.predict_proba(scores)[:, 1]
        precisions, _, cuts = precision_recall_curve(expected, chances, sample_weight=counts)
        threshold = cuts[min(np.argmax(precisions >= PRECISION), len(cuts) - 1)]
        scaled = (weights * scale.coef_.item()).round(2).tolist()
        kept = {name: weight for name, weight in zip(space.names, scaled, strict=True) if weight}
        bias = round(scale.intercept_.item(), 3)
        fitted[category] = Coefficients(kept, bias, max(int(100 * threshold) / 100, 0.5))
    return Classifier(fitted)


def _fit_weights(matrix: Any, expected: Truth) -> NDArray[np.float64]:
    """A feature that tells the classes apart by itself is penalised less."""
    inside, outside = ((matrix[rows] > 0).sum(0).A1 + 1 for rows in (expected, ~expected))
    telling = np.abs(np.log(inside / inside.sum() / (outside / outside.sum()))) ** 0.5
    model = LogisticRegression(solver="liblinear", dual=True, max_iter=300, random_state=0)
    weights: NDArray[np.float64] = model.fit(matrix.multiply(telling), expected).coef_[0] * telling
    return weights * (np.abs(weights) >= _MIN_WEIGHT)


def _scaled(counts: Any, found: list[tuple[set[str], float]]) -> Any:
    return counts.multiply(np.array([scale for _, scale in found])[:, None]).tocsr()
