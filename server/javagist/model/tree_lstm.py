"""The Multi-way Tree-LSTM of Shido et al. (2019), batched by height.

Node j has an embedding x_j and ordered children with states (h_k, c_k). Each gate owns a
bidirectional LSTM that reads h_1..h_n:

    f'_1..f'_n = BiLSTM_f(h_1..h_n)                                                   (1)
    g'         = the last state of each direction of BiLSTM_g(h_1..h_n), g in i, o, u (2)
    f_k = sigmoid(W_f x_j + U_f f'_k + b_f)                                           (3)
    i, o = sigmoid(W_g x_j + U_g g' + b_g),  u = tanh(W_u x_j + U_u u' + b_u)         (4)
    c_j = sum_k f_k * c_k + i * u                                                     (5)
    h_j = LayerNorm(x_j + o * tanh(c_j))                                              (6)

The paper's h_j is o * tanh(c_j); the shortcut and the norm are ours. A leaf has g' = 0.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from javagist.model.batching import Level, TreeBatch
from javagist.model.frozen import Freezable, Layer, affine, kept_once_frozen

GATES = 4
"""The tree cell's f, i, o and u, in that order."""


class TreeStates(NamedTuple):
    nodes: Tensor
    """(nodes, width) h_j."""
    cells: Tensor
    """(nodes, width) c_j."""
    edges: Tensor
    """(edges, any) What the gates made of a child among its siblings."""


class TreeLSTM(Freezable, ABC):
    """Equations (3) to (6). The kinds of Tree-LSTM differ only in the terms U f' and U g'."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.w = nn.Linear(width, GATES * width)
        self.norm = nn.LayerNorm(width)

    def weights(self, dtype: torch.dtype) -> tuple[Any, ...]:
        """Whatever `read` needs that is the same at every height."""
        return ()

    @abstractmethod
    def read(self, h_k: Tensor, level: Level, *weights: Any) -> tuple[Tensor, Tensor, Tensor]:
        """U_f f', (edges, width); U_g g', (nodes, 3, width); and the level's part of `edges`."""

    def forward(self, x: Tensor, batch: TreeBatch) -> TreeStates:
        """`x` is (nodes, width), in the batch's order."""
        xs = x.split_with_sizes(batch.level_sizes)
        wxs = self.layers.w(x).view(len(x), GATES, -1).split_with_sizes(batch.level_sizes)
        weights = self.weights(x.dtype)

        h, c = self._cell(xs[0], *wxs[0].unbind(1)[1:], kept=x.new_zeros(()))
        all_h, all_c, edges = h, c, []
        for level, x_j, wx in zip(batch.levels, xs[1:], wxs[1:], strict=True):
            h_k = all_h.index_select(0, level.children)
            c_k = all_c.index_select(0, level.children)
            u_f, u_iou, reading = self.read(h_k, level, *weights)
            wx_f, wx_iou = wx.split_with_sizes([1, 3], 1)
            f = (wx_f.squeeze(1).index_select(0, level.parents) + u_f).sigmoid()  # (3)
            kept = torch.zeros_like(x_j).index_add_(0, level.parents, f * c_k)
            h, c = self._cell(x_j, *(wx_iou + u_iou).unbind(1), kept=kept)
            all_h, all_c = torch.cat([all_h, h]), torch.cat([all_c, c])
            edges.append(reading)
        return TreeStates(all_h, all_c, torch.cat(edges))

    def _cell(
        self, x: Tensor, i: Tensor, o: Tensor, u: Tensor, *, kept: Tensor
    ) -> tuple[Tensor, Tensor]:
        c = torch.addcmul(kept, i.sigmoid(), u.tanh())  # (4), (5)
        return self.layers.norm(torch.addcmul(x, o.sigmoid(), c.tanh())), c  # (6)


class MultiwayTreeLSTM(TreeLSTM):
    def __init__(self, width: int, units: int) -> None:
        super().__init__(width)
        self.readers = GateReaders(width, units)
        self.u = _uniform(GATES * 2 * units, width, fan_in=2 * units)

    @kept_once_frozen
    def weights(self, dtype: torch.dtype) -> tuple[Any, ...]:
        u_f, u_iou = self.u.to(dtype).view(GATES, 2 * self.readers.units, -1).split([1, 3])
        return u_f.squeeze(0), u_iou, *self.readers.weights(dtype)

    def read(self, h_k: Tensor, level: Level, *weights: Any) -> tuple[Tensor, Tensor, Tensor]:
        u_f, u_iou, *of_readers = weights
        each, last = self.readers(h_k, level, *of_readers)  # (1), (2)
        f_read = each[:, :, 0].flatten(1)
        iou_read = last[:, :, 1:].permute(2, 1, 0, 3).flatten(2)
        return f_read @ u_f, torch.bmm(iou_read, u_iou).transpose(0, 1), each.flatten(1)


class GateReaders(nn.Module):
    """The four gates' BiLSTMs. Each direction runs as one LSTM with block-diagonal recurrence.

    A direction's 4 * GATES * units columns are ordered by the LSTM's own gate (input, forget,
    output, candidate), then by the tree gate that owns the LSTM, then by unit.
    """

    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.units = units
        self.input_weight = _uniform(2 * width, 4 * GATES * units, fan_in=width)
        self.recurrent_weight = _uniform(2 * GATES * units, 4 * units, fan_in=units)
        self.bias = nn.Parameter(torch.zeros(2 * 4 * GATES * units))

    def weights(self, dtype: torch.dtype) -> tuple[Layer, Tensor]:
        """The input's part of the gates, and the recurrent weights. The direction is first."""
        units, size = self.units, GATES * self.units
        blocks = self.recurrent_weight.to(dtype).view(2, GATES, units, 4, 1, units)
        diagonal = torch.eye(GATES, dtype=dtype, device=blocks.device).view(GATES, 1, 1, GATES, 1)
        of_input = self.input_weight.to(dtype).view(2, -1, 4 * size).mT.flatten(0, 1)
        return affine(self, of_input, self.bias), (blocks * diagonal).view(2, size, 4 * size)

    def forward(
        self, h_k: Tensor, level: Level, of_input: Layer, recurrent_weight: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Returns the outputs beside each child, and the last ones of each node.

        Their shapes are (edges, 2, GATES, units) and (2, nodes, GATES, units).
        """
        size = GATES * self.units
        forwards, backwards = of_input(h_k).chunk(2, 1)
        both_ways = torch.stack([forwards, backwards.index_select(0, level.mirrors)])
        inputs = both_ways.split_with_sizes(level.steps, 1)
        outputs: list[Tensor] = []
        c = h_k
        for count, gates in zip(level.steps, inputs, strict=True):
            if outputs:
                gates = torch.baddbmm(gates, outputs[-1][:, :count], recurrent_weight)
            squashed, candidate = gates.split_with_sizes([3 * size, size], 2)
            i, f, o = squashed.sigmoid().chunk(3, 2)
            added = i * candidate.tanh()
            c = torch.addcmul(added, f, c[:, :count]) if outputs else added
            outputs.append(o * c.tanh())
        read = torch.cat(outputs, 1).unflatten(2, (GATES, self.units))
        forwards, backwards = read.unbind()
        each = torch.stack([forwards, backwards.index_select(0, level.mirrors)], 1)
        return each, read.index_select(1, level.last_edges)


def _uniform(rows: int, columns: int, fan_in: int) -> nn.Parameter:
    return nn.Parameter(torch.empty(rows, columns).uniform_(-(fan_in**-0.5), fan_in**-0.5))
