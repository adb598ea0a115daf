"""The whole network: tied embeddings, the Tree-LSTM, and a decoder that writes or copies.

One softmax spans the output words and the tree's entries. A word's probability is the sum over
the ways to get it: writing it, and pointing at any node that it labels.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from javagist.model.batching import TreeBatch
from javagist.model.checklist import Checklist
from javagist.model.decoder import DecoderBlock, Memory
from javagist.model.frozen import Freezable, Layer, affine, kept_once_frozen
from javagist.model.tree import Role
from javagist.model.tree_lstm import GATES, MultiwayTreeLSTM
from javagist.model.vocabulary import NOT_COPYABLE


@dataclass(frozen=True)
class NetworkConfig:
    vocabulary_size: int
    output_size: int
    width: int = 256
    reader_units: int = 32
    """Units in each direction of each gate's BiLSTM."""
    blocks: int = 2
    heads: int = 4
    dropout: float = 0.1
    has_checklist: bool = False


class Network(Freezable):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        width = config.width
        self.config = config
        self.words = nn.Parameter(torch.randn(config.vocabulary_size, width) * 0.5)
        self.roles = nn.Parameter(torch.randn(len(Role), width) * 0.5)
        self.encoder = MultiwayTreeLSTM(width, config.reader_units)
        self.edge_in = nn.Linear(2 * width + 2 * GATES * config.reader_units, width)
        self.edge_out = nn.Linear(width, width)
        self.edge_norm = nn.LayerNorm(width)
        self.keys = nn.Linear(width, width, bias=False)
        self.values = nn.Linear(width, width, bias=False)
        self.pointer_keys = nn.Linear(width, width // 2, bias=False)
        self.root = nn.Linear(width, width)
        self.blocks = nn.ModuleList(
            DecoderBlock(width, config.heads, config.dropout) for _ in range(config.blocks)
        )
        self.out_norm = nn.LayerNorm(width)
        self.out_bias = nn.Parameter(torch.zeros(config.output_size))
        self.pointer_query = nn.Linear(width, width // 2)
        self.checklist = Checklist(width, config.heads) if config.has_checklist else None

    def encode(self, batch: TreeBatch) -> Memory:
        x = self._embed(batch.ids) + in_autocast_precision(
            functional.embedding(batch.roles, self.roles)
        )
        nodes, _, readings = self.encoder(self._drop(x), batch)
        # An entry is a child's state, told its place among its siblings and its parent's state.
        children = nodes.index_select(0, batch.edge_children)
        context = torch.cat([children, readings, nodes.index_select(0, batch.edge_parents)], 1)
        entries = self.layers.edge_norm(
            children + self.layers.edge_out(self.layers.edge_in(context).relu())
        )

        def by_head(values: Tensor) -> Tensor:
            heads = self.config.heads
            rows = batch.edges.unsqueeze(1) * heads + torch.arange(heads, device=x.device)[:, None]
            return _rows(values.view(-1, values.shape[1] // heads), rows)

        def barrier(where: Tensor) -> Tensor:
            return torch.zeros_like(where, dtype=x.dtype).masked_fill_(where, -torch.inf)[:, None]

        numbers = batch.edge_children[batch.edges]
        is_word = batch.present & (numbers < batch.level_sizes[0])
        hints = self.checklist.layers.hints(entries) if self.checklist else entries[:, :1]
        return Memory(
            root=self.layers.root(nodes.index_select(0, batch.roots)).unsqueeze(1),
            keys=by_head(self.layers.keys(entries)),
            values=by_head(self.layers.values(entries)),
            padding=barrier(~batch.present).unsqueeze(1),
            pointer_keys=_rows(self.layers.pointer_keys(entries), batch.edges),
            not_copyable=barrier(batch.copies == NOT_COPYABLE),
            copies=batch.copies,
            labels=batch.ids[numbers].unsqueeze(1),
            in_name=(is_word & (batch.roles[numbers] == Role.NAME)).to(x.dtype).unsqueeze(1),
            hints=_rows(hints, batch.edges),
        )

    def forward(self, batch: TreeBatch, inputs: Tensor, targets: Tensor) -> Tensor:
        """The log-probability of each of `targets` after `inputs`; all are (trees, positions)."""
        return self.ways_to(batch, inputs, targets)[0].logsumexp(2)

    def ways_to(
        self,
        batch: TreeBatch,
        inputs: Tensor,
        targets: Tensor,
        seen: list[Tensor] | None = None,
        owners: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """The log-probabilities of writing each target, and of copying it from each entry.

        Their shape is (trees, positions, 1 + entries). With them comes the decoder's output,
        (trees, positions, width). `seen` gets each block's attention. Where a tree has several
        sentences, `owners` numbers each sentence's tree.
        """
        memory = self.encode(batch)
        if owners is not None:
            memory = Memory(*(field.index_select(0, owners) for field in memory))
        said = ((inputs.unsqueeze(2) == memory.labels).cumsum(1) > 0).to(memory.in_name.dtype)
        x, memory, urgency = self._begin(self._drop(self._embed(inputs)), memory, said)
        for block in self.blocks:
            x = block(x, memory, seen)
        x = self.layers.out_norm(self._drop(x))
        ways = self._logits(x, memory, said, urgency).log_softmax(2)
        size = self.config.output_size
        targets = targets.unsqueeze(2)
        entries = torch.arange(size, ways.shape[2], device=ways.device).expand(*inputs.shape, -1)
        chosen = ways.gather(2, torch.cat([targets.clamp(max=size - 1), entries], 2)).float()
        gives_target = torch.cat([targets < size, memory.copies.unsqueeze(1) == targets], 2)
        return chosen.masked_fill(~gives_target, -torch.inf), x

    def first_state(self, memory: Memory) -> Tensor:
        """(trees, 1, any) Each block's h and c, and which entries have been said."""
        size = 2 * self.config.blocks * self.config.width + memory.labels.shape[2]
        return memory.root.new_zeros(len(memory.root), 1, size)

    def step(self, memory: Memory, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The probabilities of the ways to go on: writing each word, then pointing at each entry.

        `inputs` is (trees, hypotheses), and `state` is (trees, hypotheses, any). Also returns the
        decoder's output and the next state.
        """
        sizes = [self.config.width] * 2 * self.config.blocks + [memory.labels.shape[2]]
        *of_blocks, said = state.split_with_sizes(sizes, 2)
        said = said.masked_fill(inputs.unsqueeze(2) == memory.labels, 1)
        x, memory, urgency = self._begin(self._embed(inputs), memory, said)
        before, after = iter(of_blocks), []
        for block in self.blocks:
            assert isinstance(block, DecoderBlock)
            x, h, c = block.step(x, memory, next(before), next(before))
            after += [h, c]
        x = self.layers.out_norm(x)
        return self._logits(x, memory, said, urgency).softmax(2), x, torch.cat([*after, said], 2)

    def _begin(self, x: Tensor, memory: Memory, said: Tensor) -> tuple[Tensor, Memory, Tensor]:
        """The blocks' input and memory, and the checklist's urgency."""
        if self.checklist is None:
            return x + memory.root, memory, said
        hint, mask, urgency = self.checklist.read(memory, said)
        return x + memory.root + hint, memory._replace(padding=mask), urgency

    def _logits(self, x: Tensor, memory: Memory, said: Tensor, urgency: Tensor) -> Tensor:
        bias = memory.not_copyable
        if self.checklist:
            bias = self.checklist.pointer_bias(x, memory, said, urgency)
        x = x * self.config.width**-0.5
        written = self._output()(x)
        keys = memory.pointer_keys.transpose(1, 2)
        pointed = torch.baddbmm(bias, self.layers.pointer_query(x), keys)
        return torch.cat([written, pointed], 2)

    @kept_once_frozen
    def _output(self) -> Layer:
        return affine(self, self.words[: self.config.output_size], self.out_bias)

    def _embed(self, ids: Tensor) -> Tensor:
        return in_autocast_precision(functional.embedding(ids, self.words))

    def _drop(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self.config.dropout, self.training)


def in_autocast_precision(x: Tensor) -> Tensor:
    """Autocast leaves embeddings in 32 bits, and every sum with them would follow."""
    device = x.device.type
    return x.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else x


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    return table.index_select(0, numbers.flatten()).view(*numbers.shape, -1)
