"""BLEU-4 against a property of the test methods."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from javagist_training.comparison.metrics import Scores

_GROUPS = 6


def plot(path: Path, axis: str, values: Sequence[int], bleu: dict[str, Scores]) -> None:
    """Methods are grouped so that the groups are about as large as each other."""
    measured = np.array(values)
    tops = np.unique(np.quantile(measured, np.linspace(0, 1, _GROUPS + 1)[1:], method="lower"))
    groups = [np.searchsorted(tops, measured) == number for number in range(len(tops))]
    labels = []
    for group in groups:
        low, high = measured[group].min(), measured[group].max()
        labels.append(f"{low}{f'-{high}' * int(high > low)}\nn={group.sum():,}")
    figure = Figure((7.5, 4), layout="constrained")
    axes = figure.subplots()
    for name, scores in bleu.items():
        axes.plot(labels, [scores[group].mean() for group in groups], marker="o", label=name)
    axes.set(xlabel=axis, ylabel="BLEU-4")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    figure.savefig(path)
