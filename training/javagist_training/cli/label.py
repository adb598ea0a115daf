"""`javagist-train label`: write sheets of methods to label, and collect the gists."""

from pathlib import Path
from typing import Annotated

import typer

from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.cli.reporting import report, reported_errors
from javagist_training.cli.evaluate import SeedOption, SplitOption
from javagist_training.labels.tables import GISTS, labelled_places

label = typer.Typer(no_args_is_help=True, help="Gather gists to tune the network on.")


@label.command()
def sheets(
    corpus: Annotated[Path, typer.Argument(help="A folder written by the corpus command.")],
    out: Annotated[Path, typer.Option(help="The folder to write the round to.")],
    split: SplitOption = "train",
    methods: Annotated[int, typer.Option(min=1, help="How many methods to draw.")] = 4000,
    among: Annotated[
        int, typer.Option(min=0, help="Summarise this many, and keep the least certain.")
    ] = 0,
    seed: SeedOption = 0,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Write sheets of unlabelled methods, and the guide to labelling them."""
    from javagist_training.labels.sheets import draw_unlabelled, least_certain, write_sheets

    with reported_errors():
        rows = draw_unlabelled(corpus, split, max(methods, among), labelled_places(), seed)
        if among > methods:
            from javagist.summary.summariser import Summariser

            rows = least_certain(rows, methods, Summariser(model, device, report))
        count = write_sheets(out, rows)
    typer.echo(f"Wrote {count} sheets to {out}")


@label.command()
def collect(
    rounds: Annotated[list[Path], typer.Argument(help="Folders of filled sheets.")],
    into: Annotated[Path, typer.Option(show_default="the bundled gists")] = GISTS,
) -> None:
    """Add the gists of filled sheets to a label file."""
    from javagist_training.labels.gists import add_gists
    from javagist_training.labels.sheets import read_answers

    with reported_errors():
        count = add_gists(into, {k: v for one in rounds for k, v in read_answers(one).items()})
    typer.echo(f"{count:,} gists are in {into}")
