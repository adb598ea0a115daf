"""The standard Transformer, with the norm before each sub-layer."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from javagist.model.batching import TreeBatch
from javagist_training.comparison.decoders import Decoder
from javagist_training.comparison.encoders import Encoding, SetEncoder

_ATTENTION = SDPBackend.MATH
"""On the CPU the fused kernel's backward pass is several times slower."""


class TransformerEncoder(SetEncoder):
    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(**_layer_settings(width)) for _ in range(layers)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, batch: TreeBatch) -> Encoding:
        embedded = super().forward(x, batch)
        x = _with_positions(embedded.states)
        with sdpa_kernel(_ATTENTION):
            for layer in self.layers:
                x = layer(x, src_key_padding_mask=~batch.present)
        return embedded._replace(states=self.norm(x))


class TransformerDecoder(Decoder):
    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.TransformerDecoderLayer(**_layer_settings(width)) for _ in range(layers)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, encoding: Encoding) -> Tensor:
        later = torch.ones(x.shape[1], x.shape[1], dtype=torch.bool, device=x.device).triu(1)
        x = _with_positions(x)
        with sdpa_kernel(_ATTENTION):
            for layer in self.layers:
                x = layer(x, encoding.states, later, memory_key_padding_mask=~encoding.present)
        normed: Tensor = self.norm(x)
        return normed

    def stepper(self, encoding: Encoding) -> Callable[[Tensor], Tensor]:
        words = []

        def step(word: Tensor) -> Tensor:
            words.append(word)
            return self.forward(torch.stack(words, 1), encoding)[:, -1]

        return step


def _layer_settings(width: int) -> dict[str, Any]:
    """Dropout is where the other systems have it, on embeddings and outputs, and not in here."""
    sizes = {"d_model": width, "nhead": 4, "dim_feedforward": 4 * width}
    return sizes | {"dropout": 0.0, "batch_first": True, "norm_first": True}


def _with_positions(x: Tensor) -> Tensor:
    _, length, width = x.shape
    rates = 10_000 ** (-torch.arange(0, width, 2, device=x.device) / width)
    angles = torch.arange(length, device=x.device)[:, None] * rates
    return x + torch.cat([angles.sin(), angles.cos()], 1).to(x.dtype)
