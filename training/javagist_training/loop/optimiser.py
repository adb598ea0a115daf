"""Optimisers on one schedule. The product's is Muon for the hidden matrices, AdamW for the rest."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch

from javagist.model.network import Network

_WEIGHT_DECAY = 0.1


@dataclass(frozen=True)
class Optimiser:
    parts: dict[str, torch.optim.Optimizer]
    """A parameter group's `scale`, if it has one, multiplies its rate."""
    rate: float
    warm_up_steps: int
    decays: bool
    """Whether the rate falls in a line, to zero at the run's end."""

    def step(self, steps_done: int, progress: float) -> None:
        """`progress` goes from 0 to 1."""
        rate = self.rate * min((steps_done + 1) / self.warm_up_steps, 1)
        rate *= max(1 - progress, 0) if self.decays else 1
        groups = [group for part in self.parts.values() for group in part.param_groups]
        torch.nn.utils.clip_grad_norm_([p for group in groups for p in group["params"]], 1.0)
        for group in groups:
            group["lr"] = rate * group.get("scale", 1)
        for part in self.parts.values():
            part.step()
            part.zero_grad()


def muon_and_adam(
    network: Network, rate: float, warm_up_steps: int, critic: Iterable[torch.nn.Parameter] = ()
) -> Optimiser:
    tables = [network.words, network.roles]
    hidden = [p for p in network.parameters() if not any(p is table for table in tables)]
    muon = torch.optim.Muon(
        [p for p in hidden if p.ndim == 2],
        weight_decay=_WEIGHT_DECAY,
        adjust_lr_fn="match_rms_adamw",
    )
    # Embeddings are some ten times the size of other weights, so they move that much faster.
    groups = [
        {"params": tables, "scale": 8, "weight_decay": _WEIGHT_DECAY / 16},
        {"params": [p for p in hidden if p.ndim != 2], "weight_decay": 0},
        {"params": list(critic), "scale": 3, "weight_decay": 0},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    return Optimiser({"muon": muon, "adam": adam}, rate, warm_up_steps, decays=True)
