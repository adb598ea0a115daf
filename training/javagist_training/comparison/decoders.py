"""The paper's decoder: an LSTM with input feeding and additive attention."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import torch
from torch import Tensor, nn

from javagist_training.comparison.encoders import Encoding


class Decoder(nn.Module, ABC):
    @abstractmethod
    def stepper(self, encoding: Encoding) -> Callable[[Tensor], Tensor]:
        """A function to call with each word's embedding in turn; both ends are (methods, width)."""

    def forward(self, x: Tensor, encoding: Encoding) -> Tensor:
        """Whole sentences: `x` and the result are (methods, positions, width)."""
        step = self.stepper(encoding)
        return torch.stack([step(word) for word in x.unbind(1)], 1)


class AttentionDecoder(Decoder):
    """Its input is the last word and the last context; score = w . tanh(W [h_dec; h_node])."""

    def __init__(self, width: int, layers: int) -> None:
        super().__init__()
        self.cells = nn.ModuleList(
            nn.Linear((2 if layer else 3) * width, 4 * width) for layer in range(layers)
        )
        self.w_decoder = nn.Linear(width, width)
        self.w_node = nn.Linear(width, width, bias=False)
        self.w = nn.Linear(width, 1, bias=False)
        self.merge = nn.Linear(2 * width, width)

    def stepper(self, encoding: Encoding) -> Callable[[Tensor], Tensor]:
        keys = self.w_node(encoding.states)
        values, absent = encoding.states.to(keys.dtype), ~encoding.present.unsqueeze(1)
        states = [(encoding.h, encoding.c)] * len(self.cells)
        context = torch.zeros_like(values[:, 0])

        def step(word: Tensor) -> Tensor:
            nonlocal context
            x = torch.cat([word, context], 1)
            for layer, cell in enumerate(self.cells):
                h, c = states[layer]
                i, f, o, u = cell(torch.cat([x, h], 1)).chunk(4, 1)
                c = f.sigmoid() * c + i.sigmoid() * u.tanh()
                h = o.sigmoid() * c.tanh()
                states[layer], x = (h, c), x + h if layer else h
            scores = self.w((keys + self.w_decoder(x).unsqueeze(1)).tanh_()).transpose(1, 2)
            context = (scores.masked_fill(absent, -torch.inf).softmax(2) @ values).squeeze(1)
            merged: Tensor = self.merge(torch.cat([x, context], 1))
            return merged

        return step
