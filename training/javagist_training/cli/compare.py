"""`javagist-train compare`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from javagist.cli.model_options import DeviceOption
from javagist.cli.reporting import report, reported_errors
from javagist.errors import UserError
from javagist.extras import needing


class PresetName(StrEnum):
    PAPER = "paper"
    TOY = "toy"


def compare(
    corpus: Annotated[Path, typer.Argument(help="A folder written by the corpus command.")],
    out: Annotated[Path, typer.Option(help="The run's folder. A run found there is resumed.")],
    preset: Annotated[PresetName, typer.Option(help="toy is for a quick try.")] = PresetName.PAPER,
    examples: Annotated[int, typer.Option(min=1, help="The most to train on.")] = 180_000,
    test_examples: Annotated[int, typer.Option(min=1, help="The most to score on.")] = 5_000,
    epochs: Annotated[int, typer.Option(min=1)] = 2,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="SYSTEM", help="Train just this one, to share the work. Repeatable."),
    ] = None,
    device: DeviceOption = "auto",
) -> None:
    """Train the paper's seven systems on the same examples, and write its table and plots."""
    from javagist.model.device import choose_device
    from javagist_training.comparison.presets import PRESETS
    from javagist_training.comparison.run import Comparison, Plan
    from javagist_training.comparison.systems import SYSTEMS

    with reported_errors():
        if unknown := set(only or ()) - SYSTEMS.keys():
            raise UserError(f"unknown system {min(unknown)!r}; choose from {'; '.join(SYSTEMS)}")
        if not only:  # What scoring lacks should show now, not hours later.
            with needing("train,meteor", "scoring the comparison"):
                from javagist_training.comparison.metrics import check_tools
                from javagist_training.comparison.report import write_report
            check_tools()
        chosen = choose_device(device)
        plan = Plan(PRESETS[preset], examples, test_examples, epochs, seed)
        comparison = Comparison(corpus, out, plan)
        for name in only or SYSTEMS:
            if comparison.result(name) is None:
                report(f"training {name} on {comparison.data.train_size:,} examples")
                comparison.train(name, chosen, report)
        if not only:
            typer.echo(write_report(comparison, out, device))
