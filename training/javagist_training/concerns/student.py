"""The network that ships, in torch. `javagist.concerns.network` runs it in numpy."""

import random
from typing import Any

import numpy as np
import torch
from sklearn.decomposition import PCA
from torch import Tensor, nn

from javagist.concerns.classifier import CLASSES, Category
from javagist.concerns.network import BLOCKS, Floats
from javagist.concerns.vocabulary import GAP
from javagist_training.concerns.epochs import Encoded, batches, padded, train
from javagist_training.loop.optimiser import Optimiser

WIDTH, _HIDDEN = 128, 256
_EPOCHS, _RATE, _WARM_UP, _BATCH_WORDS = 3, 2e-3, 100, 6144
_WORD_DROPOUT, _DROPOUT = 0.1, 0.25
_WORDS_RATE = 0.25
"""Of the others' rate. Any faster, and rare words are used to learn the labels by heart."""


class Student(nn.Module):
    def __init__(self, vectors: Floats) -> None:
        """`vectors` are the teacher's for the vocabulary. The words start from their main axes."""
        super().__init__()
        axes = PCA(min(WIDTH, *vectors.shape), random_state=0).fit_transform(vectors)
        table = np.pad(axes / axes.std() / 2, ((1, 0), (0, WIDTH - axes.shape[1])))
        self.words = nn.Embedding.from_pretrained(torch.tensor(table), False, padding_idx=GAP)
        self.near = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(BLOCKS))
        self.whole = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(BLOCKS))
        self.hidden = nn.Linear(WIDTH, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, len(Category) * len(CLASSES))

    def forward(self, words: Tensor) -> Tensor:
        """(sentences, words) to (sentences, categories, classes)."""
        states = self.words(words)
        if torch.is_autocast_enabled("cpu"):
            states = states.bfloat16()
        mask = (words != GAP)[..., None].to(states.dtype)
        if self.training:
            states = states * (torch.rand(mask.shape) >= _WORD_DROPOUT)
        for near, whole in zip(self.near, self.whole, strict=True):
            wide = nn.functional.pad(states, (0, 0, 1, 1))
            change = near(torch.cat([wide[:, :-2], states, wide[:, 2:]], -1))
            states = (states + (change + whole(_greatest(states))[:, None]).relu()) * mask
        pooled = nn.functional.dropout(_greatest(states), _DROPOUT, self.training)
        scores: Tensor = self.output(self.hidden(pooled).relu())
        return scores.view(len(words), len(Category), len(CLASSES))

    def fit(self, sentences: Encoded, targets: Floats) -> None:
        chance, count = random.Random(0), len(sentences)
        orders = (chance.sample(range(count), count) for _ in range(_EPOCHS))
        epochs = [batches(sentences, rows, _BATCH_WORDS) for rows in orders]
        inner = [*self.near.parameters(), *self.whole.parameters(), *self.hidden.parameters()]
        matrices = [p for p in inner if p.ndim == 2]
        others = [*(p for p in inner if p.ndim != 2), *self.output.parameters()]
        groups: list[dict[str, Any]] = [
            {"params": [self.words.weight], "scale": _WORDS_RATE},
            {"params": others},
        ]
        parts = {
            "muon": torch.optim.Muon(matrices, adjust_lr_fn="match_rms_adamw"),
            "adam": torch.optim.AdamW(groups, fused=True),
        }
        optimiser = Optimiser(parts, _RATE, _WARM_UP, decays=True)
        train(
            lambda rows: self(padded(sentences, rows, GAP)), targets, epochs, optimiser, "student"
        )
        self.eval()

    def weights(self) -> dict[str, Floats]:
        return {name: tensor.numpy().copy() for name, tensor in self.state_dict().items()}


def _greatest(states: Tensor) -> Tensor:
    """Over each sentence's words, and the gap beside them, whose vector is zero."""
    return states.max(1).values.relu()
