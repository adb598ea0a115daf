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

from typing import NamedTuple

import torch
from torch import Tensor, nn

from javagist.model.batching import Level, TreeBatch

GATES = 4
"""The tree cell's f, i, o and u, in that order."""


class TreeStates(NamedTuple):
    nodes: Tensor
    """(nodes, width) h_j."""
    edges: Tensor
    """(edges, 2 * GATES * units) What the BiLSTMs made of a child among its siblings."""


class MultiwayTreeLSTM(nn.Module):
    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.readers = GateReaders(width, units)
        self.w = nn.Linear(width, GATES * width)
        self.u = _uniform(GATES * 2 * units, width, fan_in=2 * units)
        self.norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, batch: TreeBatch) -> TreeStates:
        """`x` is (nodes, width), in the batch's order."""
        width, units = x.shape[1], self.readers.units
        xs, wxs = x.split(batch.level_sizes), self.w(x).split(batch.level_sizes)
        u_f, u_iou = self.u.to(x.dtype).view(GATES, 2 * units, width).split([1, 3])
        weights = self.readers.weights(x.dtype)

        h, c = self._cell(xs[0], *wxs[0].chunk(GATES, 1)[1:], kept=x.new_zeros(()))
        all_h, all_c, edges = h, c, []
        for level, x_j, wx in zip(batch.levels, xs[1:], wxs[1:], strict=True):
            h_k = all_h.index_select(0, level.children)
            c_k = all_c.index_select(0, level.children)
            wx_f, wx_iou = wx.split([width, 3 * width], 1)
            each, last = self.readers(h_k, level, weights)  # (1), (2)
            f_read = each[:, :, 0].flatten(1)
            f = torch.addmm(wx_f.index_select(0, level.parents), f_read, u_f[0]).sigmoid()  # (3)
            iou_read = last[:, :, 1:].permute(2, 1, 0, 3).flatten(2)
            iou = torch.baddbmm(wx_iou.unflatten(1, (3, width)).transpose(0, 1), iou_read, u_iou)
            kept = torch.zeros_like(x_j).index_add_(0, level.parents, f * c_k)
            h, c = self._cell(x_j, *iou.unbind(), kept=kept)
            all_h, all_c = torch.cat([all_h, h]), torch.cat([all_c, c])
            edges.append(each.flatten(1))
        return TreeStates(all_h, torch.cat(edges))

    def _cell(
        self, x: Tensor, i: Tensor, o: Tensor, u: Tensor, *, kept: Tensor
    ) -> tuple[Tensor, Tensor]:
        c = torch.addcmul(kept, i.sigmoid(), u.tanh())  # (4), (5)
        return self.norm(torch.addcmul(x, o.sigmoid(), c.tanh())), c  # (6)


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

    def weights(self, dtype: torch.dtype) -> tuple[Tensor, Tensor, Tensor]:
        """The input weights, recurrent weights and biases, with the direction first."""
        units, size = self.units, GATES * self.units
        blocks = self.recurrent_weight.to(dtype).view(2, GATES, units, 4, 1, units)
        diagonal = torch.eye(GATES, dtype=dtype, device=blocks.device).view(GATES, 1, 1, GATES, 1)
        return (
            self.input_weight.to(dtype).view(2, -1, 4 * size),
            (blocks * diagonal).view(2, size, 4 * size),
            self.bias.to(dtype).view(2, 1, 4 * size),
        )

    def forward(
        self, h_k: Tensor, level: Level, weights: tuple[Tensor, Tensor, Tensor]
    ) -> tuple[Tensor, Tensor]:
        """Returns the outputs beside each child, and the last ones of each node.

        Their shapes are (edges, 2, GATES, units) and (2, nodes, GATES, units).
        """
        input_weight, recurrent_weight, bias = weights
        size = GATES * self.units
        both_ways = torch.stack([h_k, h_k.index_select(0, level.mirrors)])
        inputs = torch.baddbmm(bias, both_ways, input_weight).split(level.steps, 1)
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
