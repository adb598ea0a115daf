"""A logistic regression on a sentence's words and on pairs of them. It needs no library."""

import gzip
import json
import math
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise, repeat
from pathlib import Path

from javagist.atomic import write_atomically

SHIPPED = Path(__file__).with_name("classifier.json.gz")
_WORD = re.compile(r"@[a-z]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[,:(?]")
_STEM = 5
"""Letters. "Retry", "retries" and "retried" stay apart, but most forms of a word do not."""
_REACH = 8
_SMALL_WORDS = frozenset(
    _WORD.findall("the a an of to this is be in it and or that for on as with , : (")
)


class Category(StrEnum):
    SECURITY = "security"
    RELIABILITY = "reliability"


@dataclass(frozen=True)
class Coefficients:
    weights: Mapping[str, float]
    bias: float
    threshold: float
    """The least confidence that is flagged by default."""

    def confidence(self, features: set[str], scale: float) -> float:
        # fsum, so that the result does not depend on the set's order.
        score = self.bias + scale * math.fsum(map(self.weights.get, features, repeat(0.0)))
        return 0.5 + 0.5 * math.tanh(score / 2)


@dataclass(frozen=True)
class Classifier:
    categories: Mapping[Category, Coefficients]

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        stored = json.loads(gzip.decompress(path.read_bytes()))
        return cls({category: Coefficients(**stored[category]) for category in Category})

    def save(self, path: Path) -> None:
        text = json.dumps(asdict(self)["categories"], separators=(",", ":"))
        write_atomically(path, gzip.compress(text.encode(), mtime=0))

    def flags(self, text: str, min_confidence: float | None = None) -> dict[Category, float]:
        """The categories that the sentence is of, each with the chance that this is right."""
        found, flagged = features(text), {}
        for category, coefficients in self.categories.items():
            confidence = coefficients.confidence(*found)
            if confidence >= (coefficients.threshold if min_confidence is None else min_confidence):
                flagged[category] = confidence
        return flagged


@cache
def shipped_classifier() -> Classifier:
    return Classifier.load(SHIPPED)


def words_of(text: str) -> list[str]:
    """In lower case, with identifiers split."""
    return list(map(str.lower, _WORD.findall(text)))


def features(text: str) -> tuple[set[str], float]:
    """Those present, and the value of each, which is less in a long sentence.

    They are words, stems, neighbouring stems in order, and stems near each other in any order.
    """
    words = words_of(text)
    stems = [word[:_STEM] for word in words]
    telling = [word[:_STEM] for word in words if word not in _SMALL_WORDS]
    found = {*words, *("~" + stem for stem in stems), *map(" ".join, pairwise(["^", *stems]))}
    found.update(
        [
            f"{one}_{other}" if one < other else f"{other}_{one}"
            for after, one in enumerate(telling, start=1)
            for other in telling[after : after + _REACH]
        ]
    )
    return found, (len(words) + 1) ** -0.35
