"""What the search is asked and what it answers. Importing this does not import torch."""

from collections.abc import Sequence
from typing import NamedTuple

from javagist.model.vocabulary import EncodedTree

MAX_REQUIRED = 8


class Choice(NamedTuple):
    """A word that a sentence may use."""

    output: int
    embedding: int
    opens: bool
    """Whether it may be the first word."""
    follows: bool
    """Whether it may be a later word."""
    closes: bool
    """Whether it may be the last word."""
    family: int
    """A sentence uses at most one word of a family. Words of family 0 may recur."""
    covers: int
    """A bit for each required word that it stands for."""
    cost: float
    """Taken off its log-probability."""


class Problem(NamedTuple):
    tree: EncodedTree
    choices: Sequence[Choice]
    required: int
    """The bits that a finished sentence must cover."""


class Hypothesis(NamedTuple):
    score: float
    """The log-probability less costs, scaled for length. Higher is better."""
    choices: list[int]
    steps: list[float]
    """The log-probability less cost of each choice, and then of the end mark."""
