"""Turns what the network wrote, piece by piece, into gists."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from javagist.model.problem import Hypothesis
from javagist.summary.candidates import Gist
from javagist.summary.inflection import joined
from javagist.summary.shortlist import NOUN_PHRASE_OPENERS, Shortlist, Shortlister
from javagist.wording.english import third_person

Outputs = NDArray[np.float32]
"""(words + 1, width) The decoder's output before each word of a gist, and before its end."""


def opening(word: str) -> str:
    """The network writes a verb in its base form. A field or a type may get a noun phrase."""
    return word if word in NOUN_PHRASE_OPENERS else third_person(word)


def found_gists(
    hypotheses: Sequence[Hypothesis], shortlist: Shortlist, shortlister: Shortlister
) -> dict[Gist, Outputs]:
    """In their order. Hypotheses that differ only in pieces, or in "a" for "an", are one gist."""
    found: dict[tuple[str, ...], tuple[Gist, Outputs]] = {}
    for _, choices, steps, outputs in hypotheses:
        written = [shortlist.words[choice] for choice in choices]
        if whole := joined(written, shortlist.evidence.nodes):
            words, sizes = zip(*whole, strict=True)
            key = tuple("a" if word == "an" else word for word in words)
            if key not in found:
                spelled = shortlister.spelled(words, shortlist.evidence)
                found[key] = gist_of(words, spelled, sizes, steps, outputs)
    return dict(found.values())


def gist_of(
    words: Sequence[str],
    spelled: Sequence[str],
    sizes: Sequence[int],
    steps: Sequence[float],
    outputs: Outputs,
) -> tuple[Gist, Outputs]:
    """`sizes` says how many of the steps and outputs belong to each word."""
    starts = [0, *accumulate(sizes)]
    if starts[-1] > len(words):
        steps = [*(sum(steps[start:end]) for start, end in pairwise(starts)), steps[starts[-1]]]
        outputs = outputs[starts]
    count, phrase = len(starts), (opening(words[0]), *spelled[1:])
    return Gist(phrase, tuple(words), tuple(steps[:count])), outputs[:count]
