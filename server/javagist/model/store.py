"""A model on disk: a folder of `config.json`, `vocabulary.json` and `weights.safetensors`.

The folder may also hold a judge, which `summary/judge.py` reads.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from javagist.atomic import write_atomically
from javagist.errors import UserError, check_versions
from javagist.model.frozen import freeze
from javagist.model.network import Network, NetworkConfig
from javagist.model.tree import FEATURISER_VERSION
from javagist.model.vocabulary import Vocabulary

FORMAT_VERSION = 1
DEFAULT_MODEL = Path(__file__).parent.parent / "default_model"
CONFIG = "config.json"
KNOWS_ALL_KINDS = "knows_fields_and_types"
"""The key of `Model.about` that says whether its last training took them in."""
_WEIGHTS = "weights.safetensors"


@dataclass(frozen=True)
class Model:
    network: Network
    vocabulary: Vocabulary
    about: dict[str, Any]
    """What it was trained on and how it scored."""


def load_model(folder: Path) -> Model:
    """Loads it on the CPU, ready for inference."""
    with reading_model(folder):
        config = json.loads((folder / CONFIG).read_bytes())
        check_versions(f"the model in {folder}", config, FORMAT_VERSION, FEATURISER_VERSION)
        vocabulary = Vocabulary.load(folder)
        network = Network(NetworkConfig(**config["network"]))
        if len(vocabulary) != network.config.vocabulary_size:
            raise ValueError("its vocabulary does not fit its weights")
        weights = load_file(folder / _WEIGHTS)
        network.load_state_dict(weights)
        check_weights(network)
        return Model(freeze(network), vocabulary, config["about"])


def check_weights(network: torch.nn.Module) -> None:
    if not all(parameter.sum().isfinite() for parameter in network.parameters()):
        raise ValueError("some weights are not numbers")


@contextmanager
def reading_model(folder: Path) -> Iterator[None]:
    """Turns whatever is wrong with the folder's files into one line for the user."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        cause = " ".join(str(error).split())[:200]
        raise UserError(
            f"the model in {folder} is missing or damaged ({cause}); "
            "reinstall javagist or choose another model folder"
        ) from error


def save_model(model: Model, folder: Path) -> None:
    """Weights are stored in 16 bits."""
    versions = {"format_version": FORMAT_VERSION, "featuriser_version": FEATURISER_VERSION}
    config = {**versions, "network": asdict(model.network.config), "about": model.about}
    state = model.network.state_dict()
    weights = {name: tensor.to("cpu", torch.float16).contiguous() for name, tensor in state.items()}
    folder.mkdir(parents=True, exist_ok=True)
    model.vocabulary.save(folder)
    write_atomically(folder / _WEIGHTS, save(weights))
    write_atomically(folder / CONFIG, json.dumps(config, indent=1).encode() + b"\n")
