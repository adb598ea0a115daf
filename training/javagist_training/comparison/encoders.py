"""The encoders. Each maps a batch's label embeddings to what a decoder attends to."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from javagist.model.batching import TreeBatch
from javagist.model.decoder import lstm_outputs
from javagist.model.tree_lstm import TreeLSTM


class Encoding(NamedTuple):
    states: Tensor
    """(methods, entries, width)"""
    present: Tensor
    """(methods, entries) False on padding."""
    h: Tensor
    """(methods, width) With `c`, where the decoder starts."""
    c: Tensor


class Encoder(nn.Module, ABC):
    @abstractmethod
    def forward(self, x: Tensor, batch: TreeBatch) -> Encoding:
        """`x` is (nodes, width), in the batch's order."""


class TreeEncoder(Encoder):
    """Stacked Tree-LSTMs. The shortcut round each layer is in its equation (6)."""

    def __init__(self, layers: Sequence[TreeLSTM]) -> None:
        super().__init__()
        self.layers = nn.ModuleList(layers)

    def forward(self, x: Tensor, batch: TreeBatch) -> Encoding:
        for layer in self.layers:
            x, cells, _ = layer(x, batch)
        entries = torch.cat([batch.roots[:, None], batch.edge_children[batch.edges]], 1)
        present = functional.pad(batch.present, (1, 0), value=True)
        return Encoding(
            functional.embedding(entries, x), present, x[batch.roots], cells[batch.roots]
        )


class SequenceEncoder(Encoder):
    """DeepCom's stacked LSTMs, with the same shortcut and norm as the trees have."""

    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.lstms = nn.ModuleList(nn.LSTM(width, width, batch_first=True) for _ in range(layers))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(layers))

    def forward(self, x: Tensor, batch: TreeBatch) -> Encoding:
        x = _items(x, batch)
        for lstm, norm in zip(self.lstms, self.norms, strict=True):
            assert isinstance(lstm, nn.LSTM)
            x = norm(x + lstm_outputs(lstm, x))
        # The library's LSTM keeps no c but that of the padded end, so only h is handed on.
        last = x[torch.arange(len(x), device=x.device), batch.present.sum(1) - 1]
        return Encoding(x, batch.present, last, torch.zeros_like(last))


class SetEncoder(Encoder):
    """CODE-NN has none: the decoder attends to the embeddings, and starts from zeros."""

    def forward(self, x: Tensor, batch: TreeBatch) -> Encoding:
        states = _items(x, batch)
        zeros = torch.zeros_like(states[:, 0])
        return Encoding(states, batch.present, zeros, zeros)


def _items(x: Tensor, batch: TreeBatch) -> Tensor:
    """A sequence's items in order, padded: (methods, entries, width)."""
    return functional.embedding(batch.edge_children[batch.edges], x)
