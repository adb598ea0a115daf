"""`javagist-train concerns`."""

from collections import defaultdict
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from javagist.cli.reporting import report, reported_errors
from javagist.errors import UserError
from javagist.extras import needing
from javagist_training.cli.corpus import LayoutOption

_SSATD = "ssatd-comments.csv"


def concerns(
    sources: Annotated[Path, typer.Argument(help="The folder of clones.")],
    tables: Annotated[Path, typer.Option(help="The folder of the public tables of comments.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the classifier.")],
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The labels.", show_default="the bundled")
    ] = None,
    teacher: Annotated[
        str, typer.Option(help="The encoder to tune: a folder, or a name on the Hugging Face hub.")
    ] = "sentence-transformers/all-MiniLM-L6-v2",
    layout: LayoutOption = "{owner}/{name}",
) -> None:
    """Train the classifier of concerns in comments, and score it beside the published ones."""
    with reported_errors():
        with needing("train", "training the classifiers"):
            from javagist.concerns.classifier import Classifier
            from javagist_training.concerns import report as scoring
            from javagist_training.concerns.fitting import fit_classifier
            from javagist_training.concerns.labels import (
                LABELS,
                read_labels,
                with_text,
                written_examples,
            )
            from javagist_training.concerns.pool import read_pool

        if not out.parent.is_dir():
            raise UserError(f"{out.parent} is not a folder")
        listed = read_labels(labels or LABELS)
        found = with_text(listed, sources, layout, tables)
        if len(found) < len(listed):
            report(
                f"{len(listed) - len(found):,} of {len(listed):,} sentences are not at their places"
            )
        parts = defaultdict(list)
        for example in found:
            parts[example.label.part].append(example)
        if absent := [part for part in ("train", "valid") if not parts[part]]:
            raise UserError(f"no sentence of the {absent[0]} part was found")
        train = parts["train"] + ([] if labels else written_examples())
        pool = read_pool(sources, layout, found)
        fit_classifier(train, parts["valid"], pool, teacher).save(out)
        typer.echo(
            f"Trained on {len(train):,} labelled sentences and a pool of {len(pool):,}; "
            f"the classifier is in {out}."
        )
        ours = Classifier.load(out)
        for line in chain(
            scoring.on_unseen(parts["train"], parts["test"], ours) if parts["test"] else (),
            scoring.within_itrust(parts["iTrust"], ours) if parts["iTrust"] else (),
            [""],
            scoring.agreement(parts["train"], parts["again"]),
            scoring.on_ssatd(tables / _SSATD, ours) if (tables / _SSATD).exists() else (),
        ):
            typer.echo(line)
