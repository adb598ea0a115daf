"""The decoder: blocks of LSTM, attention over the tree and feed-forward.

There is no input feeding, so training runs each LSTM over whole sentences. The same blocks serve
the search, where the second axis holds a tree's hypotheses in place of a sentence's positions.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class Memory(NamedTuple):
    """What the decoder sees of a batch of trees: an entry for each edge."""

    root: Tensor
    """(trees, 1, width)"""
    keys: Tensor
    """(trees, heads, entries, width / heads)"""
    values: Tensor
    """As `keys`."""
    padding: Tensor
    """(trees, 1, 1, entries) Minus infinity on padding, else zero."""
    pointer_keys: Tensor
    """(trees, entries, width / 2)"""
    not_copyable: Tensor
    """(trees, 1, entries) Minus infinity on padding and on syntax, else zero."""
    copies: Tensor
    """(trees, entries) The output word that each entry gives."""

    def select(self, trees: Tensor) -> "Memory":
        return Memory(*(field.index_select(0, trees) for field in self))


class DecoderBlock(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.lstm_norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width, batch_first=True)
        self.query = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width))
        self.merge = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, x: Tensor, memory: Memory) -> Tensor:
        """Whole sentences: `x` is (trees, positions, width)."""
        return self._attend(x + self.lstm(self.lstm_norm(x))[0], memory)

    def step(
        self, x: Tensor, memory: Memory, h: Tensor, c: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """One word: `x` is (trees, hypotheses, width), `h` and `c` (trees * hypotheses, width)."""
        h, c = torch.lstm_cell(self.lstm_norm(x).flatten(0, 1), (h, c), *self.lstm.parameters())
        return self._attend(x + h.view_as(x), memory), h, c

    def _attend(self, x: Tensor, memory: Memory) -> Tensor:
        queries = self.query(x).unflatten(2, (self.heads, -1)).transpose(1, 2)
        # Written out, because on the CPU the fused kernel's backward pass is seven times slower.
        scores = queries @ memory.keys.transpose(2, 3)
        weights = torch.add(memory.padding, scores, alpha=queries.shape[3] ** -0.5).softmax(3)
        attended = weights @ memory.values
        x = x + self.merge(attended.transpose(1, 2).flatten(2))
        result: Tensor = x + self.feed_forward(x)
        return result
