"""The seven systems. To add one, write an `Encoder` and give it a line in `SYSTEMS`."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from javagist.model.batching import TreeBatch
from javagist.model.network import in_autocast_precision
from javagist.model.tree_lstm import MultiwayTreeLSTM, TreeLSTM
from javagist.model.vocabulary import END, START, UNKNOWN
from javagist_training.comparison.decoders import AttentionDecoder, Decoder
from javagist_training.comparison.encoders import (
    Encoder,
    Encoding,
    SequenceEncoder,
    SetEncoder,
    TreeEncoder,
)
from javagist_training.comparison.presets import Preset
from javagist_training.comparison.transformer import TransformerDecoder, TransformerEncoder
from javagist_training.comparison.tree_cells import BinaryTreeLSTM, ChildSumTreeLSTM

_LAYERS = 2


class System(NamedTuple):
    view: str
    encoder: Callable[[int], Encoder]
    """From the width."""
    decoder: Callable[[int, int], Decoder] = AttentionDecoder
    """From the width and the number of layers."""
    warms_up: bool = False


def _stacked(cell: Callable[[int], TreeLSTM], layers: int = _LAYERS) -> Callable[[int], Encoder]:
    return lambda width: TreeEncoder([cell(width) for _ in range(layers)])


def _multiway(width: int) -> TreeLSTM:
    return MultiwayTreeLSTM(width, width // 8)


PAPERS_BEST = "Multi-way, 1 layer"
SYSTEMS = {
    "CODE-NN": System("tokens", lambda _: SetEncoder()),
    "DeepCom": System("bracketed", lambda width: SequenceEncoder(width, _LAYERS)),
    PAPERS_BEST: System("tree", _stacked(_multiway, 1)),
    "Multi-way, 2 layers": System("tree", _stacked(_multiway)),
    "Child-sum": System("tree", _stacked(ChildSumTreeLSTM)),
    "N-ary": System("binary", _stacked(BinaryTreeLSTM)),
    "Transformer": System(
        "tokens", lambda width: TransformerEncoder(width, _LAYERS), TransformerDecoder, True
    ),
}


class ComparedNetwork(nn.Module):
    """Embeddings, a system's encoder and decoder, and a softmax. It cannot copy."""

    def __init__(self, system: System, preset: Preset, labels: int, words: int) -> None:
        super().__init__()
        self.labels = nn.Embedding(labels, preset.width)
        self.words = nn.Embedding(words, preset.width)
        for table in (self.labels, self.words):
            nn.init.normal_(table.weight, std=preset.width**-0.5)
        self._scale = preset.width**0.5
        self.encoder = system.encoder(preset.width)
        self.decoder = system.decoder(preset.width, _LAYERS)
        self.dropout = nn.Dropout(preset.dropout)
        self.out = nn.Linear(preset.width, words)

    def forward(self, batch: TreeBatch, inputs: Tensor, targets: Tensor) -> Tensor:
        """The log-probability of each of `targets` after `inputs`."""
        states = self.decoder(self._embed(self.words, inputs), self._encode(batch))
        logits: Tensor = self.out(self.dropout(states))
        return logits.log_softmax(2).gather(2, targets.unsqueeze(2)).squeeze(2).float()

    @torch.inference_mode()
    def write(self, batch: TreeBatch, max_words: int) -> list[list[int]]:
        """Greedy sentences, which never hold the unknown word."""
        step = self.decoder.stepper(self._encode(batch))
        word, said = torch.full_like(batch.roots, START), []
        for _ in range(max_words):
            logits = self.out(step(self._embed(self.words, word)))
            logits[:, [START, UNKNOWN]] = -torch.inf
            word = logits.argmax(1).masked_fill(word == END, END)
            said.append(word)
            if (word == END).all():
                break
        return [[one for one in row if one != END] for row in torch.stack(said, 1).tolist()]

    def _encode(self, batch: TreeBatch) -> Encoding:
        encoding: Encoding = self.encoder(self._embed(self.labels, batch.ids), batch)
        return encoding

    def _embed(self, table: nn.Embedding, ids: Tensor) -> Tensor:
        """Stored small and scaled up, so that Adam's steps move them as much as other weights."""
        dropped: Tensor = self.dropout(in_autocast_precision(table(ids) * self._scale))
        return dropped
