"""The settings that all the compared systems share."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Preset:
    max_nodes: int
    identifiers: int
    literals: int
    comment_words: int
    width: int
    dropout: float
    batch_size: int
    rate: float
    warm_up_steps: int
    """The Transformer's alone."""


PAPER = Preset(
    max_nodes=100,
    identifiers=30_000,
    literals=1_000,
    comment_words=5_000,
    width=256,
    dropout=0.5,
    batch_size=80,
    rate=0.001,
    warm_up_steps=400,
)
PRESETS = {
    "paper": PAPER,
    "toy": replace(PAPER, width=32, dropout=0.0, batch_size=8, rate=0.01, warm_up_steps=4),
}
