"""Makes the classifier's chances true of ordinary projects, and chooses its default thresholds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from javagist.concerns.classifier import CLASSES, Category, Classifier, Kind, Thresholds
from javagist.concerns.network import Floats
from javagist_training.concerns.labels import Labelled, Truth, truth

_BETA = 1.5
"""An auditor would rather dismiss a flag than miss a hole: recall counts this much more."""
_CUTS = np.arange(5, 96) / 100


def calibrated(classifier: Classifier, valid: Sequence[Labelled]) -> Classifier:
    """Each category's logits get a temperature and new biases, folded into the last layer."""
    texts = [example.text for example in valid]
    counts = np.array([example.label.weight for example in valid], np.float32)
    scores = np.log(classifier.chances(texts).clip(1e-30))
    fitted = np.array(
        [
            _scaling(scores[:, at], [CLASSES.index(e.label.kinds.get(one)) for e in valid], counts)
            for at, one in enumerate(Category)
        ],
        np.float32,
    )
    scale, shift = fitted[:, 0].repeat(len(CLASSES)), fitted[:, 1:].ravel()
    last = {
        "output.weight": classifier.weights["output.weight"] * scale[:, None],
        "output.bias": classifier.weights["output.bias"] * scale + shift,
    }
    classifier = replace(classifier, weights={**classifier.weights, **last})
    chances = classifier.chances(texts)
    weak, required = (chances[..., CLASSES.index(k)].T for k in (Kind.WEAKNESS, Kind.REQUIREMENT))
    # Weaknesses are too few for a threshold in each category.
    are_weak = np.concatenate([truth(valid, one, [Kind.WEAKNESS]) for one in Category])
    weakness = _best_cut(are_weak, weak.ravel(), np.tile(counts, len(Category)))
    thresholds = {
        one: Thresholds(_best_cut(truth(valid, one), confidence, counts), weakness)
        for one, confidence in zip(Category, weak + required, strict=True)
    }
    return replace(classifier, thresholds=thresholds)


def _scaling(scores: Floats, classes: list[int], counts: Floats) -> Floats:
    """The factor and the shifts that make the classes likeliest, held loosely to 1 and 0."""
    start = np.array([1.0] + [0.0] * len(CLASSES))

    def loss(tried: Floats) -> float:
        likelihoods = log_softmax(scores * tried[0] + tried[1:], 1)[range(len(scores)), classes]
        return float(((tried - start) ** 2).sum() - likelihoods @ counts / counts.mean())

    return np.asarray(minimize(loss, start).x)


def _best_cut(expected: Truth, chances: Floats, counts: Floats) -> float:
    """The mean of the cuts whose F-beta is near the best, which is steadier than the best."""
    flagged = chances >= _CUTS[:, None]
    scores = (flagged & expected) @ counts / (_BETA**2 * (expected @ counts) + flagged @ counts + 1)
    return round(float(_CUTS[scores >= 0.98 * scores.max()].mean()), 2)
