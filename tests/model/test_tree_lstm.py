import random

import pytest
import torch
from torch import nn

from javagist.model.tree_lstm import GATES, MultiwayTreeLSTM
from tests.model.trees import LABELS, assert_matches, encode, layout, random_tree

WIDTH, UNITS = 12, 3


class Transcription:
    """The paper's equations one node at a time, with a stock `nn.LSTM` for each gate."""

    def __init__(self, encoder, embeddings):
        self.encoder, self.embeddings = encoder, embeddings
        self.readers = {gate: self.reader(number) for number, gate in enumerate("fiou")}
        self.W = dict(zip("fiou", encoder.w.weight.chunk(GATES), strict=True))
        self.b = dict(zip("fiou", encoder.w.bias.chunk(GATES), strict=True))
        self.U = dict(zip("fiou", encoder.u.chunk(GATES), strict=True))

    def reader(self, gate):
        ours = self.encoder.readers
        lstm = nn.LSTM(WIDTH, UNITS, bidirectional=True).double()
        torch_order = [0, 1, 3, 2]
        for direction, suffix in enumerate(["l0", "l0_reverse"]):
            inputs = ours.input_weight.view(2, WIDTH, 4, GATES, UNITS)[direction, :, :, gate]
            recurrent = ours.recurrent_weight.view(2, GATES, UNITS, 4, UNITS)[direction, gate]
            bias = ours.bias.view(2, 4, GATES, UNITS)[direction, :, gate]
            getattr(lstm, f"weight_ih_{suffix}").copy_(inputs[:, torch_order].flatten(1).T)
            getattr(lstm, f"weight_hh_{suffix}").copy_(recurrent[:, torch_order].flatten(1).T)
            getattr(lstm, f"bias_ih_{suffix}").copy_(bias[torch_order].flatten())
            getattr(lstm, f"bias_hh_{suffix}").zero_()
        return lstm

    def __call__(self, tree):
        label, children = tree
        x = self.embeddings[label]
        states = [self(child) for child in children]

        def gate(name, read):
            return self.W[name] @ x + read @ self.U[name] + self.b[name]

        last = dict.fromkeys("iou", torch.zeros(2 * UNITS).double())
        kept = 0
        if states:
            hs = torch.stack([h for h, _ in states])
            last = {name: self.readers[name](hs)[1][0].flatten() for name in "iou"}
            for read, (_, c_k) in zip(self.readers["f"](hs)[0], states, strict=True):
                kept = kept + gate("f", read).sigmoid() * c_k
        c = kept + gate("i", last["i"]).sigmoid() * gate("u", last["u"]).tanh()
        return self.encoder.norm(x + gate("o", last["o"]).sigmoid() * c.tanh()), c


@pytest.fixture
def encoder():
    torch.manual_seed(0)
    encoder = MultiwayTreeLSTM(WIDTH, UNITS).double()
    with torch.no_grad():
        for parameter in encoder.parameters():
            parameter.normal_(std=0.5)
        yield encoder


@pytest.fixture
def embeddings():
    return torch.randn(LABELS, WIDTH, generator=torch.Generator().manual_seed(1)).double()


@pytest.mark.parametrize("seed", range(5))
def test_every_node_matches_the_recursive_equations(encoder, embeddings, seed):
    rng = random.Random(seed)
    trees = [random_tree(rng, 4) for _ in range(6)]
    assert_matches(encoder, embeddings, trees, Transcription(encoder, embeddings))


def test_swapping_two_children_changes_the_encoding(encoder, embeddings):
    a, b, c = (1, []), (2, []), (3, [])
    batch, states = encode(encoder, embeddings, [(0, [a, b, c]), (0, [b, a, c])])
    first, swapped = states[batch.roots]
    assert (first - swapped).abs().max() > 1e-2


def test_equal_subtrees_are_stored_once():
    pair = (1, [(2, []), (3, [])])
    batch = layout([(0, [pair, pair]), (4, [pair])])
    assert batch.level_sizes == [2, 1, 2]
