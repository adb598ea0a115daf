"""Says of each sentence what kind of statement it makes about security, and about reliability."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors.numpy

from javagist.atomic import write_atomically
from javagist.concerns.network import Floats, logits
from javagist.concerns.vocabulary import Vocabulary

SHIPPED = Path(__file__).with_name("classifier.safetensors")
_BATCH = 64
"""Sentences. Their vectors stay in the processor's cache."""


class Category(StrEnum):
    SECURITY = "security"
    RELIABILITY = "reliability"


class Kind(StrEnum):
    """In the order in which an auditor wants them."""

    WEAKNESS = "weakness"
    REQUIREMENT = "requirement"
    DESCRIPTION = "description"


CLASSES: tuple[Kind | None, ...] = (*Kind, None)
"""What a sentence can be in one category. None is a sentence that is not about it."""


class Flag(NamedTuple):
    category: Category
    kind: Kind
    confidence: float
    """The chance that the sentence is of the category, and of one of the kinds asked for."""


class Thresholds(NamedTuple):
    flag: float
    """The least confidence that is flagged by default."""
    weakness: float
    """A sentence with this chance of being a weakness is called one, and flagged by default."""


@dataclass(frozen=True)
class Classifier:
    vocabulary: Vocabulary
    weights: Mapping[str, Floats]
    thresholds: Mapping[Category, Thresholds]

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        stored = safetensors.numpy.load(path.read_bytes())
        about = json.loads(stored.pop("about").tobytes())
        weights = {name: array.astype(np.float32) for name, array in stored.items()}
        weights["words.weight"] *= weights.pop("words.scale")
        thresholds = {one: Thresholds(*about["thresholds"][one]) for one in Category}
        return cls(Vocabulary(about["words"].split()), weights, thresholds)

    def save(self, path: Path) -> None:
        """The words' vectors take a byte for each number, and the other weights two."""
        stored = {name: array.astype(np.float16) for name, array in self.weights.items()}
        vectors = self.weights["words.weight"]
        scale = np.abs(vectors).max(1, keepdims=True).clip(1e-6) / 127
        about = {"words": " ".join(self.vocabulary.words), "thresholds": self.thresholds}
        packed = {
            "words.weight": (vectors / scale).round().astype(np.int8),
            "words.scale": scale,
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
        }
        write_atomically(path, safetensors.numpy.save(stored | packed))

    def chances(self, texts: Sequence[str]) -> Floats:
        """(sentences, categories, classes)."""
        scores = np.empty((len(texts), len(Category) * len(CLASSES)), np.float32)
        for start in range(0, len(texts), _BATCH):
            batch = slice(start, start + _BATCH)
            scores[batch] = logits(self.weights, list(map(self.vocabulary.encode, texts[batch])))
        parted = scores.reshape(len(texts), len(Category), len(CLASSES))
        odds = np.exp(parted - parted.max(2, keepdims=True))
        return np.asarray(odds / odds.sum(2, keepdims=True))

    def flags(
        self, texts: Sequence[str], min_confidence: float | None = None, descriptions: bool = False
    ) -> list[list[Flag]]:
        """For each sentence, its weaknesses and requirements, and its descriptions if asked."""
        found: list[list[Flag]] = [[] for _ in texts]
        for category, chances in zip(Category, self.chances(texts).swapaxes(0, 1), strict=True):
            weak, required, described, _ = chances.T
            least = self.thresholds[category]
            is_weak, confidence = weak >= least.weakness, weak + required
            is_kept = is_weak | (confidence >= least.flag)
            if descriptions:
                confidence = confidence + described
            if min_confidence is None:
                flagged = is_kept | (confidence >= least.flag)
            else:
                flagged = confidence >= min_confidence
            for at in np.flatnonzero(flagged):
                if is_weak[at] or weak[at] > max(required[at], descriptions * described[at]):
                    kind = Kind.WEAKNESS
                elif descriptions and not is_kept[at] and described[at] > required[at]:
                    kind = Kind.DESCRIPTION
                else:
                    kind = Kind.REQUIREMENT
                found[at].append(Flag(category, kind, round(float(confidence[at]), 3)))
        return found


@cache
def shipped_classifier() -> Classifier:
    return Classifier.load(SHIPPED)
