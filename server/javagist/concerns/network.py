"""A small convolutional network in numpy, so that serving it needs no torch.

Each block adds to a word's vector what it makes of the word, its two neighbours and the whole
sentence. The training package's `Student` is the same network in torch.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from javagist.concerns.vocabulary import GAP

BLOCKS = 3
Floats = NDArray[np.float32]


def logits(weights: Mapping[str, Floats], sentences: Sequence[Sequence[int]]) -> Floats:
    """(sentences, outputs). The sentences go through as one run of words, with gaps between."""

    def linear(name: str, inputs: Floats) -> Floats:
        outputs = inputs @ weights[f"{name}.weight"].T
        outputs += weights[f"{name}.bias"]
        return outputs

    spans = np.array([len(one) + 1 for one in sentences])
    gaps = spans.cumsum() - spans
    words = chain.from_iterable((GAP, *one) for one in sentences)
    padded = weights["words.weight"][[GAP, *words, GAP]]
    states = padded[1:-1]
    for block in range(BLOCKS):
        change = linear(f"near.{block}", np.hstack([padded[:-2], states, padded[2:]]))
        change += linear(f"whole.{block}", np.maximum.reduceat(states, gaps)).repeat(spans, 0)
        states += np.maximum(change, 0, out=change)
        states[gaps] = 0
    hidden = np.maximum(linear("hidden", np.maximum.reduceat(states, gaps)), 0)
    return linear("output", hidden)
