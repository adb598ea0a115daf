"""Fits the classifier that ships: tunes a teacher on the labels, and distils it into a student."""

import random
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase, digits

import numpy as np
import torch

from javagist.concerns.classifier import CLASSES, Category, Classifier
from javagist.concerns.network import Floats
from javagist.concerns.vocabulary import Vocabulary, words_of
from javagist.errors import UserError
from javagist.model.device import keep_freed_memory
from javagist_training.concerns.calibration import calibrated
from javagist_training.concerns.labels import Kinds, Labelled, truth
from javagist_training.concerns.pool import screened
from javagist_training.concerns.student import Student
from javagist_training.concerns.teacher import Teacher

_WORDS = 24_000
_JOINED = 0.2
"""The share of the labelled sentences that are also shown run together with an idle one."""


def fit_classifier(
    train: Sequence[Labelled], valid: Sequence[Labelled], pool: Sequence[str], pretrained: str
) -> Classifier:
    """`train` is enriched, so `valid` sets the scale of the confidence, and the thresholds."""
    for category in Category:
        if not (truth(train, category).any() and truth(valid, category).any()):
            raise UserError(f"the train and the valid part both need sentences about {category}")
    keep_freed_memory()
    torch.manual_seed(0)
    teacher = Teacher(pretrained)
    teacher.fit([one.text for one in train], certain([one.label.kinds for one in train]))
    asked, idle = screened(pool, train)
    return calibrated(distilled(teacher, train, asked, idle), valid)


def distilled(
    teacher: Teacher, train: Sequence[Labelled], asked: Sequence[str], idle: Sequence[str]
) -> Classifier:
    """It learns the labels, the teacher's answers for `asked`, and that `idle` say nothing."""
    known = [(one.text, one.label.kinds) for one in train]
    known += [*_joined(known, idle), *((text, {}) for text in idle)]
    texts = [*(text for text, _ in known), *asked]
    targets = certain([kinds for _, kinds in known])
    if asked:
        targets = np.concatenate([targets, teacher.chances(asked)])
    counts = Counter(word for text in texts for word in set(words_of(text)))
    common = (word for word, _ in counts.most_common(_WORDS))
    vocabulary = Vocabulary(list(dict.fromkeys([*common, *ascii_lowercase, *digits])))
    torch.manual_seed(0)
    student = Student(teacher.vectors(vocabulary.words))
    student.fit(list(map(vocabulary.encode, texts)), targets)
    return Classifier(vocabulary, student.weights(), {})


def certain(found: Sequence[Kinds]) -> Floats:
    """Labels as chances: (sentences, categories, classes)."""
    numbers = [[CLASSES.index(kinds.get(category)) for category in Category] for kinds in found]
    return np.asarray(np.eye(len(CLASSES))[np.array(numbers)], np.float32)


def _joined(known: list[tuple[str, Kinds]], idle: Sequence[str]) -> list[tuple[str, Kinds]]:
    """Line comments without full stops cannot always be told apart, and must not hide a hit."""
    chance, remarks = random.Random(0), [text for text in idle if text[0] != "@" and len(text) < 80]
    return [
        (" ".join(chance.sample([text, chance.choice(remarks)], 2)), kinds)
        for text, kinds in known
        if remarks and text[0] != "@" and chance.random() < _JOINED
    ]
