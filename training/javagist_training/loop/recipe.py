"""Trains the product's network, new or from an earlier model, and writes it as a model folder."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch

from javagist.errors import UserError
from javagist.model.network import Network, NetworkConfig
from javagist.model.store import KNOWS_ALL_KINDS, Model, save_model
from javagist.model.vocabulary import Vocabulary
from javagist_training.data.examples import read_examples, read_index
from javagist_training.loop.checkpoint import Position
from javagist_training.loop.losses import Critiqued, own_loss
from javagist_training.loop.optimiser import muon_and_adam
from javagist_training.loop.process_group import ProcessGroup
from javagist_training.loop.trainer import Schedule, Task, Trainer


@dataclass(frozen=True)
class Recipe(Schedule):
    rate: float
    width: int
    dropout: float
    warm_up_steps: int = 60


def train_model(
    encoded: Path,
    out: Path,
    recipe: Recipe,
    group: ProcessGroup,
    report: Callable[[str], None],
    start: Model | None = None,
    *,
    with_curves: bool = True,
) -> float:
    """Writes the folder `model` under `out`, and returns its validation loss."""
    index, vocabulary = read_index(encoded), Vocabulary.load(encoded)
    has_ratings = index.get("has_ratings")
    if recipe.width % 8:
        raise UserError("the width must be a multiple of 8")
    if start and start.vocabulary.words != vocabulary.words:
        raise UserError(f"{encoded} has another vocabulary than the model; encode it with --like")
    torch.manual_seed(recipe.seed)
    fresh = NetworkConfig(len(vocabulary), vocabulary.output_size, recipe.width, recipe.width // 8)
    config = start.network.config if start else fresh
    network = Network(replace(config, dropout=recipe.dropout, has_checklist=True))
    if start:
        network.load_state_dict(network.state_dict() | start.network.state_dict())

    def save(position: Position, validation_loss: float) -> None:
        about: dict[str, Any] = {
            "examples_seen": position.examples,
            "distinct_examples": index["examples"],
            "minutes": round(position.seconds / 60, 1),
            "recipe": asdict(recipe),
            "scores": {"validation_loss": round(validation_loss, 4)},
            KNOWS_ALL_KINDS: index["has_all_kinds"],
            "projects": index["projects"],
        }
        if start:
            about["tuned_from"] = {
                k: v for k, v in start.about.items() if k != "projects" or v != about[k]
            }
        save_model(Model(network, vocabulary, about), out / "model")

    corpus = hashlib.sha256(repr((index, vocabulary.words)).encode()).hexdigest()
    identity = {"corpus": corpus, "width": network.config.width, "dropout": recipe.dropout}
    identity["checklist"] = network.config.has_checklist
    critiqued = Critiqued(network).to(group.device)
    critic = critiqued.critic.parameters() if has_ratings else ()
    optimiser = muon_and_adam(network, recipe.rate, recipe.warm_up_steps, critic)
    with read_examples(encoded, out / f"process-{group.rank}") as (train, valid):
        task = Task(network, optimiser, train, valid, identity, save, with_curves)
        if has_ratings:
            task = replace(task, network=critiqued, loss=own_loss)
        return Trainer(task, out, recipe, group, report).run()


def averaged(models: Sequence[Model]) -> Model:
    """The mean of their weights, which is a good model only if they were tuned from one start."""
    first, tables = models[0], [model.network.state_dict() for model in models]
    kinds = {(tuple(one.vocabulary.words), repr(one.about.get("tuned_from"))) for one in models}
    if len(kinds) > 1 or "tuned_from" not in first.about:
        raise UserError("only models that were tuned from the same start can be averaged")
    network = Network(first.network.config)
    network.load_state_dict({k: torch.stack([t[k] for t in tables]).mean(0) for k in tables[0]})
    about = first.about | {"runs_averaged": len(models), "scores": {}}
    return replace(first, network=network, about=about)
