"""The two Tree-LSTMs of Tai et al. (2015), on the product's own loop over heights."""

import torch
from torch import Tensor, nn

from javagist.model.batching import Level
from javagist.model.tree_lstm import TreeLSTM


class ChildSumTreeLSTM(TreeLSTM):
    """f'_k = h_k, and g' = sum_k h_k. The children's order is lost."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.u_f = nn.Linear(width, width, bias=False)
        self.u_iou = nn.Linear(width, 3 * width, bias=False)

    def read(self, h_k: Tensor, level: Level, *weights: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        summed = h_k.new_zeros(level.steps[0], h_k.shape[1]).index_add_(0, level.parents, h_k)
        return self.u_f(h_k), self.u_iou(summed).unflatten(1, (3, -1)), h_k[:, :0]


class BinaryTreeLSTM(TreeLSTM):
    """N-ary, for N = 2: every gate reads [h_left; h_right], and each side has its own U_f."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.u = nn.Linear(2 * width, 5 * width, bias=False)

    def read(self, h_k: Tensor, level: Level, *weights: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        nodes, width = level.steps[0], h_k.shape[1]
        # Left children come first, then the right ones of the nodes that have two.
        absent = h_k.new_zeros(2 * nodes - len(h_k), width)
        both = torch.cat([h_k, absent]).view(2, nodes, width).transpose(0, 1).flatten(1)
        u_f, u_iou = self.u(both).view(nodes, 5, width).split([2, 3], 1)
        return u_f.transpose(0, 1).flatten(0, 1)[: len(h_k)], u_iou, h_k[:, :0]
