"""Muon for the hidden matrices and AdamW for the rest, on one schedule."""

import torch

from javagist.model.network import Network

_WARM_UP_STEPS = 60
_WEIGHT_DECAY = 0.1


class Optimiser:
    def __init__(self, network: Network, rate: float) -> None:
        self._rate = rate
        self._parameters = list(network.parameters())
        tables = [network.words, network.roles]
        hidden = [p for p in self._parameters if not any(p is table for table in tables)]
        muon = torch.optim.Muon(
            [{"params": [p for p in hidden if p.ndim == 2], "scale": 1}],
            weight_decay=_WEIGHT_DECAY,
            adjust_lr_fn="match_rms_adamw",
        )
        # Embeddings are some ten times the size of other weights, so they move that much faster.
        groups = [
            {"params": tables, "scale": 8, "weight_decay": _WEIGHT_DECAY / 16},
            {"params": [p for p in hidden if p.ndim != 2], "scale": 1, "weight_decay": 0},
        ]
        self.parts = {
            "muon": muon,
            "adam": torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
        }

    def step(self, steps_done: int, progress: float) -> None:
        """The rate warms up, then falls in a line as `progress` goes from 0 to 1."""
        rate = self._rate * min((steps_done + 1) / _WARM_UP_STEPS, 1) * max(1 - progress, 0)
        torch.nn.utils.clip_grad_norm_(self._parameters, 1.0, error_if_nonfinite=True)
        for part in self.parts.values():
            for group in part.param_groups:
                group["lr"] = rate * group["scale"]
            part.step()
            part.zero_grad()
