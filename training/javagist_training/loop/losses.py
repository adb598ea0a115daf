"""What training minimises: the loss of the sentences to learn, and that of the rated ones."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from javagist.model.network import Network
from javagist_training.data.examples import Grade
from javagist_training.data.sampling import Batch

_CRITIC_WIDTH = 64
_FLOOR = -20.0
"""An earlier network wrote the rated sentences, and this one may be unable to write a word."""


def negative_log_likelihood(network: nn.Module, batch: Batch) -> Tensor:
    """For any network that maps trees, inputs and targets to each target's log-probability."""
    likelihoods: Tensor = network(batch.trees, batch.inputs, batch.targets)
    return -(likelihoods * batch.present).sum()


class Critiqued(nn.Module):
    """The product's network with a critic, which serves only in training.

    A tree's approved sentences are made likelier than its rejected ones. The critic must tell each
    sentence's grade from the decoder's outputs, which puts into them what the judge will look for.
    """

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        width, grades = network.config.width, Grade.APPROVED
        self.critic = nn.ModuleList(
            [
                nn.Linear(width, _CRITIC_WIDTH),
                nn.Linear(_CRITIC_WIDTH + width + 1, grades),
            ]
        )

    def forward(self, batch: Batch) -> Tensor:
        """The summed loss."""
        trees, inputs, targets, present, owners, grades = batch
        ways, outputs = self.network.ways_to(trees, inputs, targets, owners=owners)
        totals = (ways.logsumexp(2).clamp(min=_FLOOR) * present).sum(1)
        counts = present[:, 0]
        is_rated = (grades != Grade.TO_LEARN) & counts

        is_rival = (owners[:, None] == owners) & is_rated & (grades[:, None] == Grade.APPROVED)
        gaps = (grades[:, None] - grades) * is_rival
        ranking = (gaps * functional.softplus(totals - totals[:, None])).sum() / 2

        of_words, of_sentence = self.critic
        words = (of_words(outputs).relu() * present.unsqueeze(2)).amax(1)
        ends = outputs[torch.arange(len(outputs)), present.sum(1) - 1]
        doubts = totals.detach().neg().clamp(min=0).log1p().unsqueeze(1)
        guesses = of_sentence(torch.cat([words, ends, doubts], 1)).float()
        criticism = functional.cross_entropy(guesses, (grades - 1).clamp(min=0), reduction="none")
        return ranking + (criticism * is_rated).sum() - (totals * ~is_rated).sum()


def own_loss(network: nn.Module, batch: Batch) -> Tensor:
    """For a `Critiqued` network."""
    loss: Tensor = network(batch)
    return loss
