"""A pretrained transformer, tuned on the labels. It is too large and slow to ship."""

import random
import re
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from javagist.concerns.classifier import CLASSES, Category
from javagist.concerns.network import Floats
from javagist.errors import UserError
from javagist_training.concerns.epochs import Encoded, batches, fast_precision, padded, train
from javagist_training.loop.optimiser import Optimiser

_EPOCHS, _RATE, _WARM_UP, _BATCH_WORDS, _MAX_WORDS = 3, 1.5e-4, 100, 1280, 64
_NEGATIVES_AN_EPOCH = 0.4
"""The share of the sentences about neither category that an epoch draws."""
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_")


class Teacher(nn.Module):
    def __init__(self, pretrained: str) -> None:
        """`pretrained` is a folder, or a name on the Hugging Face hub."""
        super().__init__()
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(pretrained)
            self.encoder = AutoModel.from_pretrained(pretrained, attn_implementation="eager")
        except (OSError, ValueError) as error:
            raise UserError(f"cannot load the teacher {pretrained}: {error}") from error
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.output = nn.Linear(self.encoder.config.hidden_size, len(Category) * len(CLASSES))
        self.eval()  # Dropout would double the time on a CPU.

    def fit(self, texts: Sequence[str], targets: Floats) -> None:
        sentences, chance = self._encode(texts), random.Random(0)
        is_negative = (targets[:, :, CLASSES.index(None)] == 1).all(1)
        epochs = []
        for _ in range(_EPOCHS):
            rows = chance.sample(range(len(texts)), len(texts))
            drawn = (r for r in rows if not is_negative[r] or chance.random() < _NEGATIVES_AN_EPOCH)
            epochs.append(batches(sentences, drawn, _BATCH_WORDS))
        adam = torch.optim.AdamW([p for p in self.parameters() if p.requires_grad], fused=True)
        optimiser = Optimiser({"adam": adam}, _RATE, _WARM_UP, decays=True)
        train(lambda rows: self._logits(sentences, rows), targets, epochs, optimiser, "teacher")

    def chances(self, texts: Sequence[str]) -> Floats:
        """(sentences, categories, classes)."""
        return self._each(texts, lambda *batch: self._logits(*batch).float().softmax(-1))

    def vectors(self, words: Sequence[str]) -> Floats:
        """(words, width): the mean of each word's states in all the layers."""
        return self._each(words, partial(self._states, layers=slice(None)))

    def _encode(self, texts: Sequence[str]) -> Encoded:
        split = [_HUMP.sub(" ", text) for text in texts]
        return list(self._tokenizer(split, truncation=True, max_length=_MAX_WORDS)["input_ids"])

    def _states(self, sentences: Encoded, rows: list[int], layers: slice) -> Tensor:
        words = padded(sentences, rows, self._tokenizer.pad_token_id)
        mask = words != self._tokenizer.pad_token_id
        states = self.encoder(words, attention_mask=mask, output_hidden_states=True).hidden_states
        total: Tensor = (torch.stack(states[layers]).mean(0) * mask[..., None]).sum(1)
        return total.div(mask.sum(1, keepdim=True))

    def _logits(self, sentences: Encoded, rows: list[int]) -> Tensor:
        scores: Tensor = self.output(self._states(sentences, rows, slice(-1, None)))
        return scores.view(len(rows), len(Category), len(CLASSES))

    def _each(self, texts: Sequence[str], read: Callable[[Encoded, list[int]], Tensor]) -> Floats:
        sentences = self._encode(texts)
        groups = batches(sentences, range(len(texts)), _BATCH_WORDS)
        with torch.no_grad(), fast_precision():
            found = [read(sentences, rows).float() for rows in tqdm(groups, "asking", disable=None)]
        return torch.cat(found).numpy()[np.argsort(np.concatenate(groups))]
